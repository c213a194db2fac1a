"""Text as terms: numbers, runs of letters and inch marks, with what lies between them."""

import re
from functools import lru_cache
from itertools import accumulate

from fiex_plugins.text import fold

# Chinese, Japanese and Korean run words together, so each of their characters is a term.
UNSPACED = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
# A comma after a code is no decimal mark: "i5,8GB".
_TERM = re.compile(rf"""([{UNSPACED}]|[^\W\d_{UNSPACED}]+|\d+\.\d+|(?<![a-z])\d+,\d+|\d+|"|'')""")
# The same, but quicker, for what nearly all folded text is.
_ASCII_TERM = re.compile(r"""([a-z]+|[0-9](?:[0-9]*+\.[0-9]+|(?<![a-z].)[0-9]*+,[0-9]+|[0-9]*)|"|'')""")
_BREAK = re.compile(r"[,;|()\[\]\n•]|\s[-/+]|[-/+]\s")


class Terms:
    """A text cut into terms. `gaps[i]` stands before `terms[i]`, and one more gap ends the text.

    >>> Terms("Tela 15,6” 8GB").terms
    ['tela', '15,6', '"', '8', 'gb']
    """

    __slots__ = ("ends", "folded", "gaps", "starts", "terms", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = folded = fold(text)
        pieces = (_ASCII_TERM if folded.isascii() else _TERM).split(folded)
        offsets = list(accumulate(map(len, pieces)))
        self.terms: list[str] = pieces[1::2]
        self.gaps: list[str] = pieces[::2]
        self.starts = offsets[:-1:2]
        self.ends = offsets[1::2]
        if not folded.isascii() and _IS_UNSPACED.search(folded):
            for at, term in enumerate(self.terms):
                if is_unspaced(term):
                    self.gaps[at : at + 2] = [gap or " " for gap in self.gaps[at : at + 2]]


def is_unspaced(text: str) -> bool:
    return _IS_UNSPACED.match(text) is not None


def terms_of(text: str) -> list[str]:
    folded = fold(text)
    return (_ASCII_TERM if folded.isascii() else _TERM).findall(folded)


@lru_cache(maxsize=1024)
def is_break(gap: str) -> bool:
    """Whether punctuation parts two values, rather than two words of one."""
    return _BREAK.search(gap) is not None


def to_number(term: str) -> float | None:
    """A term's amount. Three digits after a comma are thousands: "5,000" but "15,6"."""
    if not term[0].isdecimal():
        return None
    whole, _, fraction = term.partition(",")
    return float(whole + fraction if len(fraction) == 3 else term.replace(",", "."))
