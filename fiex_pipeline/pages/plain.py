"""A plain text file's text nodes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from fiex_pipeline.model.page import BREAK, SPACE, STRUCK, TextNode, tidy
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold, mask_numbers

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_COLUMN_GAP = re.compile(r"\t|(?<=\d) {2,}(?=\d)|(?<=\S) {3,}|(?<!\.)\.{5,}")
_LINK = re.compile(r"\[([^\[\]]{0,300})\]\([^()\s]{1,2000}\)")
_PICTURE = re.compile(f"!{_LINK.pattern}")
_BULLET = re.compile(r"^(?:[*•·▪\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{1,4}|-|#{1,6}) (?=\D)")
_EMPHASIS = re.compile(r"(?<!\S)\*{1,2}([^*\s][^*]{0,300}?)\*{1,2}(?![^\s:,.])")
_STRUCK = re.compile(r"(?<!\S)~{1,2}([^~\s][^~]{0,30}?)(?<=\S)~{1,2}(?!\S)")
_SEAM = re.compile(r"(?<=[a-z])(?=[A-Z])")
_AMOUNT_THEN_WORD = re.compile(r"[$€£₹] ?[\d.,]+[.,]\d\d(?=[A-Z][a-z]{2})")
_AMOUNT_THEN_PERCENTAGE = re.compile(r"([$€£₹] ?[\d.,]*\d([.,]))(\d{3,5})(?=%)")
_LONGEST_BUTTON = 40
_WRAPPED_WIDTHS = range(50, 133)
_FEWEST_WRAPPED_LINES = 4


def plain_text_nodes(text: str) -> list[TextNode]:
    """A text node a line, or a cell where it has columns. A paragraph that an editor wrapped is one line."""
    text_nodes = []
    for paragraph in _PARAGRAPH_BREAK.split(_with_amounts_apart("\n".join(text.splitlines()))):
        lines = paragraph.splitlines()
        cells = (
            [" ".join(lines)]
            if _is_wrapped(lines)
            else [cell for line in lines for cell in _COLUMN_GAP.split(line)]
        )
        text_nodes += [text_node for cell in cells for text_node in _marked_runs(_unglued(tidy(cell)))]
    return text_nodes


def _with_amounts_apart(text: str) -> str:
    """Text copied from a page may run a price into its badge. The other prices show where it ends.

    >>> _with_amounts_apart("R$6.179 R$4.8999% OFF, R$5,90Desconto"), _with_amounts_apart("$19.99 $12.9935%")
    ('R$6.179 R$4.899 9% OFF, R$5,90 Desconto', '$19.99 $12.99 35%')
    """

    @cache
    def groups_thousands(mark: str) -> bool:
        lengths = Counter(map(len, re.findall(rf"[$€£₹] ?[\d.,]*\d[{mark}](\d+)", text)))
        return lengths[3] > lengths[2]

    def parted(found: re.Match[str]) -> str:
        digits = found[3]
        own = 3 if len(digits) == 5 or (len(digits) == 4 and groups_thousands(found[2])) else 2
        return f"{found[1]}{digits[:own]} {digits[own:]}"

    return _AMOUNT_THEN_WORD.sub(r"\g<0> ", _AMOUNT_THEN_PERCENTAGE.sub(parted, text))


def _marked_runs(line: str) -> Iterator[TextNode]:
    """Without a list's bullet, or the marks that chats and Markdown use. ~This~ is struck out."""
    line = _LINK.sub(r"\1", _PICTURE.sub("", line))
    gap = BREAK
    for at, piece in enumerate(_STRUCK.split(_EMPHASIS.sub(r"\1", _BULLET.sub("", line)))):
        if text := piece.strip():
            yield TextNode(text, 0, gap, STRUCK if at % 2 else 0)
            gap = SPACE


def _unglued(line: str) -> str:
    """Text copied from a page may run a button's words into the next name: "Add to cartAcme Kettle"."""
    buttons = phrases("in_stock") + phrases("sold_out")

    def parted(seam: re.Match[str]) -> str:
        return (
            " " if fold(line[max(0, seam.start() - _LONGEST_BUTTON) : seam.start()]).endswith(buttons) else ""
        )

    return _SEAM.sub(parted, line)


def _is_wrapped(lines: list[str]) -> bool:
    """No line had room for the next one's first word and, unlike a list's, they do not start or end alike."""
    if len(lines) < _FEWEST_WRAPPED_LINES or (width := max(map(len, lines))) not in _WRAPPED_WIDTHS:
        return False
    full = all(len(line) + len(following.split(" ", 1)[0]) >= width for line, following in pairwise(lines))
    words = [mask_numbers(line).split(" ") for line in lines[:-1]]
    are_unlike = all(len({each[end] for each in words}) > 1 for end in (0, -1))
    return full and are_unlike and not any(map(_COLUMN_GAP.search, lines))
