"""The value of a written number, and the currency of a sign."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from fiex_pipeline.prices.currencies import cldr, may_stand_for, usual_currency

# Put before cents that stood in an element of their own, where no mark was written.
CENTS_MARK = "·"

_MARKS = re.compile(rf"([.,'’ {CENTS_MARK}])")
_MOST_DIGITS = 13
_MOST_DECIMALS = 6


@lru_cache(maxsize=20_000)
def is_number(written: str) -> bool:
    """Whether its digits are grouped as an amount's can be.

    >>> [is_number(text) for text in ("1.299,00", "1,29,999", "1 299", "3.8081", "12.03.2024", "1,2,3")]
    [True, True, True, True, False, False]
    """
    pieces = _MARKS.split(written)
    groups = pieces[::2]
    if len(groups) > 1 and len(groups[-1]) != 3:
        decimals = groups.pop()
        if len(decimals) > 3 and (
            len(decimals) > _MOST_DECIMALS or pieces[-2] not in {*".,"} - {*pieces[1:-2]}
        ):
            return False
    if sum(map(len, groups)) > _MOST_DIGITS:
        return False
    return len(groups) == 1 or (len(groups[-1]) == 3 and all(len(group) in (2, 3) for group in groups[1:]))


@lru_cache(maxsize=20_000)
def to_decimal(written: str, three_decimals: str | None = None) -> Decimal:
    """Read an amount. A mark before three digits groups thousands, unless it is in `three_decimals`.

    >>> [str(to_decimal(text)) for text in ("1.299,00", "1,29,999", "1 299,5", "1.299")]
    ['1299.00', '129999', '1299.5', '1299']
    >>> to_decimal("1.299", three_decimals=".")
    Decimal('1.299')
    """
    pieces = _MARKS.split(written)
    if len(pieces) > 1 and (
        _ends_in_decimals(pieces) or (len(pieces) == 3 and pieces[1] in (three_decimals or ""))
    ):
        return Decimal(f"{''.join(pieces[:-1:2])}.{pieces[-1]}")
    return Decimal("".join(pieces[::2]))


def three_decimal_mark(numbers: Iterable[str], signs: Iterable[str | None] = ()) -> str | None:
    """The mark that is decimal even before three digits, by a collection's plain cases or its currency.

    `signs` may hold currencies' codes too.

    >>> three_decimal_mark(["0.750", "1,204.500", "12.500"]), three_decimal_mark(["9,90", "1.299"])
    ('.', None)
    >>> three_decimal_mark(["19,500"], ["DT"]), three_decimal_mark(["19,500"], ["KWD"])
    (',', None)
    """
    marks = cldr()["mark_before_three_decimals"]
    by_currency = {
        mark for code in map(usual_currency, signs) if code in marks for mark in (".", marks[code])
    }
    decimal: Counter[str] = Counter()
    grouping: Counter[str] = Counter()
    for written in numbers:
        pieces = _MARKS.split(written)
        if len(pieces) > 1 and (_ends_in_decimals(pieces) or (len(pieces) == 3 and pieces[1] in by_currency)):
            decimal[pieces[-2]] += len(pieces[-1]) >= 3
            grouping.update(pieces[1:-2:2])
        elif len(pieces) > 3:
            grouping[pieces[1]] += 1
    mark = max(".,", key=lambda mark: decimal[mark] - grouping[mark])
    return mark if decimal[mark] > grouping[mark] else None


def _ends_in_decimals(pieces: list[str]) -> bool:
    if len(pieces[-1]) != 3:
        return True
    if pieces[-2] not in ".,":
        return False
    return pieces[-2] != pieces[1] or pieces[0] == "0"


def currency_code(sign: str | None, *declared: str | None) -> str | None:
    """The ISO 4217 code of a sign. A code that the user or the page declared settles a shared sign.

    >>> currency_code("R$"), currency_code("$"), currency_code("$", "MXN"), currency_code("£", "USD")
    ('BRL', None, 'MXN', 'GBP')
    """
    stated = (code.upper() for code in declared if code and len(code) == 3 and code.isalpha())
    return next((code for code in stated if may_stand_for(sign, code)), None) or usual_currency(sign)
