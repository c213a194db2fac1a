"""Numbers and currency signs as the world's shops write them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache

from fiex_plugins.lexicon import read_lexicon

# Put before cents that stood in an element of their own, where no mark was written.
CENTS_MARK = "·"

_MARKS = re.compile(rf"([.,'’ {CENTS_MARK}])")
_MOST_DIGITS = 13
_IN_THOUSANDTHS = frozenset({"BHD", "JOD", "KWD", "OMR", "TND"})  # by ISO 4217


@lru_cache(maxsize=20_000)
def is_number(written: str) -> bool:
    """Whether its digits are grouped as an amount's can be.

    >>> [is_number(text) for text in ("1.299,00", "1,29,999", "1 299", "12.03.2024", "1,2,3")]
    [True, True, True, False, False]
    """
    groups = _MARKS.split(written)[::2]
    if len(groups) > 1 and len(groups[-1]) < 3:
        groups.pop()
    if sum(map(len, groups)) > _MOST_DIGITS:
        return False
    return len(groups) == 1 or (len(groups[-1]) == 3 and all(len(group) in (2, 3) for group in groups[1:]))


def to_decimal(written: str, three_decimals: str | None = None) -> Decimal:
    """Read an amount. A mark before three digits groups thousands, unless it is `three_decimals`.

    >>> [str(to_decimal(text)) for text in ("1.299,00", "1,29,999", "1 299,5", "1.299")]
    ['1299.00', '129999', '1299.5', '1299']
    >>> to_decimal("1.299", three_decimals=".")
    Decimal('1.299')
    """
    pieces = _MARKS.split(written)
    if len(pieces) > 1 and (_ends_in_decimals(pieces) or pieces[1::2] == [three_decimals]):
        return Decimal(f"{''.join(pieces[:-1:2])}.{pieces[-1]}")
    return Decimal("".join(pieces[::2]))


def three_decimal_mark(numbers: Iterable[str], signs: Iterable[str | None] = ()) -> str | None:
    """The mark that a collection's plain cases show to be decimal even before three digits, if any.

    >>> three_decimal_mark(["0.750", "1,204.500", "12.500"]), three_decimal_mark(["9,90", "1.299"])
    ('.', None)
    """
    in_thousandths = not _IN_THOUSANDTHS.isdisjoint(map(currency_code, signs))
    decimal: Counter[str] = Counter()
    grouping: Counter[str] = Counter()
    for written in numbers:
        pieces = _MARKS.split(written)
        if len(pieces) > 1 and (_ends_in_decimals(pieces) or (in_thousandths and pieces[1::2] == ["."])):
            decimal[pieces[-2]] += len(pieces[-1]) == 3
            grouping.update(pieces[1:-2:2])
        elif len(pieces) > 3:
            grouping[pieces[1]] += 1
    return next((mark for mark in ".," if decimal[mark] > grouping[mark]), None)


def _ends_in_decimals(pieces: list[str]) -> bool:
    if len(pieces[-1]) != 3:
        return True
    if pieces[-2] not in ".,":
        return False
    return pieces[-2] != pieces[1] or pieces[0] == "0"


@cache
def _multipliers() -> dict[str, int]:
    return {word: int(factor) for factor, words in read_lexicon("multipliers").items() for word in words}


@cache
def multiplier_pattern() -> re.Pattern[str]:
    words = sorted(
        {form for word in _multipliers() for form in (word, word.capitalize())}, key=len, reverse=True
    )
    return re.compile(rf" ?({'|'.join(map(re.escape, words))})(?![a-zA-Zà-ÿа-я0-9])")


def multiplied(written: str, word: str) -> str:
    """
    >>> multiplied("5.25", "Lakh")
    '525000'
    """
    return f"{to_decimal(written) * _multipliers()[word.lower()]:.0f}"


@cache
def currencies_by_sign() -> dict[str, tuple[str, ...]]:
    found = defaultdict(list)
    for code, signs in read_lexicon("currencies").items():
        for sign in (code, *signs):
            found[sign].append(code)
    return {sign: tuple(codes) for sign, codes in found.items()}


def currency_code(sign: str | None, *declared: str | None) -> str | None:
    """The ISO 4217 code of a sign. A code that the user or the page declared settles a shared sign.

    >>> currency_code("R$"), currency_code("$"), currency_code("$", "MXN"), currency_code("£", "USD")
    ('BRL', None, 'MXN', 'GBP')
    """
    codes = currencies_by_sign().get(sign or "", ())
    if len(codes) == 1:
        return codes[0]
    stated = (code.upper() for code in declared if code and len(code) == 3 and code.isalpha())
    # A declared currency that we know to have other signs is not the one shown.
    return next(
        (code for code in stated if code in codes or not codes or code not in currencies_by_sign()), None
    )
