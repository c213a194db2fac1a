"""Matching: how well each block fits each attribute, as log-odds, by its text and the words beside it."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from fiex_pipeline.labelling.blocking import Block
from fiex_pipeline.labelling.index import Index, Kind
from fiex_plugins.pack import MORE_INFO

_BY_KIND = {Kind.VALUE: 3.5, Kind.MISSPELT: 1.5, Kind.PATTERN: 3.5, Kind.QUANTITY: 2.5, Kind.NUMBER: 0.0}
_PER_WEIGHT = 0.5
_CUE = 2.0
_BARE_NUMBER = -2.7  # "32" is listed, but most numbers are something else
_LOOSE = -1.5  # a one-letter unit, or a pattern of an attribute whose values can be anything

_AFTER_CUE = re.compile(r"[\s:.=~-]{0,3}(?:[a-z]{1,3}\s+()|)")
_BEFORE_CUE = re.compile(r"(\s[a-z]{1,3})?([\s-]{0,2})$")
_ONE_LETTER_UNIT = re.compile(r"[\d.,]+\W*[a-z]")


class Candidate(NamedTuple):
    """A stretch of a title, with a score for each attribute that it may be a value of."""

    start: int
    end: int
    scores: dict[str, float]
    is_amount: bool


def match(text: str, blocks: Sequence[Block], index: Index) -> list[Candidate]:
    """The candidates of a folded title, in order."""
    cued_at, barred_at = _reach_of_cues(text, blocks)
    candidates: list[Candidate] = []
    for start, end, attribute, kind, weight in blocks:
        if kind is Kind.CUE:
            attribute, score = MORE_INFO, 1.0
        elif kind is Kind.BAR or (barred_at and (attribute, start) in barred_at):
            attribute, score = MORE_INFO, 1.0 if kind is Kind.BAR else _BY_KIND[kind] - 0.5
        else:
            score = _BY_KIND[kind] + _PER_WEIGHT * weight + _doubt(text[start:end], attribute, kind, index)
            if cued_at and ((attribute, start) in cued_at or (attribute, -end) in cued_at):
                score += _CUE
            elif kind is Kind.NUMBER:
                continue
        is_amount = kind is Kind.QUANTITY or kind is Kind.NUMBER
        if candidates and (last := candidates[-1]).start == start and last.end == end:
            last.scores[attribute] = max(score, last.scores.get(attribute, score))
            if is_amount and not last.is_amount:
                candidates[-1] = last._replace(is_amount=True)
        else:
            candidates.append(Candidate(start, end, {attribute: score}, is_amount))
    return candidates


def probability(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def _doubt(value: str, attribute: str, kind: Kind, index: Index) -> float:
    if kind is Kind.VALUE:
        return _BARE_NUMBER if value.isdecimal() else 0.0
    if kind is Kind.QUANTITY:
        return _LOOSE if _ONE_LETTER_UNIT.fullmatch(value) else 0.0
    return _LOOSE if kind is Kind.PATTERN and index.attributes[attribute].guess_words else 0.0


def _reach_of_cues(text: str, blocks: Sequence[Block]) -> tuple[set[tuple[str, int]], set[tuple[str, int]]]:
    """Where a cued value may start (or end: negative), and where a barred one starts.

    One short word may lie between: "Tela de 15", "8GB de RAM".
    """
    cued: set[tuple[str, int]] = set()
    barred: set[tuple[str, int]] = set()
    for start, end, attribute, kind, _ in blocks:
        if kind is Kind.CUE or kind is Kind.BAR:
            marks = cued if kind is Kind.CUE else barred
            if after := _AFTER_CUE.match(text, end):
                marks.add((attribute, after.end()))
                marks.add((attribute, after.end() - len(after[0].lstrip(" :.=~-"))))
            if kind is Kind.CUE and (before := _BEFORE_CUE.search(text, max(start - 6, 0), start)):
                marks.add((attribute, -before.start()))
                marks.add((attribute, -before.start(2)))
    return cued, barred
