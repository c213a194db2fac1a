"""A visit: one pass over a watched address, as the fetcher recorded it in the WARC file."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path


class Ending(StrEnum):
    """Why the fetcher asked for no further page."""

    LAST_PAGE = "last_page"  # every page was read, and none links to another
    # The first page was read, and some others were not.
    PAGE_LIMIT = "page_limit"  # `max_pages`
    BROKEN_LINK = "broken_link"  # a linked page failed, was a 404, was empty or lies off the site
    STILL_LOADING = "still_loading"  # a rendered page had more offers that did not load
    INTERRUPTED = "interrupted"  # the fetch was killed, perhaps before its first page
    # The first page was not read.
    NOT_FOUND = "not_found"  # 404 or 410
    BLOCKED = "blocked"  # 401, 403, 429, 451, or a page that turns robots away
    DISALLOWED = "disallowed"  # by robots.txt
    ERROR = "error"  # any other status, no answer, no readable robots.txt, a redirect off the site, no page


@dataclass(frozen=True, slots=True)
class Redirect:
    status: int
    to: str


@dataclass(frozen=True, slots=True)
class PageRequest:
    """An address that a visit asked for, and what came of it. Secrets in addresses are masked."""

    url: str
    redirects: tuple[Redirect, ...] = ()
    status: int | None = None  # of the last response; None where none came, or none was asked for
    failure: Ending | None = None  # NOT_FOUND, BLOCKED, DISALLOWED or ERROR
    error: str | None = None  # the failure, in words for the user
    # By a 304 or a sitemap's lastmod. No page was saved: the watch's last one from `final_url` still holds.
    is_unchanged: bool = False
    page: str | None = None  # the name of its PageRef, in the visit's collection and snapshot

    @property
    def final_url(self) -> str:
        return self.redirects[-1].to if self.redirects else self.url


@dataclass(frozen=True, slots=True)
class Visit:
    """Its requests are in order. Sitemaps, menus and guesses that led to no offers are not among them."""

    watch: str  # the address that the user named, with its host and port, and with secrets masked
    started_at: datetime  # in UTC
    requests: tuple[PageRequest, ...] = ()
    ending: Ending = Ending.INTERRUPTED
    error: str | None = None  # why it was not read to its end, in words for the user
    is_crawl: bool = False  # of a whole store or a sitemap, where one offer may well be on several pages
    # The scan fills these in.
    collection: str = ""
    snapshot: str = ""  # that of its pages. A visit that saved none may name one that has no pages
    path: Path | None = None  # the WARC file
