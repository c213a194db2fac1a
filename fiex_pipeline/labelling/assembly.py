"""Turns a title's labelled blocks into values: joins neighbours, guesses at unknown words, adds the rest."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

import msgspec

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import Sense
from fiex_pipeline.labelling.reading import Reading
from fiex_pipeline.model.offer import Value
from fiex_plugins.pack import MORE_INFO

_REST = re.compile(r"\w(?:[^,;|()\[\]\n]*[\w\"”%+])?")
_REST_CONFIDENCE = 0.5
_new = tuple.__new__  # several times as quick as a named tuple's own constructor


class Piece(msgspec.Struct, gc=False):
    """A value, or a word known to be none, while its ends may still move."""

    label: str
    start: int
    end: int
    score: float


def join_blocks(reading: Reading, index: Index) -> list[Piece]:
    """Touching blocks of one attribute are one value ("Intel" "Core i5"), unless both are amounts."""
    pieces: list[Piece] = []
    last, has_amount = "", False
    blocks, senses, scores = reading.blocks, reading.senses, reading.scores
    for at, label in enumerate(reading.labels):
        sense = senses[at]
        if (
            label == last
            and label in index.joining
            and not (has_amount and sense.is_amount)
            and reading.touches(at)
        ):
            piece = pieces[-1]
            piece.end, piece.score = blocks[at].end, max(piece.score, scores[at])
            has_amount |= sense.is_amount
        elif label != MORE_INFO or not _may_be_in_a_name(sense, index):
            pieces.append(Piece(label, blocks[at].start, blocks[at].end, scores[at]))
            has_amount = sense.is_amount
        last = label
    return pieces


def _may_be_in_a_name(sense: Sense, index: Index) -> bool:
    """A number that is no value, or a second brand: "Xiaomi 12", "Huawei Honor 8"."""
    return sense.is_number or (sense.label in index.names and index.attributes[sense.label].guess_words == 1)


def to_values(title: str, pieces: Sequence[Piece]) -> list[Value]:
    return [
        _new(Value, (p.label, title[p.start : p.end], p.start, p.end, _confidence(p.score), "title"))
        for p in pieces
        if p.label != MORE_INFO
    ]


@lru_cache(maxsize=4096)
def _confidence(log_odds: float) -> float:
    return int(1000 / (1 + math.exp(-log_odds))) / 1000


def with_the_rest(title: str, values: Sequence[Value]) -> tuple[Value, ...]:
    """The values, and as `more_info` each stretch of the title that lies between them."""
    everything = []
    done = 0
    for value in (*values, None):
        until = value.start if value else len(title)
        if until - done > 2:
            for rest in _REST.finditer(title, done, until):
                everything.append(
                    _new(Value, (MORE_INFO, rest[0], rest.start(), rest.end(), _REST_CONFIDENCE, "title"))
                )
        if value:
            everything.append(value)
            done = value.end
    return tuple(everything)
