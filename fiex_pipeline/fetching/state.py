"""What a watch's last visit found, kept in a hidden folder beside its WARC files.

It says when the watch is due, and which pages need not be fetched again. Losing it costs one full visit.
"""

import gzip
import hashlib
import zlib
from datetime import datetime
from pathlib import Path

import msgspec

from fiex_pipeline.model.fetch import Fetched, Watch
from fiex_pipeline.model.offer import PageType
from fiex_pipeline.model.visit import Redirect

FOLDER = ".fiex-watches"


class SeenOffer(msgspec.Struct, frozen=True, array_like=True, gc=False):
    digest: int  # of all that a change of which is news
    link: str | None
    is_priced_here: bool  # so its own page need not be fetched. An advert's must be


class PageSummary(msgspec.Struct, omit_defaults=True):
    """All that a visit needs of a page in order to go on. Secrets are masked."""

    page_type: PageType = "none"
    explanation: str | None = None  # why it has no offers
    offers: tuple[SeenOffer, ...] = ()
    next_url: str | None = None
    guesses: tuple[str, ...] = ()  # at an API's next page, if it names none
    links: tuple[str, ...] = ()  # for a crawl
    is_whole: bool = True  # False for a rendered page that had more to load

    @property
    def digests(self) -> set[int]:
        return {offer.digest for offer in self.offers}


class KnownPage(msgspec.Struct, omit_defaults=True):
    """A page of the last visit, and how to tell that it has not changed."""

    summary: PageSummary
    asked_at: datetime
    redirects: tuple[Redirect, ...] = ()
    validators: dict[str, str] = {}  # the headers of a conditional request
    lastmod: str | None = None  # as the sitemap gave it
    file: str | None = None  # the name of the WARC file that holds it, if it was worth saving


class Sequel(msgspec.Struct, array_like=True):
    """The page that followed a page."""

    url: str
    offers: set[int]  # their digests
    offers_before: int  # how many the page before it had


class LastVisit(msgspec.Struct):
    started_at: datetime
    result: Fetched
    last_success: datetime | None


class FetchState(msgspec.Struct):
    last_visit: LastVisit | None = None
    settings: str = ""  # a digest of those with which the pages were fetched and read
    pages: dict[str, KnownPage] = {}  # by the address asked for
    had_offers: set[str] = set()  # addresses whose offers may still be current
    sequels: dict[str, Sequel] = {}  # by the address of the page before
    sitemaps: set[str] = set()  # that could once be read, and that the store still names
    trusts_lastmod: bool = True


def load_state(watch: Watch) -> FetchState:
    try:
        return msgspec.msgpack.decode(gzip.decompress(_path(watch).read_bytes()), type=FetchState)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError):
        return FetchState()


def last_visit(watch: Watch) -> LastVisit | None:
    return load_state(watch).last_visit


def save_state(watch: Watch, state: FetchState) -> None:
    draft = _path(watch).with_suffix(".tmp")
    draft.write_bytes(gzip.compress(msgspec.msgpack.encode(state), compresslevel=1))
    draft.replace(_path(watch))


def forget_state(watch: Watch) -> None:
    _path(watch).unlink(missing_ok=True)


def _path(watch: Watch) -> Path:
    return Path(watch.folder, FOLDER, hashlib.sha256(watch.url.encode()).hexdigest()[:24])
