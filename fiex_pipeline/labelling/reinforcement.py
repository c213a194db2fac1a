"""Reinforcement: settles a title's candidates together, helped by the order that the collection shows."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import Candidate, probability
from fiex_pipeline.labelling.terms import is_break
from fiex_plugins.pack import MORE_INFO

_SURE = 2.0  # a candidate with no rival and this score needs no help
_BESIDE_ITS_KIND = 0.8
_SECOND_OF_ONE = -4.5
_SECOND_OF_MANY = -1.5
_ORDER_WEIGHT = 0.6
_ORDER_LIMIT = 1.5
_ROUNDS = 2


class Reading:
    """One title's candidates that do not overlap, and the label and score that each has been given."""

    __slots__ = ("doubtful", "labels", "parts", "scores", "text")

    def __init__(self, text: str, candidates: list[Candidate]) -> None:
        self.text = text
        self.parts = _best_cover(candidates)
        self.labels: list[str] = []
        self.scores: list[float] = []
        self.doubtful: list[int] = []

    def insert(self, at: int, part: Candidate, label: str, score: float) -> None:
        self.parts.insert(at, part)
        self.labels.insert(at, label)
        self.scores.insert(at, score)

    def touches_previous(self, at: int) -> bool:
        """Whether only spaces or a hyphen lie between a part and the one before it."""
        gap = self.text[self.parts[at - 1].end : self.parts[at].start]
        return at > 0 and (gap == " " or not (gap.strip(" \xa0-/") or is_break(gap)))


class Order:
    """Which label follows which, counted over a collection."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self._pairs = Counter(pair for reading in readings for pair in pairwise(["", *reading.labels, ""]))
        self._labels: Counter[str] = Counter()
        for (label, _), count in self._pairs.items():
            self._labels[label] += count
        self._total = max(self._labels.total(), 1)

    def bonus(self, before: str, label: str, after: str) -> float:
        evidence = self._association(before, label) + self._association(label, after)
        return max(-_ORDER_LIMIT, min(_ORDER_LIMIT, _ORDER_WEIGHT * evidence))

    def _association(self, first: str, second: str) -> float:
        """Pointwise mutual information, shrunk towards none where there are few titles."""
        if MORE_INFO in (first, second):
            return 0.0
        expected = self._labels[first] * self._labels[second] / self._total
        return math.log((self._pairs[first, second] + 3) / (expected + 3))


def reinforce(readings: Sequence[Reading], index: Index, rounds: int = _ROUNDS) -> None:
    """Labels the readings' parts: first those that are sure, then, by the order learned so far, the rest."""
    for reading in readings:
        _label_sure_parts(reading, index)
    unsettled = [reading for reading in readings if reading.doubtful]
    for _ in range(max(rounds, 1) if unsettled else 0):
        order = Order(readings if rounds else ())
        for reading in unsettled:
            _label_doubtful_parts(reading, index, order)


def _best_cover(candidates: list[Candidate]) -> list[Candidate]:
    """The candidates that, without overlapping, explain most of the title in the fewest pieces."""
    if all(one.end <= other.start for one, other in pairwise(candidates)):
        return candidates
    candidates = sorted(candidates, key=lambda candidate: candidate.end)
    ends = [candidate.end for candidate in candidates]
    best, previous = [0.0], []
    for start, end, scores, _ in candidates:
        previous.append(bisect_right(ends, start))
        gain = (end - start + 0.5) * probability(min(max(scores.values()), 2.5)) - 0.2
        best.append(max(best[-1], best[previous[-1]] + gain))
    cover, at = [], len(candidates)
    while at:
        if best[at] > best[at - 1]:
            cover.append(candidates[at - 1])
            at = previous[at - 1]
        else:
            at -= 1
    return cover[::-1]


def _label_sure_parts(reading: Reading, index: Index) -> None:
    seen = {MORE_INFO}
    for at, part in enumerate(reading.parts):
        label, score = next(iter(part.scores.items()))
        if len(part.scores) > 1 or label != MORE_INFO:
            repeated = (
                label in seen
                and (part.is_amount or reading.labels[-1] != label or not reading.touches_previous(at))
                if at
                else False
            )
            if len(part.scores) > 1 or score < _SURE or repeated:
                reading.doubtful.append(at)
                label = MORE_INFO
        seen.add(label)
        reading.labels.append(label)
        reading.scores.append(score)
    reading.doubtful.sort(key=lambda at: -_lead(reading.parts[at].scores))


def _lead(scores: dict[str, float]) -> float:
    """How far the best score is ahead of the next, or of being no value at all."""
    first, second = sorted([*scores.values(), 0.0], reverse=True)[:2]
    return first - second


def _label_doubtful_parts(reading: Reading, index: Index, order: Order) -> None:
    """Takes the clearest first, so that "256GB" settles storage before "8GB" asks for it."""
    labels, parts = reading.labels, reading.parts
    for at in reading.doubtful:
        labels[at] = MORE_INFO
    taken = set(labels)
    amounts = {label for label, part in zip(labels, parts, strict=True) if part.is_amount}
    for at in reading.doubtful:
        part = parts[at]
        before = labels[at - 1] if at else ""
        after = labels[at + 1] if at + 1 < len(parts) else ""
        scores = {MORE_INFO: 0.0}
        for label, score in part.scores.items():
            if label != MORE_INFO:
                attribute = index.attributes[label]
                beside = (before == label and reading.touches_previous(at)) or (
                    after == label and reading.touches_previous(at + 1)
                )
                score += order.bonus(before, label, after) + _BESIDE_ITS_KIND * beside
                if label in amounts if part.is_amount else label in taken and not beside:
                    score += _SECOND_OF_MANY if attribute.many or not attribute.column else _SECOND_OF_ONE
            scores[label] = score
        labels[at] = label = max(scores, key=scores.__getitem__)
        reading.scores[at] = _lead(scores)
        taken.add(label)
        if part.is_amount:
            amounts.add(label)
