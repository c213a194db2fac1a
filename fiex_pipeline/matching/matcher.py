"""Items in, groups out."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product

from fiex_pipeline.matching.arrays import Array, Pairs
from fiex_pipeline.matching.clustering import Groups, Links
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.entries import entries_of
from fiex_pipeline.matching.items import Given, Grouping, Level, MatchItem
from fiex_pipeline.matching.links import Shortlist, candidates, first_scores, shortlist

SAME = 0.75
POSSIBLE = 0.25

NOTHING_GIVEN = Given()


class Matching:
    """The steps of matching some items. Each is done when it is first needed."""

    def __init__(self, items: Sequence[MatchItem], given: Given = NOTHING_GIVEN) -> None:
        self.given = given
        self.corpus = Corpus(entries_of(items, _kept_separate(given)))
        self.entry_of = [0] * len(items)
        for number, entry in enumerate(self.corpus.entries):
            for place in entry.items:
                self.entry_of[place] = number

    @cached_property
    def candidates(self) -> Pairs:
        return candidates(self.corpus)

    @cached_property
    def shortlist(self) -> Shortlist:
        return shortlist(self.corpus, self.candidates, first_scores(self.corpus, self.candidates))

    @cached_property
    def probabilities(self) -> Array:
        """Of the shortlist's pairs."""
        return self.shortlist.probabilities()

    def grouping(self) -> Grouping:
        entry_of, found = self.entry_of, self.shortlist
        columns = (column.tolist() for column in (*found.pairs, self.probabilities, found.is_settled))
        links = ((a, b, Links(chance, 1, settled)) for a, b, chance, settled in zip(*columns, strict=True))
        groups = Groups(self.corpus.entries, links)
        for places in self.given.together:
            for a, b in pairwise(sorted({entry_of[place] for place in places})):
                groups.put_together(a, b)
        for ours, theirs in self.given.apart:
            for a, b in product({entry_of[at] for at in ours}, {entry_of[at] for at in theirs}):
                groups.keep_apart(a, b)

        def level(least: float) -> tuple[list[int], list[float]]:
            groups.join(least)
            confidence = [round(each or 1.0, 3) for each in groups.confidence]
            return [groups.group_of[entry] for entry in entry_of], [confidence[entry] for entry in entry_of]

        return Grouping(*level(SAME), *level(POSSIBLE))


def group_items(items: Sequence[MatchItem], given: Given = NOTHING_GIVEN) -> Grouping:
    """A group's number does not depend on the items' order."""
    return Matching(items, given).grouping() if items else Grouping([], [], [], [])


def level_of(probability: float) -> Level | None:
    return "same" if probability >= SAME else "possible" if probability >= POSSIBLE else None


def _kept_separate(given: Given) -> dict[int, tuple[int, ...]]:
    """Items may share an entry only if the same is given of them."""
    groups = [*given.together, *(side for sides in given.apart for side in sides)]
    marks: dict[int, tuple[int, ...]] = {}
    for number, places in enumerate(groups):
        marks |= {place: (*marks.get(place, ()), number) for place in places}
    return marks
