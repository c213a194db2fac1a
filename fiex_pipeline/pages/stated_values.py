"""Reads the single values that a page's data states: prices, identifiers, stock and condition."""

import html
import re
from datetime import date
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
_EXPONENT_FORM = re.compile(r"[0-9](?:\.[0-9]{1,20})?[eE]\+?[0-9]{1,2}")
_ZERO = re.compile(r"[^0-9]{0,5}0+(?:[.,]0+)?[^0-9]{0,5}")
_COUNT = re.compile(r"\(?([0-9]{1,3}(?:[., ][0-9]{3}){1,2}|[0-9]{1,9})(?:\.0)?\)?")
_CRUMB_SEPARATOR = re.compile(r"\s*(?:>+|»|›|\||(?<=\s)/(?=\s))\s*")
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_LOCAL_DAY = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2(?:20)?([0-9]{2})\b")
_LONGEST_CATEGORY = 300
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
    if _EXPONENT_FORM.fullmatch(written):  # as Java writes a large number
        written = f"{Decimal(written):f}"
    if not _PLAIN_NUMBER.fullmatch(written):
        numbers = _WRITTEN_NUMBER.findall(written)
        if len(numbers) != 1:
            return None
        whole, *decimals = _DECIMALS.split(numbers[0])
        written = ".".join([_NOT_A_LETTER.sub("", whole), *decimals[:1]])
    return written if _PLAIN_NUMBER.fullmatch(written) and Decimal(written) else None


def unambiguous(price: str | None, currency: str | None) -> str | None:
    """Against the standard, some stores group thousands by a point. Only the currency can tell.

    >>> [unambiguous("12.990", currency) for currency in ("CLP", "KWD", "USD", "EUR")]
    ['12990', '12.990', '12.990', None]
    """
    if not price or not _GROUPED_OR_THOUSANDTHS.fullmatch(price):
        return price
    meaning = _meanings("point_before_three_digits").get(currency or "")
    return price.replace(".", "") if meaning == "groups" else None if meaning else price


def groups_by_points(currency: str | None) -> bool:
    """Whether "12.990" can only be thousands in this currency."""
    return _meanings("point_before_three_digits").get(currency or "") == "groups"


def above(amount: str | None, price: str | None) -> str | None:
    return amount if amount and price and Decimal(amount) > Decimal(price) else None


def plain_charge(written: str | None) -> str | None:
    """An amount that may be nothing, as the cost of shipping may.

    >>> plain_charge("0.00 EUR"), plain_charge("4,90"), plain_charge("")
    ('0', '4.90', None)
    """
    return "0" if _ZERO.fullmatch(written or "") else plain_price(written)


def rating_of(written: str | None, best: str | None = None) -> float | None:
    """A rating out of 5. Zero means that there is none, and one above 5 needs its scale.

    >>> rating_of("4,5"), rating_of("92", "100"), rating_of("0"), rating_of("8.4")
    (4.5, 4.6, None, None)
    """
    try:
        rating, scale = (float(text.replace(",", ".")) for text in (written or "", best or "5"))
    except ValueError:
        return None
    return round(5 * rating / scale, 2) if 0 < rating <= scale <= 100 else None


def count_of(written: str | None) -> int | None:
    """
    >>> count_of("1,204"), count_of("0"), count_of("4.5")
    (1204, None, None)
    """
    found = _COUNT.fullmatch(written or "")
    return int(_NOT_A_LETTER.sub("", found[1])) or None if found else None


def category_of(written: str | None) -> tuple[str, ...] | None:
    """A category's crumbs, the widest first. An id or an address is none.

    >>> category_of("Garden &gt; Tools"), category_of("/Kitchen/Pans/"), category_of("469")
    (('Garden', 'Tools'), ('Kitchen', 'Pans'), None)
    """
    if not written or len(written) > _LONGEST_CATEGORY or written.startswith("http"):
        return None
    text = clean_text(written).replace(" < ", " > ")
    crumbs = _CRUMB_SEPARATOR.split(text)
    if text.startswith("/") or (len(crumbs) == 1 and text.count("/") > 1):
        crumbs = text.split("/")
    return tuple(crumb for crumb in crumbs if any(map(str.isalpha, crumb)) and identifier(crumb)) or None


def is_in_force(first: str | None, last: str | None, day: date | None) -> bool:
    """Whether a day lies between two dates. A date that is missing or unreadable sets no limit.

    >>> day = date(2020, 1, 1)
    >>> is_in_force(None, "2020-01-01T10:00Z", day), is_in_force("2021-03-01", "", day)
    (True, False)
    """
    today = (day or date.today()).isoformat()
    return min(_days(first), default=today) <= today <= max(_days(last), default=today)


def _days(written: str | None) -> list[str]:
    """Each day that a date may mean.

    >>> _days("1/31/24"), _days("02.03.2024"), _days("02/03/2024")
    (['2024-01-31'], ['2024-03-02'], ['2024-03-02', '2024-02-03'])
    """
    if not (found := _LOCAL_DAY.match(written or "")):
        return [] if (written or "").startswith("0000") else _DAY.findall((written or "")[:10])
    first, mark, second, year = found.groups()
    orders = [(second, first)] if mark == "." else [(second, first), (first, second)]
    return [f"20{year}-{month:0>2}-{day:0>2}" for month, day in orders if int(month) <= 12]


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
