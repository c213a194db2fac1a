"""Turns a title's labelled parts into values: joins neighbours, guesses names, and gathers the rest."""

import re
from collections.abc import Iterator, Sequence

from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.matching import probability
from fiex_pipeline.labelling.reinforcement import Reading
from fiex_pipeline.offer import Value
from fiex_plugins.pack import MORE_INFO

_REST = re.compile(r"\w(?:[^,;|()\[\]\n]*[\w\"”%+])?")
_REST_CONFIDENCE = 0.5


def assemble(title: str, reading: Reading, index: Index) -> list[Value]:
    values: list[Value] = []
    has_amount = False
    for at, (label, part) in enumerate(zip(reading.labels, reading.parts, strict=True)):
        if label == MORE_INFO:
            continue
        start, confidence = part.start, round(probability(reading.scores[at]), 3)
        attribute = index.attributes[label]
        joins = at and reading.labels[at - 1] == label and reading.touches_previous(at)
        if joins and not (has_amount and part.is_amount) and (attribute.units or not attribute.many):
            last = values.pop()
            start, confidence = last.start, max(confidence, last.confidence)
            has_amount |= part.is_amount
        else:
            has_amount = part.is_amount
        values.append(Value(label, title[start : part.end], start, part.end, confidence))
    return values


def with_the_rest(title: str, values: Sequence[Value]) -> tuple[Value, ...]:
    """The values, and as `more_info` each stretch of the title that lies between them."""
    return tuple(_values_and_rest(title, values))


def _values_and_rest(title: str, values: Sequence[Value]) -> Iterator[Value]:
    done = 0
    for value in (*values, None):
        until = value.start if value else len(title)
        if until - done > 2:
            for rest in _REST.finditer(title, done, until):
                yield Value(MORE_INFO, rest[0], *rest.span(), _REST_CONFIDENCE)
        if value:
            yield value
            done = value.end
