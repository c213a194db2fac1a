"""The one spelling under which all text is compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

# For a character class: the letters of the scripts that put spaces between words. Naming the others
# instead, such as all of Chinese, would cost `re` milliseconds for each use.
SPACED_LETTERS = (
    "A-Za-zÀ-ÖØ-öø-\u02af\u1e00-\u1fff"  # Latin
    "\u0370-\u052f\u0531-\u0587\u10a0-\u10ff"  # Greek, Cyrillic, Armenian and Georgian
    "\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3"  # Hebrew and Arabic
    "\u0900-\u0963\u0971-\u0dff"  # India's scripts
)

_LOOK_ALIKES = {
    **dict.fromkeys("“”„″〃＂˝", '"'),
    **dict.fromkeys("‘’′´`", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("®™©", " "),
    "×": "x",
}


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        char = chr(code)
        letters = [c for c in unicodedata.normalize("NFKD", char) if not unicodedata.combining(c)]
        folded = _LOOK_ALIKES.get(char) or (letters[0] if len(letters) == 1 else char).lower()[0]
        if char.isdecimal():
            folded = str(unicodedata.decimal(char))
        self[code] = folded
        return folded


_FOLDS = _Folds()
_LONGEST_REMEMBERED = 400  # characters
_NOT_PLAIN = re.compile(r"[^\0-_a-\x7f]+")  # beyond ASCII, and the backtick
_NUMBER = re.compile(r"\d[\d.,]*")


def compose(text: str) -> str:
    """Joins each accent to its letter, which a Mac or a PDF may leave apart."""
    return unicodedata.normalize("NFC", text)


def mask_numbers(text: str) -> str:
    """Every number as 0, so that texts which differ only in their amounts are equal.

    >>> mask_numbers("R$1.299,00 em 10x")
    'R$0 em 0x'
    """
    return _NUMBER.sub("0", text)


def one_of(phrases: Iterable[str]) -> str:
    """A regular expression for any of the phrases, which tries the longest first.

    They are grouped by their first letter, so a search tests each letter once and not each phrase.

    >>> one_of(["sale", "was", "saving"])
    '(?:s(?:aving|ale)|w(?:as))'
    """
    ordered = sorted(set(phrases), key=lambda phrase: (not phrase, phrase[:1], -len(phrase), phrase))
    groups = [
        f"{re.escape(first)}(?:{'|'.join([re.escape(phrase[1:]) for phrase in its])})"
        for first, its in groupby(ordered, key=lambda phrase: phrase[:1])
    ]
    return f"(?:{'|'.join(groups)})" if groups else "(?!)"


def fold(text: str) -> str:
    """Lower case, no accents, plain digits, quotes and dashes. The length is kept, so spans carry over.

    >>> fold("Câmera™ 15,6”")
    'camera  15,6"'
    """
    if text.isascii() and "`" not in text:
        return text.lower()
    return _fold_remembered(text) if len(text) <= _LONGEST_REMEMBERED else _fold_any(text)


def _fold_any(text: str) -> str:
    return _NOT_PLAIN.sub(_fold_match, text).lower()


_fold_remembered = lru_cache(maxsize=8192)(_fold_any)  # each stage folds the same titles and lines


def _fold_match(match: re.Match[str]) -> str:
    return match[0].translate(_FOLDS)
