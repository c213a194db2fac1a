"""Matches the user's own rows to a database's products, without changing those products."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product

from fiex_pipeline.matching.corrections import SKU, Correction, NameIndex
from fiex_pipeline.matching.differences import clash, what_differs
from fiex_pipeline.matching.items import CurrentOffer, Item, Known, Level
from fiex_pipeline.matching.labelled import labelled
from fiex_pipeline.matching.matcher import POSSIBLE, SAME, Neighbours, neighbours_of_rows
from fiex_pipeline.matching.rows import ListedRow
from fiex_pipeline.prices.currencies import may_stand_for
from fiex_plugins.pack import Pack

CANDIDATES = 3
_OWN_STORE = "your list"


@dataclass(frozen=True, slots=True)
class OfferMatch:
    collection: str
    offer_key: str
    product: str | None
    level: Level
    probability: float
    is_answered: bool  # by the user, in the corrections


@dataclass(frozen=True, slots=True)
class CandidateProduct:
    """A product that a row may be, shown by its offer that is most like the row."""

    product: str | None
    collection: str
    offer_key: str
    title: str
    level: Level | None  # None below `possible`
    probability: float
    differs: str  # "storage_gb: 128 against 256", with the row's side first
    is_answered: bool
    offers: tuple[tuple[str, str], ...]  # the collection and key of each offer that an answer would be about


@dataclass(frozen=True, slots=True)
class RowMatches:
    id: object
    item: Item  # with its pack, its specs and the currency that its sign was taken for
    offers: list[OfferMatch]  # the likeliest first
    candidates: list[CandidateProduct]  # the likeliest first; none that the user has refused


def match_against(
    rows: Sequence[ListedRow],
    offers: Sequence[CurrentOffer],
    corrections: Sequence[Correction],
    packs: Mapping[str, Pack],
) -> list[RowMatches]:
    items = _beside_offers(labelled([row.item for row in rows], packs), offers)
    if not (rows and offers):
        return [RowMatches(row.id, item, [], []) for row, item in zip(rows, items, strict=True)]
    market = _Market(offers, neighbours_of_rows(items, [offer.item for offer in offers]))
    answers = _answers(rows, offers, corrections)
    return [
        RowMatches(row.id, item, *market.matches_of(at, answers[at]))
        for at, (row, item) in enumerate(zip(rows, items, strict=True))
    ]


def _beside_offers(items: list[Item], offers: Sequence[CurrentOffer]) -> list[Item]:
    """A list without stores is one store's. Its "$", or no sign, is the database's one currency that fits."""
    currencies = {offer.item.currency for offer in offers if offer.item.price and offer.item.currency}
    meant = {}
    for sign in {item.currency for item in items}:
        fitting = [code for code in currencies if sign is None or may_stand_for(sign, code)]
        meant[sign] = fitting[0] if len(fitting) == 1 else sign
    return [replace(item, store=item.store or _OWN_STORE, currency=meant[item.currency]) for item in items]


def _answers(
    rows: Sequence[ListedRow], offers: Sequence[CurrentOffer], corrections: Sequence[Correction]
) -> dict[int, dict[int, bool]]:
    """By row and offer, whether the user says that they are one product. A no outweighs a yes."""
    answers: dict[int, dict[int, bool]] = defaultdict(dict)
    if corrections:
        names = [Known([row.item.store, SKU], [row.id, row.item.title]) for row in rows]
        index = NameIndex([*names, *(offer.known_as for offer in offers)])
        for correction in sorted(corrections, key=lambda correction: not correction.is_same):
            for ours, theirs in permutations(index.sides(correction).values(), 2):
                for row, offer in product(ours, theirs):
                    if row < len(rows) <= offer:
                        answers[row][offer - len(rows)] = correction.is_same
    return answers


class _Market:
    """The offers in the groups that a row matches whole: a product's `same` offers, or an offer alone."""

    def __init__(self, offers: Sequence[CurrentOffer], neighbours: Neighbours) -> None:
        self._offers, self._neighbours = offers, neighbours
        self._group_of = [offer.product if offer.level == "same" else at for at, offer in enumerate(offers)]
        self._members = defaultdict(list)
        for at, group in enumerate(self._group_of):
            self._members[group].append(at)

    def matches_of(
        self, row: int, answers: dict[int, bool]
    ) -> tuple[list[OfferMatch], list[CandidateProduct]]:
        near = self._neighbours.of_row[row]
        groups = dict.fromkeys(self._group_of[at] for at in (*near, *answers))
        judged = [self._judge(row, self._members[group], answers) for group in groups]
        ranked = sorted(filter(None, judged), key=lambda found: -found[0])
        matches, candidates = [], list[CandidateProduct]()
        for _, probability, level, members in ranked:
            for at in members if level else ():
                offer = self._offers[at]
                own: tuple[Level, float] = (
                    ("same", 1.0) if at in answers else (level or "possible", probability)
                )
                matches.append(
                    OfferMatch(offer.collection, offer.offer_key, offer.product, *own, at in answers)
                )
            if len(candidates) < CANDIDATES:
                offer = self._offers[members[0]]
                is_answered = members[0] in answers
                candidates.append(
                    CandidateProduct(
                        offer.product,
                        offer.collection,
                        offer.offer_key,
                        offer.item.full_title,
                        "same" if is_answered else level,
                        1.0 if is_answered else probability,
                        what_differs(self._neighbours.rows[row], self._neighbours.offers[members[0]]),
                        is_answered,
                        tuple((self._offers[at].collection, self._offers[at].offer_key) for at in members),
                    )
                )
        return matches, candidates

    def _judge(
        self, row: int, members: list[int], answers: dict[int, bool]
    ) -> tuple[float, float, Level | None, list[int]] | None:
        near = self._neighbours.of_row[row]
        said = {answers[at] for at in members if at in answers}
        members = [at for at in members if answers.get(at, True)]
        if not members:
            return None
        members.sort(key=lambda at: (at not in answers, -near.get(at, -9.0)))
        if said == {True}:
            return 2.0, 1.0, "same", members
        best = near.get(members[0], -9.0)
        entry = self._neighbours.rows[row]
        is_forbidden = best > 0 and any(clash(entry, self._neighbours.offers[at]) for at in members)
        probability = 0.0 if is_forbidden else round(max(best, 0.0), 3)
        level: Level | None = "same" if probability >= SAME and not said else "possible"
        if probability < POSSIBLE and True not in said:
            level = None
        return (2.0 if True in said else min(best, probability)), probability, level, members
