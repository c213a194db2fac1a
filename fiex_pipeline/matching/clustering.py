"""Joins entries into products by average link, so that one bad link cannot chain two products."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from fiex_pipeline.matching.differences import differences
from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.facts import Facts

_LINKS_AN_ENTRY = 8  # in large groups most pairs were never candidates, which says nothing against them
_SHARED_STORE = 0.4  # what a bond loses where both groups have offers of the same stores
_MOST_FACTS = 24  # of a group, to check for a clash


@dataclass(slots=True)
class Bond:
    """The links between two groups."""

    total: float
    count: int = 1
    is_settled: bool = False
    is_doubted: bool = False
    least: float = 0.0  # the strength that it has as a possible match, however weak its links


@dataclass(slots=True)
class _Group:
    members: list[int]
    facts: dict[Facts, Entry]  # an entry for each
    stores: set[str]
    bonds: dict[int, Bond] = field(default_factory=dict)
    apart_from: set[int] = field(default_factory=set)  # entries


class Groups:
    """Each group goes by the place of one of its entries."""

    def __init__(self, entries: Sequence[Entry], bonds: Iterable[tuple[int, int, Bond]]) -> None:
        self._groups = {
            place: _Group([place], {entry.facts: entry}, {entry.store} if entry.store else set())
            for place, entry in enumerate(entries)
        }
        self.group_of = list(range(len(entries)))
        self.confidence: list[float | None] = [None] * len(entries)  # of the weakest join that moved it
        for a, b, bond in bonds:
            self._groups[a].bonds[b] = self._groups[b].bonds[a] = bond

    def keep_apart(self, a: int, b: int) -> None:
        self._groups[self.group_of[a]].apart_from.add(b)
        self._groups[self.group_of[b]].apart_from.add(a)

    def put_together(self, a: int, b: int) -> None:
        if self.group_of[a] != self.group_of[b]:
            self._merge(self.group_of[a], self.group_of[b], 1.0)

    def join(self, least: float, must_be_sure: bool) -> None:
        """Merges the groups with the strongest bond, for as long as one is as strong as `least`."""
        queue = [
            (-strength, a, b)
            for a, group in self._groups.items()
            for b in group.bonds
            if a < b and (strength := self._strength(a, b, must_be_sure)) >= least
        ]
        heapq.heapify(queue)
        while queue:
            queued, a, b = heapq.heappop(queue)
            a, b = self.group_of[a], self.group_of[b]
            if a == b or (strength := self._strength(a, b, must_be_sure)) < least:
                continue
            if strength < -queued:  # one of the two has grown since
                heapq.heappush(queue, (-strength, a, b))
            elif self._may_merge(a, b, must_be_sure):
                self._merge(a, b, strength)

    def _strength(self, a: int, b: int, must_be_sure: bool) -> float:
        bond = self._groups[a].bonds[b]
        if bond.is_settled:
            return 1.0
        if bond.is_doubted and must_be_sure:
            return 0.0
        few, many = sorted((len(self._groups[a].members), len(self._groups[b].members)))
        common = 0 if must_be_sure else len(self._groups[a].stores & self._groups[b].stores)
        average = bond.total / max(bond.count, few * min(many, _LINKS_AN_ENTRY))
        return average if must_be_sure else max(bond.least, average * (1 - _SHARED_STORE * common / few))

    def _may_merge(self, a: int, b: int, must_be_sure: bool) -> bool:
        ours, theirs = self._groups[a], self._groups[b]
        if any(self.group_of[entry] == b for entry in ours.apart_from):
            return False
        any_difference = must_be_sure and not ours.bonds[b].is_settled
        return not any(
            found.forbids or any_difference
            for one, other in product(ours.facts.values(), theirs.facts.values())
            for found in differences(one, other)
        )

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
        ours.bonds.pop(b, None)
        theirs.bonds.pop(a, None)
        for other, bond in theirs.bonds.items():
            del self._groups[other].bonds[b]
            if known := ours.bonds.get(other):
                known.total += bond.total
                known.count += bond.count
                known.is_settled |= bond.is_settled
                known.is_doubted |= bond.is_doubted
                known.least = max(known.least, bond.least)
            else:
                ours.bonds[other] = self._groups[other].bonds[a] = bond
