"""Matches the user's own rows to a database's products, without changing those products."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from fiex_pipeline.matching.arrays import Array, Pairs, row_products
from fiex_pipeline.matching.corrections import SKU, Correction, NameIndex
from fiex_pipeline.matching.differences import clash, what_differs
from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.items import CurrentOffer, Known, Level, MatchItem
from fiex_pipeline.matching.labelled import labelled
from fiex_pipeline.matching.links import candidates
from fiex_pipeline.matching.matcher import Matching, level_of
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
    differs: str  # "storage gb: 128 against 256", with the row's side first
    is_answered: bool
    offers: tuple[tuple[str, str], ...]  # the collection and key of each offer that an answer would be about


@dataclass(frozen=True, slots=True)
class RowMatches:
    id: object
    item: MatchItem  # with its pack, its specs and the currency that its sign was taken for
    offers: list[OfferMatch]  # the likeliest first
    candidates: list[CandidateProduct]  # the likeliest first; none that the user has refused


class _Verdict(NamedTuple):
    """About a row and the offers of one product."""

    offers: list[int]  # the one most like the row first
    probability: float
    level: Level | None
    likeness: float  # which orders the products that are no match


class CatalogueMatching(Matching):
    """Its items are the rows and then the offers. A row matches all of a product's offers or none."""

    def __init__(
        self,
        rows: Sequence[ListedRow],
        offers: Sequence[CurrentOffer],
        corrections: Sequence[Correction],
        packs: Mapping[str, Pack],
    ) -> None:
        self.rows, self.offers = rows, offers
        self.items = _beside_offers(labelled([row.item for row in rows], packs), offers)
        self.items += [offer.item for offer in offers]
        super().__init__(self.items)
        self.answers = _answers(rows, offers, corrections)
        # A `possible` offer is only listed under its product, so it is judged with its duplicates alone.
        self._group_of = [
            offer.product if offer.level == "same" else self.entry_of[len(rows) + at]
            for at, offer in enumerate(offers)
        ]
        self._members = defaultdict(list)
        for at, group in enumerate(self._group_of):
            self._members[group].append(at)

    @cached_property
    def candidates(self) -> Pairs:
        """Only the rows' neighbours and those offers' own rivals bear on the rows."""
        pairs, near = candidates(self.corpus), self.entry_of[: len(self.rows)]
        near += np.concatenate(pairs.at(self._touching(pairs, near))).tolist()
        return pairs.at(self._touching(pairs, near))

    def matches_of(self, row: int) -> RowMatches:
        answers, matches, best = self.answers[row], [], []
        verdicts = self._verdicts(row)
        for verdict in verdicts:
            for at in verdict.offers:
                level, probability = ("same", 1.0) if at in answers else (verdict.level, verdict.probability)
                if level is not None:
                    offer = self.offers[at]
                    key = offer.collection, offer.offer_key
                    matches.append(OfferMatch(*key, offer.product, level, probability, at in answers))
        for places, probability, level, _ in verdicts[:CANDIDATES]:
            offers, is_answered = [self.offers[at] for at in places], places[0] in answers
            best.append(
                CandidateProduct(
                    product=offers[0].product,
                    collection=offers[0].collection,
                    offer_key=offers[0].offer_key,
                    title=offers[0].item.full_title,
                    level="same" if is_answered else level,
                    probability=1.0 if is_answered else probability,
                    differs=what_differs(self.corpus.entries[self.entry_of[row]], self._entry(places[0])),
                    is_answered=is_answered,
                    offers=tuple((offer.collection, offer.offer_key) for offer in offers),
                )
            )
        return RowMatches(self.rows[row].id, self.items[row], matches, best)

    def _verdicts(self, row: int) -> list[_Verdict]:
        """The likeliest first."""
        answers, near = self.answers[row], self._neighbours[self.entry_of[row]]
        places = (place - len(self.rows) for entry in near for place in self.corpus.entries[entry].items)
        groups = dict.fromkeys(self._group_of[at] for at in (*places, *answers) if at >= 0)
        found = filter(None, (self._verdict(row, self._members[group]) for group in groups))
        verdicts, taken = [], list[Entry]()
        for verdict in sorted(
            found, key=lambda one: (one.offers[0] not in answers, -one.probability - one.likeness / 20)
        ):
            entry = self._entry(verdict.offers[0])
            # As in a run's products, a row that has joined one product joins none that clashes with it.
            if verdict.offers[0] not in answers and any(clash(entry, other) for other in taken):
                verdict = verdict._replace(level=None, probability=0.0)
            taken += [entry] * (verdict.level == "same")
            verdicts.append(verdict)
        return verdicts

    def _verdict(self, row: int, members: list[int]) -> _Verdict | None:
        answers, near = self.answers[row], self._neighbours[self.entry_of[row]]
        said = {answers[at] for at in members if at in answers}
        numbers = {at: self.entry_of[len(self.rows) + at] for at in members}
        refused = {numbers[at] for at in members if answers.get(at) is False}
        kept = [at for at in members if answers.get(at, numbers[at] not in refused)]
        if not kept:
            return None
        kept.sort(key=lambda at: (at in answers, *near.get(numbers[at], (0, 0))), reverse=True)
        if said == {True}:
            return _Verdict(kept, 1.0, "same", 1.0)
        entries = {numbers[at] for at in kept}
        probability, likeness = max(near.get(entry, (0.0, 0.0)) for entry in entries)
        own = self.corpus.entries[self.entry_of[row]]
        if probability and any(clash(own, self.corpus.entries[entry]) for entry in entries):
            probability = 0.0
        # The user has refused another of the product's offers, so either that or this one is misplaced.
        probability = round(probability / 2 if said else probability, 3)
        return _Verdict(kept, probability, level_of(probability), likeness)

    @cached_property
    def _neighbours(self) -> dict[int, dict[int, tuple[float, float]]]:
        """For each row's entry, the probability and the likeness of each entry that it was compared with."""
        rows = self.entry_of[: len(self.rows)]
        found = {entry: {entry: (1.0, 1.0)} for entry in rows}
        scored = self._touching(self.shortlist.pairs, rows)
        chances = dict(
            zip(_listed(self.shortlist.pairs.at(scored)), self.probabilities[scored].tolist(), strict=True)
        )
        pairs = self.candidates.at(self._touching(self.candidates, rows))
        likeness = row_products(self.corpus.token_vectors, pairs) + row_products(
            self.corpus.letter_vectors, pairs
        )
        for (a, b), alike in zip(_listed(pairs), likeness.tolist(), strict=True):
            for one, other in ((a, b), (b, a)):
                if one in found:
                    found[one][other] = chances.get((a, b), 0.0), alike / 2
        return found

    def _entry(self, offer: int) -> Entry:
        return self.corpus.entries[self.entry_of[len(self.rows) + offer]]

    @staticmethod
    def _touching(pairs: Pairs, entries: Sequence[int]) -> Array:
        return np.isin(pairs.a, entries) | np.isin(pairs.b, entries)


def match_against(
    rows: Sequence[ListedRow],
    offers: Sequence[CurrentOffer],
    corrections: Sequence[Correction],
    packs: Mapping[str, Pack],
) -> list[RowMatches]:
    if not (rows and offers):
        return [RowMatches(row.id, row.item, [], []) for row in rows]
    return list(map(CatalogueMatching(rows, offers, corrections, packs).matches_of, range(len(rows))))


def _listed(pairs: Pairs) -> Iterable[tuple[int, int]]:
    return zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)


def _beside_offers(items: list[MatchItem], offers: Sequence[CurrentOffer]) -> list[MatchItem]:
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
