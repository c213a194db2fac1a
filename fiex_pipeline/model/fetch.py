"""What to fetch, and how each address fared."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Crawl:
    """Addresses whose pages go into one folder."""

    urls: tuple[str, ...]
    folder: str
    max_pages: int = 100  # from each address
    delay: float = 2.0  # seconds between requests to one host
    render: bool = False
    render_hosts: tuple[str, ...] = ()  # from which a rendered page may load scripts, besides its own site


@dataclass(frozen=True, slots=True)
class Fetched:
    """The outcome of one address."""

    url: str
    file: str  # the WARC file
    pages: int
    offers: int
    ending: str  # why no further page was fetched
    failed: bool = False

    def __str__(self) -> str:
        return f"{self.url}: pages: {self.pages:,}, offers: {self.offers:,}. Stopped: {self.ending}"
