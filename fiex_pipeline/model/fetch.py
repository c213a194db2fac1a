"""What to fetch, and how each address fared."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from fiex_pipeline.model.visit import Ending

MAX_PAGES = 100
MAX_PAGES_OF_A_STORE = 2000
DELAY = 2.0


@dataclass(frozen=True, slots=True)
class Watch:
    """An address that the user named, with its settings. Those that can hold a secret are never shown."""

    url: str  # with its secrets masked; no other watch of its folder has it
    folder: str
    address: str = field(repr=False)  # as written
    crawl: bool = False  # the whole store
    only: str | None = None  # a regular expression for the addresses that a crawl keeps
    every: timedelta | None = None
    paused: bool = False
    max_pages: int | None = None
    delay: float = DELAY  # seconds between requests to one host
    render: bool = False
    render_hosts: tuple[str, ...] = ()  # from which a rendered page may load scripts, besides its own site
    headers: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    cookies: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    proxy: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Fetched:
    """The outcome of one address."""

    url: str
    file: str  # the WARC file; empty where nothing could be written
    pages: int
    offers: int
    ending: str  # why no further page was fetched
    failed: bool = False
    code: Ending = Ending.LAST_PAGE  # the same, for programs
    unchanged: int = 0  # of the pages

    @property
    def needs_attention(self) -> bool:
        return self.failed or not self.offers or self.code is not Ending.LAST_PAGE

    def __str__(self) -> str:
        unchanged = f" ({self.unchanged:,} unchanged)" if self.unchanged else ""
        return (
            f"{self.url}: pages: {self.pages:,}{unchanged}, offers: {self.offers:,}. Stopped: {self.ending}"
        )
