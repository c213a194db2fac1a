"""What the fold takes in: visits, their pages as they were read, and the offers on those."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from fiex_pipeline.history.keys import bare_title
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.links import host_and_link

SAVED_BY_HAND = ""  # the watch of the pages that no recorded visit fetched

Place = tuple[int | None, int, int]  # of an observation: its capture, its reading and its position
Sections = dict[str, list[str]]  # the keys of a page's offers, by the name of their section


class PageOutcome(StrEnum):
    LISTING = "listing"
    PRODUCT = "product"
    WITHDRAWN = "withdrawn"  # a product's page, which says that the product is no longer sold
    EMPTY = "empty"  # it says that it has no offers
    NOT_FOUND = "not_found"  # it says that it is gone, or it now leads to something else
    OTHER = "other"  # it has no offers, and does not say why
    BARE = "bare"  # the same, and it lacks the store's menus, as a proxy's error does
    BLOCKED = "blocked"
    FAILED = "failed"  # it could not be fetched or read
    UNCHANGED = "unchanged"
    DELETED = "removed"  # an undated file that was deleted while the others were saved again

    @property
    def has_offers(self) -> bool:
        return self in (PageOutcome.LISTING, PageOutcome.PRODUCT, PageOutcome.WITHDRAWN)

    @property
    def has_none(self) -> bool:
        return self in (PageOutcome.EMPTY, PageOutcome.NOT_FOUND)

    @property
    def is_unexplained(self) -> bool:
        return self in (PageOutcome.OTHER, PageOutcome.BARE)

    @property
    def is_conclusive(self) -> bool:
        return self.has_offers or self.has_none


class Identity(NamedTuple):
    """What says which offer an observation is of. An empty text is unknown."""

    product_id: str
    gtin: str
    link: str  # without its host, which a page may or may not give
    title: str
    host: str  # with its port
    variant: str
    condition: str  # empty for a new product too, since most pages do not say so
    variant_code: str

    @property
    def kind(self) -> tuple[str, str]:
        return self.variant, self.condition


@lru_cache(maxsize=1 << 17)
def identity_of(
    title: str,
    url: str | None = None,
    product_id: str | None = None,
    gtin: str | None = None,
    variant: str | None = None,
    condition: str | None = None,
    variant_code: str | None = None,
) -> Identity:
    host, link = host_and_link(url)
    kind = bare_title(variant or ""), "" if condition in (None, "new") else str(condition)
    return Identity(
        product_id or "", (gtin or "").lstrip("0"), link, bare_title(title), host, *kind, variant_code or ""
    )


class Observation(Struct, frozen=True, omit_defaults=True, gc=False):
    """One offer as read on one page."""

    identity: Identity
    title: str
    price: Decimal | None = None
    list_price: Decimal | None = None
    currency: str | None = None
    currency_raw: str | None = None
    in_stock: bool | None = None
    url: str | None = None
    variant: str | None = None
    is_sure: bool = True  # whether its confidence is high enough to act on
    is_sponsored: bool = False
    price_slot: str | None = None
    section: str | None = None  # names the part of its page that it is in
    position: int = 0
    own_key: str = ""  # the key that its own evidence gives
    offer_key: str = ""  # empty until it is linked. A stored link is never changed


class PageReading(Struct):
    """One page of a visit."""

    key: str  # what it has in common with the same page on other days
    outcome: PageOutcome
    captured_at: datetime
    observations: list[Observation] = []
    next_url: str | None = None
    redirected_to: str | None = None  # the key of the address at which its redirects ended
    price_settings: str = ""  # a hash of the settings that decide which offers and prices are read
    capture: int | None = None  # None if nothing was saved
    reading: int = 0
    baseline: "PageReading | None" = None  # a later reading of the same bytes, to compare the next visit with

    def offer_keys(self) -> list[str]:
        return list(dict.fromkeys(seen.offer_key for seen in self.observations))

    def sections(self) -> Sections:
        found: Sections = {}
        for seen in (each for each in self.observations if each.section):
            found.setdefault(seen.section or "", []).append(seen.offer_key)
        return found

    def places(self) -> list[Place]:
        """Where its observations are stored, and those of its baseline."""
        own = [(self.capture, self.reading, seen.position) for seen in self.observations]
        return own + (self.baseline.places() if self.baseline else [])


class VisitReading(Struct):
    """One pass over a watch."""

    watch: str
    pages: list[PageReading]
    ended_at: datetime
    ending: Ending | None = None  # None if no fetcher recorded the visit
    is_crawl: bool = False
    error: str | None = None

    @property
    def is_one_listing(self) -> bool:
        """Whether its pages are known to follow one another, from the address that the user named."""
        return self.ending is not None and not self.is_crawl
