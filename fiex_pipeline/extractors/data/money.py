"""Amounts as JSON holds them: numbers, plain decimals in strings, and formatted copies."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data.keys import Path, path_hints
from fiex_pipeline.pages.stated_values import clean_text
from fiex_pipeline.prices.currencies import currencies_by_sign
from fiex_pipeline.prices.money import is_number, three_decimal_mark, to_decimal

Amounts = dict[int, Decimal]  # by row

_LARGEST = 10**16
_LONGEST = 40
_PLAIN = re.compile(r"[0-9]{1,16}(?:\.[0-9]{1,20})?")
_EXPONENT_FORM = re.compile(r"[0-9]\.[0-9]{1,20}[eE][-+]?0?[0-9]")
_THREE_DECIMALS = re.compile(r"[0-9]{1,16}\.[0-9]{3}")
# Two points, a decimal comma, or hundreds with no decimals where others would have three.
_SHOWS_GROUPING = re.compile(r"[0-9]+(?:\.[0-9]{3}){2,}|[0-9.]+,[0-9]{1,2}|[1-9][0-9]{2}")
_FORMATTED = re.compile(r"([^0-9]*?) ?([0-9]+(?:(?:[.,]|['’ ](?=[0-9]{3}))[0-9]+)*)(?:[.,]-)? ?(.*)")
_TAG = re.compile(r"<[^<>]*>")


class Formatted(NamedTuple):
    number: str
    sign: str | None
    has_words: bool  # such as "per kg" or "off"


@lru_cache(maxsize=20_000)
def formatted(text: str) -> Formatted | None:
    """
    >>> formatted("2.499E+01").number
    '24.9900'
    >>> formatted("R$ 1.299,90"), formatted("$8.90 per kg").has_words, formatted("2025-01-02")
    (Formatted(number='1.299,90', sign='R$', has_words=False), True, None)
    """
    if _PLAIN.fullmatch(text):
        return Formatted(text, None, False)
    if _EXPONENT_FORM.fullmatch(text):  # as a spreadsheet may write it
        return Formatted(f"{Decimal(text):.4f}", None, False)
    text = clean_text(_TAG.sub("", text))
    found = _FORMATTED.fullmatch(text) if len(text) <= _LONGEST else None
    if not found or not is_number(found[2]) or found[1].endswith("-"):
        return None
    before, after = found[1].split(), found[3].replace("/", " /").split()
    signs = currencies_by_sign()
    beside = (form for word in (*before[-1:], *after[:1]) for form in (word, word.rstrip(".")))
    sign = next((form for form in beside if form in signs), None)
    if not sign and (before or after):
        # An unknown sign, such as a word in another script, is short and stands alone.
        word = "".join(before + after)
        return (
            Formatted(found[2], None, False)
            if len(word) < 6 and word.isalpha() and not word.isascii()
            else None
        )
    is_range = after[:1] in (["-"], ["–"]) or (bool(after) and after[0][0] in "-–")
    return Formatted(found[2], sign, not is_range and len(before + after) > 1)


def amount_in(value: Any, three_decimals: str | None = None) -> Decimal | None:
    """A positive amount. Stores write 0 or -1 for none.

    >>> [str(amount_in(value)) for value in (19.900000000000002, "1.299,00 €", -1, True)]
    ['19.9', '1299.00', 'None', 'None']
    """
    if type(value) is int or type(value) is float:
        return Decimal(repr(round(value, 4))) or None if 0 < value < _LARGEST else None
    found = formatted(value) if type(value) is str and len(value) < 10 * _LONGEST else None
    return to_decimal(found.number, three_decimals) or None if found else None


def amounts_in(cells: Mapping[int, Any], groups_by_points: Callable[[list[str]], bool]) -> Amounts:
    """A column's amounts. `groups_by_points` is asked about numbers such as "12.990" if the column is silent.

    >>> [[*map(str, amounts_in(dict(enumerate(texts)), lambda _: False).values())]
    ...  for texts in (["20.500"], ["20.500", "1.020.500"], ["20.500", "990"], ["20.500 €"])]
    [['20.500'], ['20500', '1020500'], ['20500', '990'], ['20500']]
    """
    texts = {value for value in cells.values() if type(value) is str and len(value) <= _LONGEST}
    found = list(filter(None, map(formatted, texts)))
    mark = three_decimal_mark([one.number for one in found], {one.sign for one in found}) if found else None
    if any(_PLAIN.fullmatch(text) and len(text.partition(".")[2]) not in (0, 3) for text in texts):
        mark = "."
    elif doubtful := list(filter(_THREE_DECIMALS.fullmatch, texts)):
        is_grouped = any(map(_SHOWS_GROUPING.fullmatch, texts)) or groups_by_points(doubtful)
        mark = None if is_grouped else "."
    return {place: amount for place, value in cells.items() if (amount := amount_in(value, mark))}


def may_be_money(path: Path, value: object) -> bool:
    """Whether its keys speak of money, or the value has a currency sign."""
    said = path_hints(path)
    if "price" in said or "money" in said or "cash" in said:
        return type(value) is not bool
    return type(value) is str and len(value) < 20 and has_sign(value)


def has_sign(text: str) -> bool:
    """Letters and digits alone are a code, such as "R12", and no amount in rand."""
    found = None if text.isalnum() and text.isascii() else formatted(text)
    return bool(found and found.sign)
