"""Reads the single values that a page's data states: prices, identifiers, stock and condition."""

import html
import re
from decimal import Decimal
from functools import cache
from typing import cast

from fiex_pipeline.model.offer import Condition
from fiex_pipeline.model.page import tidy
from fiex_plugins.lexicon import read_lexicon

_PLAIN_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?")
_WRITTEN_NUMBER = re.compile(r"[0-9]+(?:(?:[.,]|['’ ](?=[0-9]{3}))[0-9]+)*")
_DECIMALS = re.compile(r"[.,]([0-9]{1,2}|[0-9]{4,})$")
_GROUPED_OR_THOUSANDTHS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_NOT_A_LETTER = re.compile(r"[^a-z0-9]")
_PLACEHOLDERS = frozenset({"null", "none", "undefined", "n/a", "-", "0"})


def clean_text(text: str) -> str:
    """
    >>> clean_text(" Salt &amp;amp;  pepper")
    'Salt & pepper'
    """
    if "&" in text:
        text = html.unescape(html.unescape(text))
    # JSON can spell half a surrogate pair, which no encoder takes.
    return tidy(text.encode(errors="replace").decode())


def identifier(text: str | None) -> str | None:
    return None if not text or text.lower() in _PLACEHOLDERS else text


def plain_price(written: str | None) -> str | None:
    """A price as a plain decimal. The standard asks for one, but stores also give what they display.

    >>> [plain_price(text) for text in ("1299.90", "R$ 1.299,90", "1,299", "$1.299", "0.00", "5 - 9")]
    ['1299.90', '1299.90', '1299', '1299', None, None]
    """
    if not written or written.startswith("-"):
        return None
    if not _PLAIN_NUMBER.fullmatch(written):
        numbers = _WRITTEN_NUMBER.findall(written)
        if len(numbers) != 1:
            return None
        whole, *decimals = _DECIMALS.split(numbers[0])
        written = ".".join([_NOT_A_LETTER.sub("", whole), *decimals[:1]])
    return written if _PLAIN_NUMBER.fullmatch(written) and Decimal(written) else None


def unambiguous(price: str | None, currency: str | None) -> str | None:
    """Against the standard, some stores group thousands by a point. Only the currency can tell.

    >>> [unambiguous("12.990", currency) for currency in ("CLP", "KWD", "EUR")]
    ['12990', '12.990', None]
    """
    if not price or not _GROUPED_OR_THOUSANDTHS.fullmatch(price):
        return price
    meaning = _meanings("point_before_three_digits").get(currency or "")
    return price.replace(".", "") if meaning == "groups" else price if meaning else None


def currency_of(written: str | None) -> str | None:
    is_code = written and len(written) == 3 and written.isascii() and written.isalpha()
    return written.upper() if written and is_code else None


def term(written: str | None) -> str:
    """A vocabulary's term without its address or prefix.

    >>> term("https://schema.org/InStock"), term("schema:Product"), term("in stock")
    ('instock', 'product', 'instock')
    """
    name = (written or "").rstrip("/ ").rpartition("/")[2].rpartition(":")[2].rpartition("#")[2]
    return _NOT_A_LETTER.sub("", name.lower())


def is_in_stock(availability: str | None) -> bool | None:
    """
    >>> is_in_stock("https://schema.org/SoldOut")
    False
    """
    meaning = _meanings("availability").get(term(availability))
    return None if meaning is None else meaning == "in_stock"


def condition_of(written: str | None) -> Condition | None:
    return cast(Condition | None, _meanings("condition").get(term(written)))


@cache
def _meanings(section: str) -> dict[str, str]:
    return {word: meaning for meaning, words in read_lexicon("schema_org")[section].items() for word in words}
