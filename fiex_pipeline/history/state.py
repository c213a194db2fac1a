"""What is remembered of a collection between two visits, and what the fold returns.

A copy of the state shares its frozen parts, and the lists and sets of each offer. Those are replaced, and
never changed in place.
"""

from collections.abc import Iterable
from copy import copy
from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, TypeVar

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from fiex_pipeline.history.doubts import Doubt
from fiex_pipeline.history.readings import Identity, PageReading, Place, Sections

Part = TypeVar("Part", bound=Struct)

# Each observation's key and series. It has no key if its page was not the one asked for, and no series if its
# price is in doubt.
Links = dict[Place, tuple[str | None, int | None]]

RECENT = timedelta(days=30)  # for `lowest_30_days`


class Outcome(StrEnum):
    """What a visit means for the watch's offers."""

    COMPLETE = "complete"  # an offer that is absent is gone
    PARTIAL = "partial"  # what was seen counts, and nothing on an unread page is gone
    FAILED = "failed"  # nothing was seen
    REMOVED = "removed"  # the store has withdrawn the page, so its offers are gone

    @property
    def is_working(self) -> bool:
        return self in (Outcome.COMPLETE, Outcome.PARTIAL)


class Status(StrEnum):
    """Of an offer."""

    UNSEEN = "unseen"  # it has a key, but no visit so far has shown it
    ADVERTISED = "advertised"  # it has been seen only as an advert
    LISTED = "listed"
    GONE = "gone"

    @property
    def was_listed(self) -> bool:
        return self in (Status.LISTED, Status.GONE)


class ListingEnd(StrEnum):
    """How a listing has been seen to end."""

    UNKNOWN = "unknown"  # no visit has reached its end
    EMPTY_PAGE = "empty_page"  # its pager always links on, until a page has no offers
    LAST_PAGE = "last_page"  # its last page links to no other


class KnownPrice(Struct, frozen=True, omit_defaults=True, gc=False):
    """An offer's last trusted price in one currency."""

    amount: Decimal
    seen_at: datetime
    series: int  # prices of one series can be compared, and joined in a chart
    lowest: Decimal
    currency: str | None = None
    currency_raw: str | None = None
    price_settings: set[str] = set()  # all those that are known to read this amount
    slot: str | None = None
    list_price: Decimal | None = None
    is_sure: bool = True  # whether any reading in its series was
    earlier: list[tuple[Decimal, datetime]] = []  # recent amounts, each with the time that it was last seen


class DoubtedPrice(NamedTuple):
    """An amount that waits to be believed."""

    amount: Decimal
    slot: str | None
    doubt: Doubt


class Sighting(Struct, omit_defaults=True, gc=False):
    """An offer as one watch last showed it. Two watches may disagree, as two branches of a store do."""

    amount: Decimal | None = None
    series: int = 0
    disagrees: bool = False  # whether the amount differs from the offer's known price
    doubted: DoubtedPrice | None = None
    is_available: bool | None = None
    had_no_notice: bool = False  # whether neither it nor the rest of its page had a stock notice
    has_several_prices: bool = False

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.doubted) or (self.had_no_notice and self.is_available is False)

    def believe(self, amount: Decimal, series: int, disagrees: bool = False) -> None:
        self.amount, self.series, self.disagrees, self.doubted = amount, series, disagrees, None


class OfferState(Struct, omit_defaults=True, gc=False):
    identities: list[Identity] = []  # the last few, newest first
    status: Status = Status.UNSEEN
    as_of: datetime | None = None  # when it was last seen, or found to be gone
    title: str = ""
    variant: str | None = None
    url: str | None = None
    sightings: dict[str, Sighting] = {}  # by each watch that lists it
    prices: list[KnownPrice] = []  # the one that was seen last comes first
    namesakes_prices: set[Decimal] = set()  # if it has only a title: those that one page showed under it
    has_price: bool = False  # when it was last seen
    is_available: bool | None = None
    stock_notice: bool | None = None  # whether it has had a notice while in stock. None if it never was

    @property
    def last_price(self) -> KnownPrice | None:
        return self.prices[0] if self.prices else None


class PageState(Struct, frozen=True, omit_defaults=True, gc=False):
    """A page as it was last read."""

    offers: list[str] = []  # their keys, in the page's order
    former_offers: list[str] = []  # those it had before it emptied, or a product's other variants
    sections: Sections = {}  # with its adverts
    is_product: bool = False
    next_url: str | None = None
    is_linked: bool = False  # whether the page before has linked to it
    redirected_to: str | None = None
    price_settings: str = ""
    capture: int | None = None  # the last one with offers
    seen_at: datetime | None = None  # None if it has never been read
    failed_capture: int | None = None  # a later one that failed or was unchanged
    unread_since: datetime | None = None
    is_absent: bool = False  # whether the last visit that worked went without it

    @property
    def size(self) -> int:
        """How many offers it shows, adverts included."""
        return max(len(self.offers), sum(map(len, self.sections.values())))


