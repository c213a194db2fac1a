"""Joins entries into products by average link, so that one bad link cannot chain two products."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from fiex_pipeline.matching.differences import clash
from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.facts import Facts

_LINKS_AN_ENTRY = 8  # in large groups most pairs were never candidates, which says nothing against them
_SHARED_STORE = 0.4  # what a doubtful join loses where both groups have offers of the same stores
_MOST_FACTS = 24  # of a group, to check for a clash


@dataclass(slots=True)
class Links:
    """The probabilities of the pairs between two groups."""

    total: float
    count: int
    is_settled: bool


@dataclass(slots=True)
class _Group:
    members: list[int]
    facts: dict[Facts, Entry]  # an entry for each
    stores: set[str]
    links: dict[int, Links] = field(default_factory=dict)
    apart_from: set[int] = field(default_factory=set)  # entries


class Groups:
    """Each group goes by the place of one of its entries."""

    def __init__(self, entries: Sequence[Entry], links: Iterable[tuple[int, int, Links]]) -> None:
        self._groups = {
            place: _Group([place], {entry.facts: entry}, {entry.store} if entry.store else set())
            for place, entry in enumerate(entries)
        }
        self.group_of = list(range(len(entries)))
        self.confidence: list[float | None] = [None] * len(entries)  # of the weakest join that moved it
        for a, b, its in links:
            self._groups[a].links[b] = self._groups[b].links[a] = its

    def keep_apart(self, a: int, b: int) -> None:
        self._groups[self.group_of[a]].apart_from.add(b)
        self._groups[self.group_of[b]].apart_from.add(a)

    def put_together(self, a: int, b: int) -> None:
        if self.group_of[a] != self.group_of[b]:
            self._merge(self.group_of[a], self.group_of[b], 1.0)

    def join(self, least: float) -> None:
        """Merges the groups with the strongest links, for as long as one is as strong as `least`."""
        queue = [
            (-strength, a, b)
            for a, group in self._groups.items()
            for b in group.links
            if a < b and (strength := self._strength(a, b)) >= least
        ]
        heapq.heapify(queue)
        while queue:
            queued, a, b = heapq.heappop(queue)
            a, b = self.group_of[a], self.group_of[b]
            if a == b or (strength := self._strength(a, b)) < least:
                continue
            if strength < -queued:  # one of the two has grown since
                heapq.heappush(queue, (-strength, a, b))
            elif self._may_merge(a, b):
                self._merge(a, b, strength)

    def _strength(self, a: int, b: int) -> float:
        ours, theirs = self._groups[a], self._groups[b]
        links = ours.links[b]
        if links.is_settled:
            return 1.0
        few, many = sorted((len(ours.members), len(theirs.members)))
        average = links.total / max(links.count, few * min(many, _LINKS_AN_ENTRY))
        common = len(ours.stores & theirs.stores) if many > 1 else 0
        return average * (1 - _SHARED_STORE * (1 - average) * common / few)

    def _may_merge(self, a: int, b: int) -> bool:
        ours, theirs = self._groups[a], self._groups[b]
        if any(self.group_of[entry] == b for entry in ours.apart_from):
            return False
        return not any(clash(*pair) for pair in product(ours.facts.values(), theirs.facts.values()))

    def _merge(self, a: int, b: int, strength: float) -> None:
        if len(self._groups[a].members) < len(self._groups[b].members):
            a, b = b, a
        ours, theirs = self._groups[a], self._groups.pop(b)
        for entry in theirs.members + ours.members[:1] * (len(ours.members) == 1):
            self.group_of[entry] = a
            self.confidence[entry] = min(self.confidence[entry] or 1.0, strength)
        ours.members += theirs.members
        ours.facts.update(list(theirs.facts.items())[: max(_MOST_FACTS - len(ours.facts), 0)])
        ours.stores |= theirs.stores
        ours.apart_from |= theirs.apart_from
        ours.links.pop(b, None)
        theirs.links.pop(a, None)
        for other, its in theirs.links.items():
            del self._groups[other].links[b]
            if known := ours.links.get(other):
                known.total += its.total
                known.count += its.count
                known.is_settled |= its.is_settled
            else:
                ours.links[other] = self._groups[other].links[a] = its
