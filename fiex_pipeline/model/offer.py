"""What the pipeline yields: offers and their labelled values."""

from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from fiex_pipeline.model.reason import Reason
from fiex_plugins.pack import SpecValue

Method = Literal["auto", "text", "thesis"]
PageType = Literal["listing", "product", "none"]
Condition = Literal["new", "used", "refurbished", "open_box", "for_parts"]
Unit = Literal["kg", "l", "piece"]

UNSURE_BELOW = 0.7  # the confidence under which a price is flagged, and left out of comparisons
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


class Private(str):
    """The meaning of a field that the database stores, but that no view or export shows."""


@dataclass(frozen=True, slots=True)
class Offer:
    """One product on sale on one page. What the page does not say is None.

    A field that is annotated with its meaning becomes a column of the database, of the exports and of the
    schema reference. So a new field is one line here, and the step that fills it.
    """

    collection: Annotated[str, "The collection: a folder of one store's pages."]
    page: Annotated[str, "The page's file name."]
    position: Annotated[int, "The offer's place in its page, from 1."]
    title: Annotated[str, "The title as shown."]
    price: Annotated[Decimal | None, "What anyone can pay for one, or the low end of a range."] = None
    list_price: Annotated[Decimal | None, "The former or list price."] = None
    max_price: Annotated[Decimal | None, "The high end of a range."] = None
    currency: Annotated[str | None, "The ISO 4217 code; null where the sign alone cannot tell."] = None
    _: KW_ONLY
    currency_raw: Annotated[str | None, "The currency as written."] = None
    instalments: Annotated[int | None, "The number of instalments."] = None
    instalment_price: Annotated[Decimal | None, "The amount of one instalment."] = None
    in_stock: Annotated[bool | None, "Whether it can be bought; null where the page does not say."] = None
    sponsored: Annotated[bool | None, "Whether it is an advert; null where the page does not say."] = None
    url: Annotated[str | None, "The offer's link."] = None
    image: Annotated[str | None, "The address of the offer's picture."] = None
    pack: Annotated[str, "The pack: a product category."] = "generic"
    confidence: Annotated[float, "The probability that the title and the price are both right."] = 0.0
    spans: tuple[Value, ...] = ()
    specs: dict[str, SpecValue] = field(default_factory=dict)
    details: Annotated[str, Private("The spec list beside the title, and other lines with a value.")] = ""
    extractor: Annotated[str | None, "What found the offer: cards, text, data, product or selectors."] = None
    product_id: Annotated[str | None, "The store's own id or SKU."] = None
    gtin: Annotated[str | None, "The barcode's number, with a right check digit."] = None
    mpn: Annotated[str | None, "The maker's part number."] = None
    condition: Annotated[Condition | None, "'new', 'used', 'refurbished', 'open_box' or 'for_parts'."] = None
    member_price: Annotated[Decimal | None, "The price with a loyalty card, a store card or a coupon."] = None
    unit_price: Annotated[Decimal | None, "The price of one `unit`."] = None
    unit: Annotated[Unit | None, "'kg', 'l' or 'piece'."] = None
    variant: Annotated[str | None, "Which variant of the product it is, such as 'Blue / XL'."] = None
    category: Annotated[tuple[str, ...] | None, "The breadcrumbs, without 'Home' and the product."] = None
    rating: Annotated[float | None, "The customers' rating, out of 5."] = None
    reviews: Annotated[int | None, "The number of reviews."] = None
    seller: Annotated[str | None, "Who sells it, where the page names a seller."] = None
    shipping: Annotated[Decimal | None, "The cost of shipping; 0 is free."] = None
    price_slot: Annotated[str | None, Private("The kind of element that the price came from.")] = None
    variant_code: Annotated[str | None, Private("A code that its product's other variants lack.")] = None
    section: Annotated[str | None, Private("Names the part of a listing's page that it is in.")] = None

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
    reason: Reason | None = None  # why there are no offers
    status: int | None = None  # of the HTTP response, where an archive gives it
    page_url: str | None = None
    next_url: str | None = None
    says_withdrawn: bool = False  # whether it has a notice that its product is no longer sold
    has_menus: bool = False  # whether it has links or a footer, as a store's own pages do
    heading: str = ""  # what the page calls itself
    language: str | None = None  # a BCP 47 tag, as the page declares it
    currency: str | None = None  # as the page's data or metadata declares it
    brands: tuple[str, ...] = ()  # that its filters offer
    category: tuple[str, ...] | None = None  # a listing's breadcrumbs
    unmatched_selectors: tuple[str, ...] = ()  # the fields of `select:` that found nothing here

    @property
    def explanation(self) -> str | None:
        """Why there are no offers, in words that a person can act on."""
        return self.reason.explain(self.status) if self.reason else None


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
