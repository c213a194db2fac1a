"""Text as the tokens that a pack's record-start rules read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from fiex_pipeline.extractors.wording import boilerplate_pattern
from fiex_pipeline.labelling import known_values
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.prices.cues import cue_after
from fiex_plugins.pack import MORE_INFO, PRICE, Pack, Token
from fiex_plugins.text import fold

Span = tuple[int, int]

_WORD = re.compile(r"\S+")
_LONGEST_CUE = 24


def tokenise(text: str, amounts: Sequence[Amount], pack: Pack) -> list[tuple[Token, Span]]:
    """A line's amounts with their cues, its known values, and every other word."""
    labelled: list[tuple[str, int, int]] = []
    taken = 0
    for start, end in _price_spans(text, amounts):
        if end > taken:
            labelled += _words(text, taken, max(start, taken), pack)
            labelled.append((PRICE, max(start, taken), end))
            taken = end
    labelled += _words(text, taken, len(text), pack)
    return [
        (Token(text[start:end], label, not place), (start, end))
        for place, (label, start, end) in enumerate(labelled)
    ]


def amounts_by_line(amounts: Sequence[Amount]) -> dict[int, list[Amount]]:
    grouped = defaultdict(list)
    for amount in amounts:
        grouped[amount.first_text].append(amount)
    return grouped


def _price_spans(text: str, amounts: Sequence[Amount]) -> list[Span]:
    spans = []
    for amount in amounts:
        end = amount.end if amount.first_text == amount.last_text else len(text)
        cue = cue_after(text[end : end + _LONGEST_CUE]) if amount.role.has_terms else None
        spans.append((amount.start, end + (cue.length if cue else 0)))
    if len(amounts) > 1:  # "sold out" stands where a price would
        spans += [found.span() for found in boilerplate_pattern("sold_out").finditer(fold(text))]
    return sorted(spans)


def _words(text: str, start: int, end: int, pack: Pack) -> Iterator[tuple[str, int, int]]:
    origin, between = start, text[start:end]
    for value in known_values(between, pack) if between.strip() else ():
        if value.attribute != MORE_INFO:
            yield from (("", *word.span()) for word in _WORD.finditer(text, start, origin + value.start))
            start = origin + value.end
            yield value.attribute, origin + value.start, start
    yield from (("", *word.span()) for word in _WORD.finditer(text, start, end))
