"""Items in, groups out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from fiex_pipeline.matching.arrays import Array, row_products
from fiex_pipeline.matching.clustering import Bond, Groups
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.differences import clash
from fiex_pipeline.matching.entries import Entry, entries_of
from fiex_pipeline.matching.items import Given, Grouping, Item
from fiex_pipeline.matching.links import Shortlist, are_one_model, candidates, first_scores, shortlist
from fiex_pipeline.matching.rules import doubt, support

SAME = 0.75
POSSIBLE = 0.25
SUPPORTED = 0.9  # what a possible match counts for at least, if `support` gives a reason

_CLOSE = 5  # the best's odds are less than this many times theirs

NOTHING_GIVEN = Given()


def group_items(items: Sequence[Item], given: Given = NOTHING_GIVEN) -> Grouping:
    """A group's number does not depend on the items' order."""
    return grouped(shortlisted(items, given), len(items), given) if items else Grouping([], [], [], [])


def shortlisted(items: Sequence[Item], given: Given, asked: tuple[int, int] | None = None) -> Shortlist:
    """The two items that are `asked` about stay on the shortlist whatever they score."""
    corpus = Corpus(entries_of(items, _kept_separate(given)))
    entry_of = _entry_of(corpus, len(items))
    wanted = (
        [(entry_of[asked[0]], entry_of[asked[1]])]
        if asked and len({entry_of[at] for at in asked}) > 1
        else []
    )
    pairs = candidates(corpus, wanted)
    return shortlist(corpus, pairs, first_scores(corpus, pairs), wanted)


def _kept_separate(given: Given) -> dict[int, tuple[int, ...]]:
    """Items may share an entry only if the same is given of them."""
    groups = [*given.together, *(side for sides in given.apart for side in sides)]
    marks: dict[int, tuple[int, ...]] = {}
    for number, places in enumerate(groups):
        marks |= {place: (*marks.get(place, ()), number) for place in places}
    return marks


def _entry_of(corpus: Corpus, count: int) -> list[int]:
    entry_of = [0] * count
    for number, entry in enumerate(corpus.entries):
        for place in entry.items:
            entry_of[place] = number
    return entry_of


def grouped(found: Shortlist, count: int, given: Given = NOTHING_GIVEN) -> Grouping:
    entry_of = _entry_of(found.corpus, count)
    groups = Groups(found.corpus.entries, _bonds(found))
    for places in given.together:
        for a, b in pairwise(sorted({entry_of[place] for place in places})):
            groups.put_together(a, b)
    for ours, theirs in given.apart:
        for a, b in product({entry_of[at] for at in ours}, {entry_of[at] for at in theirs}):
            groups.keep_apart(a, b)

    def level(least: float, must_be_sure: bool) -> tuple[list[int], list[float]]:
        groups.join(least, must_be_sure)
        confidence = [round(each or 1.0, 3) for each in groups.confidence]
        return [groups.group_of[entry] for entry in entry_of], [confidence[entry] for entry in entry_of]

    return Grouping(*level(SAME, must_be_sure=True), *level(POSSIBLE, must_be_sure=False))


def _bonds(found: Shortlist) -> Iterator[tuple[int, int, Bond]]:
    entries, chances = found.corpus.entries, found.probabilities()
    torn = torn_pairs(found, chances)
    columns = (*found.pairs, chances, found.is_settled, POSSIBLE * are_one_model(found.corpus, found.pairs))
    for a, b, chance, is_settled, least in zip(*(column.tolist() for column in columns), strict=True):
        bond = Bond(chance, is_settled=is_settled, least=least)
        if chance >= POSSIBLE and not is_settled:
            bond.is_doubted = (a, b) in torn or bool(doubt(entries[a], entries[b], found.corpus.boilerplate))
            if not bond.is_doubted and support(entries[a], entries[b]):
                bond.total = max(chance, SUPPORTED)
        yield a, b, bond


def torn_pairs(found: Shortlist, chances: Array) -> set[tuple[int, int]]:
    """Where a title fits two products about as well, as one without its size does, it is sure of neither."""
    likely = chances >= POSSIBLE
    partners = defaultdict(list)
    for a, b, chance in zip(*(each[likely].tolist() for each in (*found.pairs, chances)), strict=True):
        partners[a].append((chance, b))
        partners[b].append((chance, a))
    entries, torn = found.corpus.entries, set[tuple[int, int]]()
    for entry, its in partners.items():
        best, chief = max(its)
        close = [other for chance, other in its if chance * (1 - best) * _CLOSE > best * (1 - chance)]
        if any(clash(entries[chief], entries[other]) for other in close):
            facts = entries[entry].facts
            torn.update(
                (min(entry, other), max(entry, other)) for _, other in its if entries[other].facts != facts
            )
    return torn


class Neighbours(NamedTuple):
    rows: list[Entry]
    offers: list[Entry]
    of_row: list[dict[int, float]]  # each near offer's probability; below 0, only its likeness orders it


def neighbours_of_rows(rows: Sequence[Item], offers: Sequence[Item]) -> Neighbours:
    items = [*rows, *offers]
    corpus = Corpus(entries_of(items))
    entry_of, pairs = _entry_of(corpus, len(items)), candidates(corpus)
    likeness = row_products(corpus.token_vectors, pairs) - 1
    links = dict(zip(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True), likeness.tolist(), strict=True))
    for a, b, bond in _bonds(shortlist(corpus, pairs, first_scores(corpus, pairs))):
        links[a, b] = min(bond.total, SAME - 0.01) if bond.is_doubted else bond.total
    near: dict[int, dict[int, float]] = defaultdict(dict)
    for (a, b), chance in (*links.items(), *(((at, at), 1.0) for at in entry_of[: len(rows)])):
        for one, other in ((a, b), (b, a)):
            near[one] |= {at - len(rows): chance for at in corpus.entries[other].items if at >= len(rows)}
    entries = [corpus.entries[at] for at in entry_of]
    return Neighbours(entries[: len(rows)], entries[len(rows) :], [near[at] for at in entry_of[: len(rows)]])
