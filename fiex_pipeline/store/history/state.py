"""What is known of a collection between two visits. It is saved, so a run need only follow the new ones."""

from datetime import datetime
from decimal import Decimal
from typing import Literal, NamedTuple

import msgspec

from fiex_pipeline.store.history.visits import Outcome


class Evidence(NamedTuple):
    """What says which offer an observation is of. "" is unknown."""

    product_id: str
    gtin: str
    link: str  # without its host, which a page may or may not give
    title: str
    host: str
    condition: str


class Observation(NamedTuple):
    evidence: Evidence
    slot: str
    capture: int
    reading: int
    position: int
    own_key: str  # from its own evidence alone
    shown_key: str | None  # that users have known it by
    title: str
    price: Decimal | None
    currency: str | None
    currency_raw: str | None
    in_stock: bool | None
    url: str | None


class Reading(NamedTuple):
    slot: str
    captured_at: datetime
    recipe: str
    scope: str  # the settings that decide which offers are found
    price_kind: str  # the setting `price`
    outcome: Outcome
    has_next: bool
    is_shown: bool  # in price_history
    observations: list[Observation]
    next_url: str | None = None

    @property
    def basis(self) -> str:
        return basis_of(self.price_kind, self.scope)


def basis_of(price_kind: str, scope: str) -> str:
    """Prices that were read on different bases cannot be compared, unless those are known to agree."""
    return f"{price_kind} {scope}"


class Price(msgspec.Struct, array_like=True, gc=False):
    amount: Decimal
    currency: str | None
    currency_raw: str | None
    seen_at: datetime
    recipe: str


class Track(msgspec.Struct, array_like=True, gc=False):
    """One offer, through all its observations."""

    number: int
    evidence: list[Evidence]  # the last few, newest first
    # "unread" is one that the last recipe does not find, which says nothing of the store.
    status: Literal["listed", "missed", "gone", "unread"] = "unread"
    slots: list[str] = []  # where it was when they were last read; if missed, where it was last
    missed_at: datetime = datetime.min
    gone_in: int = -1  # the visit
    is_presumed_gone: bool = False  # while some page was not read
    is_available: bool = True
    prices: dict[str, Price] = {}  # the last on each basis
    rival_prices: list[Decimal] = []  # that it has had at once
    is_split: bool = False  # whether it had several when last seen
    # As last seen:
    title: str = ""
    url: str | None = None
    price: Decimal | None = None
    currency: str | None = None

    @property
    def has_only_a_title(self) -> bool:
        return not any(each.product_id or each.gtin or each.link for each in self.evidence)


class Page(msgspec.Struct, array_like=True, gc=False):
    """A slot, as it was last read."""

    known_in: int  # the visit that first had it
    read_in: int = -1
    unread_since: datetime | None = None
    tracks: list[int] = []  # in the page's order
    recipe: str = ""
    scope: str = ""
    has_next: bool = False
    is_product: bool = False
    is_removed: bool = False
    basis: str = ""


class State(msgspec.Struct):
    visits: int = 0
    tracks_made: int = 0
    recipe: str = ""  # the last in use
    tracks: dict[int, Track] = {}
    pages: dict[str, Page] = {}
    whole_listings: set[str] = set()  # that some visit has read to the last page
    shared: set[tuple[int, str]] = set()  # the fields and values of Evidence that several offers had at once
    unsteady: set[int] = set()  # the fields of Evidence that changed for most offers, when last compared
    page_parameters: set[str] = set()  # that all the links of some page had one value of


class Change(NamedTuple):
    """A row of _fiex.changes, with a track for its key."""

    track: int
    visit: int
    title: str
    old_price: Decimal
    new_price: Decimal
    currency: str | None
    old_captured_at: datetime
    captured_at: datetime
    url: str | None


class Event(NamedTuple):
    """A row of _fiex.events, with a track for its key."""

    track: int
    visit: int
    title: str
    event: str
    captured_at: datetime
    price: Decimal | None
    currency: str | None
    url: str | None
    about_visit: int | None


class Findings(msgspec.Struct):
    """What one visit showed."""

    changes: list[Change] = []
    events: list[Event] = []
    links: list[tuple[Observation, int, bool]] = []  # each with its track, and whether its price is ambiguous
