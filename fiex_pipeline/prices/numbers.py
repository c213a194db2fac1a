"""The numbers in a page's text, each read whole: with its groups, its cents and a word such as "lakh"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from fiex_pipeline.prices.flat import EDGE
from fiex_pipeline.prices.money import CENTS_MARK, is_number, to_decimal
from fiex_plugins.lexicon import read_lexicon

ROUND = re.compile(rf"[.,]{EDGE}?[-–—]{{1,2}}")  # "495,--"

# A space groups thousands, but not before a unit: "$599 128GB".
_SPACED_GROUP = r"(?<![0-9]{4}) [0-9]{3}(?![0-9%]|[A-Za-z]{2}\b(?<![Kk]r|TL|Ft|zl|kn|DT|DH))"
NUMBER = re.compile(rf"[0-9]+(?:{_SPACED_GROUP})*(?:(?:[.,'’]|{CENTS_MARK}+)[0-9]+)*")
_MARKS_FOR_A_GAP = re.compile(f"{CENTS_MARK}+")
_RANGE_DASH = re.compile(r" ?[-–] ?")
_OWN_WORD_ENDS = "(?![a-zA-Zà-ỹа-я0-9])"


class Money(NamedTuple):
    start: int  # its sign included
    end: int
    digits_at: int
    digits_end: int
    number: str
    sign: str | None
    code: str | None = None


def numbers_in(text: str) -> Iterator[tuple[int, int, str]]:
    """Each number's start, end and digits.

    >>> [number for _, _, number in numbers_in("₹1.255 lakh, 1億2,000万円, ₹5 - 7.5 Lakh")]
    ['125500', '120000000', '500000', '750000']
    """
    taken = 0
    for match in _number_pattern().finditer(text):
        (start, end), (number, word, upper_word) = match.span(1), match.groups()
        if start < taken:
            continue
        if CENTS_MARK in number:
            number = _MARKS_FOR_A_GAP.sub(CENTS_MARK, number)
        if word and is_number(number):
            taken, value = _with_smaller_parts(text, match)
            end, number = taken, f"{value:.0f}"
        elif upper_word and is_number(number) and to_decimal(number) < 1000:
            number = f"{_multiplied(number, upper_word):.0f}"
        yield start, end, number


def _with_smaller_parts(text: str, first: re.Match[str]) -> tuple[int, Decimal]:
    """The end and the sum of "1 tỷ 200 triệu" or "3万5000"."""
    end, value, factor = first.end(), _multiplied(first[1], first[2]), _multiplied("1", first[2])
    may_end_bare = not first[2].isascii() and len(first[2]) == 1
    while part := _number_pattern().match(text, end + text.startswith(" ", end)):
        if not is_number(part[1]) or not (part[2] or (may_end_bare and not text.startswith(" ", part.end()))):
            break
        added = _multiplied(part[1], part[2]) if part[2] else to_decimal(part[1])
        if added >= factor:
            break
        end, value, factor = part.end(), value + added, _multiplied("1", part[2]) if part[2] else Decimal(0)
    return end, value


def _multiplied(number: str, word: str) -> Decimal:
    factor, decimal_mark = _multipliers()[word]
    return to_decimal(number, decimal_mark) * factor


@cache
def _multipliers() -> dict[str, tuple[int, str]]:
    return {
        form: (int(factor), mark)
        for mark, factors in read_lexicon("multipliers").items()
        for factor, words in factors.items()
        for word in words
        for form in (word, word.capitalize())
    }


@cache
def _number_pattern() -> re.Pattern[str]:
    """A number, and its own multiplier or that of the range which it starts."""
    words = sorted(_multipliers(), key=lambda word: (-len(word), word))
    # A single letter must touch the number, and a sign of a script with no spaces may touch what follows.
    signs = [word for word in words if len(word) == 1 and not word.isascii()]
    whole = (re.escape(word) if len(word) > 1 else f"(?<=[0-9]){word}" for word in words if word not in signs)
    spaced = "|".join([f"(?:{'|'.join(whole)}){_OWN_WORD_ENDS}", *map(re.escape, signs)])
    initials = re.escape("".join(sorted({word[0] for word in words})))
    word = rf"[ {EDGE}]?(?=[{initials}])({spaced})"
    return re.compile(rf"({NUMBER.pattern})(?:{word}|(?={_RANGE_DASH.pattern}[0-9][0-9.,]*{word}))?")
