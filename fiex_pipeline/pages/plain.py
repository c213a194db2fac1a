"""A plain text file's runs."""

import re
from itertools import pairwise

from fiex_pipeline.pages.text import BREAK, Run, tidy

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_NUMBER = re.compile(r"\d[\d.,]*")
_WRAPPED_WIDTHS = range(50, 133)
_FEWEST_WRAPPED_LINES = 4


def plain_runs(text: str) -> list[Run]:
    """A run a line, or a cell where tabs part them. A paragraph that an editor wrapped is one line."""
    runs = []
    for paragraph in _PARAGRAPH_BREAK.split("\n".join(text.splitlines())):
        lines = paragraph.splitlines()
        cells = (
            [" ".join(lines)] if _is_wrapped(lines) else [cell for line in lines for cell in line.split("\t")]
        )
        runs += [Run(cell, 0, BREAK, 0) for cell in map(tidy, cells) if cell]
    return runs


def _is_wrapped(lines: list[str]) -> bool:
    """No line had room for the next one's first word and, unlike a list's, they do not start or end alike."""
    if len(lines) < _FEWEST_WRAPPED_LINES or (width := max(map(len, lines))) not in _WRAPPED_WIDTHS:
        return False
    full = all(len(line) + len(following.split(" ", 1)[0]) >= width for line, following in pairwise(lines))
    words = [_NUMBER.sub("0", line).split(" ") for line in lines[:-1]]
    are_unlike = all(len({each[end] for each in words}) > 1 for end in (0, -1))
    return full and are_unlike and not any("\t" in line for line in lines)