class Absence(NamedTuple):
    """Of an offer that has left its page, and may be on one that was not read."""

    listing: str
    doubt: Doubt | None = None  # once a visit has read the whole listing


class Carousel(NamedTuple):
    """A page's sections that changed by half at once."""

    newcomers: set[str]
    replaced: set[str]  # the offers that were in their place
    doubt: Doubt
    rotates: bool  # whether some newcomers have been replaced in their turn


class WatchState(Struct, omit_defaults=True):
    pages: dict[str, PageState] = {}
    missing: dict[str, Absence] = {}  # by offer
    ends: dict[str, ListingEnd] = {}  # by listing
    doubts: dict[str, Doubt] = {}  # by page, if it may be a soft 404
    carousels: dict[str, Carousel] = {}  # by page
    unconfirmed: dict[str, PageReading] = {}  # by page, if something on it was not believed
    outcome: Outcome | None = None  # of the last visit
    worked_at: datetime | None = None
    was_uncut: bool = False  # whether some visit has run to its end

    def offers(self) -> set[str]:
        return {key for page in self.pages.values() for key in page.offers}

    def held(self) -> set[str]:
        """Its offers, and those that may still be."""
        return self.offers() | self.missing.keys()

    def forget_offers(self, keys: set[str]) -> None:
        """They were never the listing's, so they are not gone."""
        self.missing = {key: absence for key, absence in self.missing.items() if key not in keys}
        for name, page in self.pages.items() if keys else ():
            self.pages[name] = replace(page, offers=[key for key in page.offers if key not in keys])

    def forget_page(self, key: str) -> None:
        """It was never read, so nothing is known of what lay beyond it."""
        del self.pages[key]
        self.ends = dict.fromkeys(self.ends, ListingEnd.UNKNOWN)


class StoreHabits(Struct, omit_defaults=True):
    """What a collection's pages have shown about the way that the store writes them."""

    shared_values: set[tuple[str, str]] = set()  # the fields and values that several offers had at once
    unsteady_fields: set[str] = set()  # those that change for most offers from one visit to the next
    page_parameters: set[str] = set()  # those that all the links of some page had one value of
    price_slots: set[str] = set()  # those that trusted prices have come from


class State(Struct):
    offers: dict[str, OfferState] = {}  # by key
    watches: dict[str, WatchState] = {}  # by address
    habits: StoreHabits = field(default_factory=StoreHabits)

    def copy(self) -> "State":
        offers = {
            key: replace(offer, sightings={watch: replace(it) for watch, it in offer.sightings.items()})
            for key, offer in self.offers.items()
        }
        return State(offers, {key: _copy(it) for key, it in self.watches.items()}, _copy(self.habits))

    def drop_sightings(self, watch: str, keys: Iterable[str]) -> None:
        for key in self.offers.keys() & keys:
            self.offers[key].sightings.pop(watch, None)

    def knowing_offers_of(self, later: "State") -> "State":
        """With the identities of a later state's offers, so that a replay links a late day to their keys."""
        unseen = {
            key: OfferState(it.identities) for key, it in later.offers.items() if key not in self.offers
        }
        habits = replace(
            self.habits,
            shared_values=later.habits.shared_values,
            page_parameters=later.habits.page_parameters,
        )
        return State(self.offers | unseen, self.watches, habits)


def _copy(part: Part) -> Part:
    """With dicts and sets of its own."""
    return type(part)(*map(copy, astuple(part)))


class OfferEvent(NamedTuple):
    offer_key: str
    event: str  # fell, rose, new, gone, sold_out or back_in_stock
    captured_at: datetime
    muted: bool  # whether no alert may be sent for it
    title: str
    variant: str | None
    old_price: Decimal | None
    new_price: Decimal | None
    currency: str | None
    in_stock: bool | None
    url: str | None
    old_captured_at: datetime | None = None
    lowest_before: Decimal | None = None
    lowest_30_days: Decimal | None = None


class WatchEvent(NamedTuple):
    watch: str
    event: str  # stopped or recovered
    captured_at: datetime
    muted: bool
    cause: str | None


class VisitSummary(NamedTuple):
    watch: str
    captured_at: datetime
    outcome: Outcome
    blocked: bool
    cause: str | None
    pages: int
    offers: int
    offer_key: str | None  # of its offer, if it has just one


class Findings(Struct):
    """What one batch of visits showed."""

    events: list[OfferEvent] = []
    watch_events: list[WatchEvent] = []
    visits: list[VisitSummary] = []
    links: Links = {}
