"""Amounts of money: as a page writes them, and as an offer holds them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from fiex_pipeline.model.offer import Unit


class Role(Enum):
    """What an amount is. An `Amount` has the role that the words beside it suggest."""

    PLAIN = auto()
    SELLING = auto()  # "now"
    CASH = auto()
    CARD = auto()
    FROM = auto()
    FORMER = auto()  # "was", which is the price where no lower one is shown
    DOUBTFUL = auto()  # next to words such as "delivery" that may be about something else
    UPPER = auto()  # a range's upper end
    INSTALMENT = auto()
    EXTRA = auto()  # a saving, a coupon's worth, postage, a deposit or a threshold
    QUALIFIED = auto()  # by the kilo or before tax, on a page whose offers have another price too
    MEMBER = auto()  # with a loyalty card, a store card or a coupon
    BULK = auto()  # of a case, or of each when several are bought
    LOWEST = auto()  # "lowest price in 30 days"

    __hash__ = object.__hash__  # Enum's own is written in Python, and roles are looked up very often

    @property
    def is_payable(self) -> bool:
        """Whether the words offer it to anyone, for one piece, today."""
        return self in _PAYABLE

    @property
    def could_be_price(self) -> bool:
        return self in _PAYABLE or self is Role.FORMER

    @property
    def is_aside(self) -> bool:
        """Whether it only accompanies a price, and so is no sign of an offer of its own."""
        return self in _ASIDES

    @property
    def has_terms(self) -> bool:
        """Whether words such as "a month" or "off" make it something other than a price."""
        return self in _WITH_TERMS


_PAYABLE = frozenset({Role.PLAIN, Role.SELLING, Role.CASH, Role.CARD, Role.FROM})
_ASIDES = frozenset({Role.UPPER, Role.EXTRA, Role.QUALIFIED, Role.LOWEST})
_WITH_TERMS = frozenset({Role.INSTALMENT, Role.EXTRA, Role.QUALIFIED, Role.MEMBER, Role.BULK, Role.LOWEST})


class Measure(NamedTuple):
    """What a unit price is for: 100 g is 0.1 of a kg."""

    size: Decimal
    unit: Unit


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
    per: Measure | None = None
    code: str | None = None  # of a currency, written as well as the sign: "$20 CAD"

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
    certainty: float = 1.0  # the probability that `price` is right, even where it is None
    member_price: Decimal | None = None
    unit_price: Decimal | None = None
    unit: Unit | None = None
    currency: str | None = None  # an ISO 4217 code
    card_price: Decimal | None = None  # where `price` is the price for cash
    slot: str | None = None  # the place in the store's template or data that `price` came from
