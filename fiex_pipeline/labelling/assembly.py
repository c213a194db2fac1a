"""Turns a title's labelled blocks into values: joins neighbours, guesses at unknown words, adds the rest."""

import math
import re
from collections.abc import Sequence

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import Sense
from fiex_pipeline.labelling.reading import Reading
from fiex_pipeline.offer import Value
from fiex_plugins.pack import MORE_INFO

_REST = re.compile(r"\w(?:[^,;|()\[\]\n]*[\w\"”%+])?")
_REST_CONFIDENCE = 0.5


class Piece:
    """A value, or a word known to be none, while its ends may still move."""

    __slots__ = ("end", "label", "score", "start")

    def __init__(self, label: str, start: int, end: int, score: float) -> None:
        self.label, self.start, self.end, self.score = label, start, end, score


def join_blocks(reading: Reading, index: Index) -> list[Piece]:
    """Touching blocks of one attribute are one value ("Intel" "Core i5"), unless both are amounts."""
    pieces: list[Piece] = []
    last, has_amount = "", False
    for at, (label, block, sense) in enumerate(
        zip(reading.labels, reading.blocks, reading.senses, strict=True)
    ):
        if (
            label == last
            and label in index.joining
            and not (has_amount and sense.is_amount)
            and reading.touches(at)
        ):
            piece = pieces[-1]
            piece.end, piece.score = block.end, max(piece.score, reading.scores[at])
            has_amount |= sense.is_amount
        elif label != MORE_INFO or not _may_be_in_a_name(sense, index):
            pieces.append(Piece(label, block.start, block.end, reading.scores[at]))
            has_amount = sense.is_amount
        last = label
    return pieces


def _may_be_in_a_name(sense: Sense, index: Index) -> bool:
    """A number that is no value, or a second brand: "Xiaomi 12", "Huawei Honor 8"."""
    return sense.is_number or (sense.label in index.names and index.attributes[sense.label].guess_words == 1)


def to_values(title: str, pieces: Sequence[Piece]) -> list[Value]:
    return [
        Value(p.label, title[p.start : p.end], p.start, p.end, int(1000 / (1 + math.exp(-p.score))) / 1000)
        for p in pieces
        if p.label != MORE_INFO
    ]


def with_the_rest(title: str, values: Sequence[Value]) -> tuple[Value, ...]:
    """The values, and as `more_info` each stretch of the title that lies between them."""
    everything = []
    done = 0
    for value in (*values, None):
        until = value.start if value else len(title)
        if until - done > 2:
            for rest in _REST.finditer(title, done, until):
                everything.append(Value(MORE_INFO, rest[0], rest.start(), rest.end(), _REST_CONFIDENCE))
        if value:
            everything.append(value)
            done = value.end
    return tuple(everything)
