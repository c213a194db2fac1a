"""Scrapy middlewares that keep a crawl within its site, and at the pace that the store asks for."""

import asyncio
import time
from collections import defaultdict
from datetime import UTC, datetime
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.robotstxt import RobotParser

from fiex_pipeline.sources.dates import parse_timestamp

LONGEST_WAIT = 120  # seconds. A store that asks for more is left alone until the next fetch


def site_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def is_within_site(url: str, named: str) -> bool:
    """The named host, with or without "www.", and its subdomains, on the same port.

    >>> is_within_site("https://m.shop.example/", "http://www.shop.example/tv")
    True
    >>> [is_within_site(url, "http://shop.example") for url in ("http://myshop.example", "ftp://shop.example")]
    [False, False]
    """
    try:
        parts, site = urlsplit(url), site_of(named)
        ports = {None if port in (80, 443) else port for port in (parts.port, urlsplit(named).port)}
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and len(ports) == 1 and f".{parts.hostname}".endswith(f".{site}")


class WithinSite:
    def process_request(self, request: Request) -> None:
        # Scrapy's own request for robots.txt has no site, so it keeps to the one where it began.
        named = request.meta.get("site") or request.meta.get("redirect_urls", [request.url])[0]
        if not is_within_site(request.url, named):
            raise IgnoreRequest(f"it leads off the site, to {request.url}")


class Robots(RobotsTxtMiddleware):
    """Of several requests that wait for one robots.txt, Scrapy's own gives the rules only to the first."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def robot_parser(self, request: Request) -> RobotParser | None:
        async with self._turns[urlsplit(request.url).netloc]:
            return await super().robot_parser(request)


class Patience:
    """Holds back each host's requests for the delay, or as long as its Crawl-delay or Retry-After says."""

    def __init__(self) -> None:
        self._delays: dict[str, float] = defaultdict(float)
        self._not_before: dict[str, float] = defaultdict(float)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        patience = cls()
        crawler.signals.connect(patience._read_crawl_delay, signals.robots_parsed)
        return patience

    def _read_crawl_delay(self, robotparser: RobotParser, request: Request) -> None:
        host, asked = site_of(request.url), robotparser.crawl_delay("FIEX") or 0
        self._delays[host] = max(self._delays[host], min(asked, LONGEST_WAIT))

    async def process_request(self, request: Request) -> None:
        host = site_of(request.url)
        while (wait := self._not_before[host] - time.monotonic()) > 0:
            if wait > LONGEST_WAIT + self._delays[host]:
                raise IgnoreRequest(f"the store asked to be left alone for {wait / 60:.0f} minutes")
            await asyncio.sleep(wait)
        self._delays[host] = max(self._delays[host], request.meta.get("delay", 0))
        self._hold(host, self._delays[host])

    def process_response(self, request: Request, response: Response) -> Response:
        host = site_of(request.url)
        is_busy = response.status == 429 or response.status >= 500
        asked = _retry_after(response) if is_busy else 0
        self._hold(host, max(asked, self._delays[host] * (2 if is_busy else 1)))
        if asked > LONGEST_WAIT:
            request.meta["dont_retry"] = True
        return response

    def _hold(self, host: str, seconds: float) -> None:
        self._not_before[host] = max(self._not_before[host], time.monotonic() + seconds)


def _retry_after(response: Response) -> float:
    written = (response.headers.get("Retry-After") or b"").decode(errors="replace").strip()
    if written.isdecimal():
        return float(written)
    when = parse_timestamp(written)
    return (when - datetime.now(UTC)).total_seconds() if when else 0
