"""An offer's public fields, and how one value is spelt as text."""

import dataclasses
import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

import msgspec

from fiex_pipeline.model.fields import PUBLIC_FIELDS
from fiex_pipeline.model.offer import Offer

# An offer's spans are shown as `values`, by attribute.
FIELDS = tuple(
    "values" if each.name == "spans" else each.name
    for each in dataclasses.fields(Offer)
    if each.name in (*PUBLIC_FIELDS, "spans", "specs")
)
EXPORTED_FIELDS = (*FIELDS, "store", "captured_at", "offer_key")

_JSON = msgspec.json.Encoder(decimal_format="number")
# JSON allows these raw, but terminals obey some and many readers split lines at others.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FORMULA_START = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def offer_row(offer: Offer, fields: Sequence[str] = FIELDS) -> dict[str, object]:
    """The offer's public fields, in order. Money stays a `Decimal`."""
    row: dict[str, object] = {}
    for name in fields:
        value = getattr(offer, name)
        if isinstance(value, Decimal):
            value = plain_amount(value)
        elif isinstance(value, datetime):
            value = value.isoformat(" ", "seconds")
        row[name] = value
    return row


def plain_amount(amount: Decimal) -> Decimal:
    """The same amount with no exponent, and two decimals unless it needs more.

    >>> [str(plain_amount(Decimal(text))) for text in ("1E+3", "19.9000", "1.275")]
    ['1000.00', '19.90', '1.275']
    """
    whole, _, fraction = f"{amount:f}".partition(".")
    return Decimal(f"{whole}.{fraction.rstrip('0'):0<2}")


def json_text(value: object) -> str:
    """One line of JSON, in which a `Decimal` is an exact number.

    >>> json_text({"title": "Televisão", "price": Decimal("1299.90")})
    '{"title":"Televisão","price":1299.90}'
    """
    text = _JSON.encode(value).decode()
    return text if text.isprintable() else _RAW_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def printable(text: str) -> str:
    """The text without the characters that XML forbids and terminals obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def spreadsheet_text(text: str) -> str:
    """A CSV cell that no spreadsheet will run as a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("TV 4K")
    ("'=1+1", 'TV 4K')
    """
    text = printable(text)
    return f"'{text}" if _FORMULA_START.match(text) else text
