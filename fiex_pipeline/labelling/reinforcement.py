"""Reinforcement: settles a title's doubtful blocks together, by cues and by the collection's order."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import Sense
from fiex_pipeline.labelling.reading import Reading
from fiex_plugins.pack import MORE_INFO

_CUE = 2.0
_BESIDE_ITS_KIND = 0.8
_SECOND_OF_ONE = -5.0
_SECOND_OF_MANY = -1.5
_ORDER_WEIGHT = 0.5
_ORDER_LIMIT = 0.6  # on each side, so that order settles near ties and overrules no cue
_ORDER_PRIOR = 3
_BEAM = 8

# A label that a block may take, its score, and what it costs if another doubtful block takes it too.
Option = tuple[str, float, float]


class Order(dict[tuple[str, str], float]):
    """What it adds to a label's score that it follows another, as counted over a collection."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        labels = [label for reading in readings for label in ("", *reading.labels)]
        self._pairs, self._labels, self._total = Counter(pairwise(labels)), Counter(labels), len(labels) + 1

    def __missing__(self, pair: tuple[str, str]) -> float:
        """Pointwise mutual information, shrunk towards none where there are few titles."""
        expected = self._labels[pair[0]] * self._labels[pair[1]] / self._total
        association = math.log((self._pairs[pair] + _ORDER_PRIOR) / (expected + _ORDER_PRIOR))
        bonus = max(0.0, min(_ORDER_LIMIT, _ORDER_WEIGHT * association))
        self[pair] = bonus = 0.0 if MORE_INFO in pair else bonus
        return bonus


def reinforce(readings: Sequence[Reading], index: Index, rounds: int = 2) -> None:
    """Labels the doubtful blocks. Where that was a close call, the order learned from all decides anew."""
    close_calls = []
    for reading in readings:
        if reading.doubtful:
            options = _options(reading, index)
            if _decode(reading, options) < 2 * _ORDER_LIMIT:
                close_calls.append((reading, options))
    for _ in range(rounds if len(readings) > 1 else 0):
        if not close_calls:
            break
        order, changed = Order(readings), []
        for reading, options in close_calls:
            before = reading.labels.copy()
            _decode(reading, _in_order(reading, options, order))
            if reading.labels != before:
                changed.append((reading, options))
        close_calls = changed


def _options(reading: Reading, index: Index) -> list[list[Option]]:
    """Each doubtful block's options, scored by the sure blocks round it."""
    labels, senses = reading.labels, reading.senses
    said: dict[str, str] = {}  # what each attribute's first block means
    with_amount = set()
    for label, sense in zip(labels, senses, strict=True):
        if label != MORE_INFO:
            if sense.is_amount:
                with_amount.add(label)
                said[label] = sense.meanings[label]
            elif label not in said:
                said[label] = sense.meanings[label]
    offered: set[tuple[str, str]] = set()
    options = []
    for at in reading.doubtful:
        sense = senses[at]
        cued, beside = _neighbours(reading, at, index)
        its = [(MORE_INFO, sense.scores.get(MORE_INFO, 0.0), 0.0)]
        for label, score in sense.scores.items():
            if label == MORE_INFO:
                continue
            attribute, meaning = index.attributes[label], sense.meanings[label]
            second = _SECOND_OF_MANY if attribute.many or not attribute.column else _SECOND_OF_ONE
            goes_on = label in beside and label in index.joining
            is_piece = not sense.is_amount and (goes_on or attribute.units or label in index.in_many_places)
            is_repeat = not sense.is_number and (said.get(label) == meaning or (label, meaning) in offered)
            if is_piece or is_repeat:
                second = 0.0
            elif label in (with_amount if sense.is_amount else said):
                score, second = score + second, 0.0
            score += _CUE * (label in cued) + _BESIDE_ITS_KIND * (label in beside)
            if score > 0:
                its.append((label, score, second))
                offered.add((label, meaning))
        options.append(its)
    return options


def _neighbours(reading: Reading, at: int, index: Index) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The attributes that cues speak for at a block, and those of the values that it touches."""
    senses, labels = reading.senses, reading.labels
    cued: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()
    for step in (-1, 1):
        other = at + step
        if not 0 <= other < len(senses):
            continue
        if labels[other] != MORE_INFO and reading.touches(max(at, other)):
            beside += (labels[other],)
        if senses[at].is_number:
            if senses[other].is_amount and reading.gap(max(at, other)) in ("/", "+"):
                cued += _sharing_a_unit(senses[at], senses[other], index)  # "8/256GB"
            elif beside and beside[0] in index.names:
                continue  # it is the number of "Pixel 8 camera"
        if senses[other].cues:
            cued += _cues(reading, at, other)
        elif 0 <= other + step < len(senses) and senses[other + step].cues:
            cued += _cues(reading, at, other + step)  # past a short word: "8GB de RAM"
    return cued, beside


def _cues(reading: Reading, at: int, cue: int) -> tuple[str, ...]:
    """What a cue says of a block: nothing if it is far, or is spent on an amount on its other side."""
    cues, beyond = reading.senses[cue].cues, cue + (1 if cue > at else -1)
    if not reading.is_near(at, cue):
        return ()
    if 0 <= beyond < len(reading.senses):
        own, rival = reading.senses[at], reading.senses[beyond]
        is_spent = rival.is_amount and len(rival.scores) == 1 and next(iter(rival.scores)) in cues
        if is_spent and (len(own.scores) > 1 or own.is_number) and reading.is_near(cue, beyond):
            return ()  # "16GB SSD 256GB"
    return cues


def _sharing_a_unit(number: Sense, other: Sense, index: Index) -> tuple[str, ...]:
    shares = index.amounts.share_a_unit
    return tuple(name for name in number.scores if any(shares(name, its) for its in other.scores))


def _in_order(reading: Reading, options: list[list[Option]], order: Order) -> list[list[Option]]:
    labels = ["", *reading.labels, ""]
    return [
        [
            (label, score + order[labels[at], label] + order[label, labels[at + 2]], cost)
            for label, score, cost in its
        ]
        for at, its in zip(reading.doubtful, options, strict=True)
    ]


def _decode(reading: Reading, options: list[list[Option]]) -> float:
    """Gives the doubtful blocks the labels with the best total, by beam search. Returns its lead."""
    # A path is its cost, the labels that it has used, and its choices as a linked list.
    paths: list[tuple[float, tuple[str, ...], _Choices]] = [(0.0, (), None)]
    for its in options:
        paths = [
            (cost - score - second, used, (label, choices))
            if label in used
            else (cost - score, (*used, label), (label, choices))
            for cost, used, choices in paths
            for label, score, second in its
        ]
        if len(paths) > _BEAM:
            paths.sort(key=_cost)
            del paths[_BEAM:]
    paths.sort(key=_cost)
    lead = paths[1][0] - paths[0][0] if len(paths) > 1 else math.inf
    choices, runner_up = paths[0][2], paths[min(1, len(paths) - 1)][2]
    for at, its in zip(reversed(reading.doubtful), reversed(options), strict=True):
        if choices and runner_up:
            (label, choices), (rival, runner_up) = choices, runner_up
            reading.labels[at] = label
            score = next(option[1] for option in its if option[0] == label)
            reading.scores[at] = score if rival == label else min(score, lead + 0.5)
    return lead


_Choices = tuple[str, "_Choices"] | None
_cost = itemgetter(0)
