"""Amounts of money: as a page writes them, and as an offer holds them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from fiex_pipeline.model.offer import Unit


class Role(IntEnum):
    PLAIN = 0
    SELLING = 1  # "now"
    CASH = 2
    CARD = 3
    FROM = 4
    FORMER = 5  # "was", which is the price where no lower one is shown
    DOUBTFUL = 6  # next to words such as "delivery" that may be about something else
    UPPER = 7  # a range's upper end
    INSTALMENT = 8
    EXTRA = 9  # a saving, a coupon, postage or a threshold
    QUALIFIED = 10  # by the kilo or before tax: an extra, unless the page's prices are all so


class Amount(NamedTuple):
    number: str  # as written
    sign: str | None
    role: Role
    instalments: int | None
    first_text: int  # the text that it starts in: a text node of a page, or a line of a card
    last_text: int
    start: int  # in its first text, its cue included
    end: int  # in its last text
    flags: int
    slot: str  # the kind of element that holds it
    hints: frozenset[str]
    distance: int  # letters since the amount before, cues aside

    def shifted(self, lines: int) -> "Amount":
        return self._replace(first_text=self.first_text + lines, last_text=self.last_text + lines)


@dataclass(frozen=True, slots=True)
class Prices:
    price: Decimal | None = None
    list_price: Decimal | None = None
    max_price: Decimal | None = None
    sign: str | None = None
    instalments: int | None = None
    instalment_price: Decimal | None = None
    certainty: float = 1.0
    member_price: Decimal | None = None
    unit_price: Decimal | None = None
    unit: Unit | None = None
    currency: str | None = None  # an ISO 4217 code
