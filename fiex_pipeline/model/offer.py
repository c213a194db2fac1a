"""What the pipeline yields: offers and their labelled values."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Literal, NamedTuple

from fiex_plugins.pack import SpecValue

Method = Literal["auto", "text", "thesis"]
PageType = Literal["listing", "product", "none"]
Condition = Literal["new", "used", "refurbished", "open_box", "for_parts"]
Unit = Literal["kg", "l", "piece"]

UNSURE_BELOW = 0.7  # the confidence under which an offer's price is not acted on
# Where a value was read. What is not of the title is a line of the offer's `details`.
Source = Literal["title", "details", "data", "heading"]


class Value(NamedTuple):
    """One labelled value. `start` and `end` index the offer's title, or its `details`."""

    attribute: str
    text: str
    start: int
    end: int
    confidence: float
    source: Source = "title"


@dataclass(frozen=True, slots=True)
class Offer:
    """One product on sale on one page. What the page does not say is None."""

    collection: str
    page: str
    position: int  # from 1, in the page's order
    title: str
    price: Decimal | None = None
    list_price: Decimal | None = None
    max_price: Decimal | None = None
    currency: str | None = None
    currency_raw: str | None = None
    instalments: int | None = None
    instalment_price: Decimal | None = None
    in_stock: bool | None = None
    sponsored: bool | None = None
    url: str | None = None
    image: str | None = None
    pack: str = "generic"
    confidence: float = 0.0
    spans: tuple[Value, ...] = ()
    specs: dict[str, SpecValue] = field(default_factory=dict)
    product_id: str | None = None  # the store's own id, where the markup gives one
    details: str = ""  # the spec list beside the title, and any other line that gave a value
    extractor: str | None = None
    gtin: str | None = None
    mpn: str | None = None
    condition: Condition | None = None
    member_price: Decimal | None = None  # with a loyalty card, a store card or a coupon
    unit_price: Decimal | None = None  # of one `unit`
    unit: Unit | None = None

    @property
    def values(self) -> dict[str, list[str]]:
        """Each attribute's values, as written."""
        return values_by_attribute(self.spans)


@dataclass(frozen=True, slots=True)
class StoredOffer(Offer):
    """An offer with what only the database knows of it."""

    store: str | None = None
    captured_at: datetime | None = None  # in UTC
    offer_key: str = ""


@dataclass(frozen=True, slots=True)
class PageFacts:
    """What is known of a page besides its offers. Each stage hands it on."""

    page_type: PageType = "listing"
    reason: str | None = None  # why there are no offers, in words that a person can act on
    page_url: str | None = None
    next_url: str | None = None
    heading: str = ""  # what the page calls itself
    language: str | None = None  # a BCP 47 tag, as the page declares it
    currency: str | None = None  # as the page's data or metadata declares it
    brands: tuple[str, ...] = ()  # that its filters offer
    unmatched_selectors: tuple[str, ...] = ()  # the fields of `select:` that found nothing here


@dataclass(frozen=True, slots=True)
class PageOffers:
    """A page's offers, and a count of what was dropped for each reason."""

    page: str
    offers: tuple[Offer, ...] = ()
    dropped: dict[str, int] = field(default_factory=dict)
    facts: PageFacts = PageFacts()


def values_by_attribute(spans: tuple[Value, ...]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for value in spans:
        grouped.setdefault(value.attribute, []).append(value.text)
    return grouped
