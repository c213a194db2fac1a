"""Saved pages: where each was found, and its bytes."""

from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import Literal

from fiex_pipeline.model.visit import Visit
from fiex_plugins.errors import FiexError

PageKind = Literal["html", "text", "json", "feed"]
Variants = Literal["shown", "all"]  # which of a product's variants are offers
UNCHANGED = 304


class PageError(FiexError):
    """One page cannot be read. The message is the cause; whoever catches it names the page."""


@dataclass(frozen=True, slots=True)
class Selectors:
    """The user's CSS selectors, which overrule what FIEX would choose."""

    card: str | None = None
    title: str | None = None
    price: str | None = None
    list_price: str | None = None
    ignore: str | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    """What the `fiex.yaml` files above a page say."""

    store: str | None = None
    currency: str | None = None
    base_url: str | None = None
    pack: str | None = None
    price: Literal["cash", "card"] = "cash"
    select: Selectors | None = None
    keep: Literal["current", "all"] = "current"  # which snapshots keep their stages' results
    variants: Variants = "shown"


@dataclass(frozen=True, slots=True)
class PageRef:
    """A page that a scan found. It holds no content, so any number fit in memory."""

    collection: str
    folder: str  # the collection's identity: its absolute folder without dates, then any archive's host
    snapshot: str  # an ISO date or date and time, or "" for undated pages; later ones sort after
    name: str  # unique within its snapshot
    path: Path
    captured_at: datetime  # in UTC
    stamp: str  # changes when the file does: its size and times
    settings: Settings = Settings()
    url: str | None = None
    entry: int | None = None  # where it lies in an archive, in that format's reader's terms
    kind: PageKind = "html"
    status: int | None = None  # of the HTTP response; UNCHANGED where the crawler kept no new copy
    member: str | None = None  # its file's name inside the ZIP file at `path`
    watch: str | None = None  # that of the visit which fetched it
    requested_url: str | None = None  # the first address of the redirects that led to it, if any did


@dataclass(frozen=True, slots=True)
class RawPage:
    """A page's bytes, with all that is needed to decode them on another machine."""

    name: str
    content: bytes  # may be gzipped
    kind: PageKind = "html"
    charset: str | None = None  # as an HTTP or MIME header gave it
    url: str | None = None
    status: int | None = None  # of the HTTP response, where an archive gives it
    # What was saved with it:
    frames: tuple["RawPage", ...] = ()
    style_sheets: tuple[bytes, ...] = ()
    saved_on: date | None = None  # which tells whether a sale with dates was on


@dataclass(frozen=True, slots=True)
class BadPage:
    """A file or page that was skipped, and why."""

    collection: str
    snapshot: str
    name: str
    path: Path
    cause: str
    has_bad_settings: bool = False  # it is a folder, whose pages wait for its fiex.yaml to be mended


@dataclass(frozen=True, slots=True)
class Scan:
    """What lies under the paths given."""

    pages: tuple[PageRef, ...] = ()  # sorted by collection, snapshot and name
    bad: tuple[BadPage, ...] = ()
    skipped: dict[str, dict[str, int]] = field(default_factory=dict)  # collection -> reason -> count
    visits: tuple[Visit, ...] = ()  # in time order
    folders_with_settings: tuple[Path, ...] = ()  # those with a sound fiex.yaml
