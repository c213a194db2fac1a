"""Scrapy middlewares that keep a crawl within its site, and at the pace that the store asks for."""

import asyncio
import time
from collections import defaultdict
from datetime import UTC, datetime
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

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


class Patience:
    """Holds back each host's requests for its delay, and for as long as its Retry-After says."""

    def __init__(self) -> None:
        self._delays: dict[str, float] = defaultdict(float)
        self._not_before: dict[str, float] = defaultdict(float)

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
