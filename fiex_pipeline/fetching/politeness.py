"""Scrapy middlewares that keep a watch within its site, its robots.txt and the pace that the store asks for.

Each request has its watch's `Access` in `meta`. Redirects and retries pass through them again.
"""

import asyncio
import time
from collections import defaultdict
from datetime import UTC, datetime
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from fiex_pipeline.fetching.access import Access, NotFetched, host_key, no_answer
from fiex_pipeline.fetching.robots import Robots
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources import urls
from fiex_pipeline.sources.dates import parse_timestamp

LONGEST_WAIT = 120  # seconds. A store that asks for more is left alone until the next fetch


class SiteMiddleware:
    def process_request(self, request: Request) -> None:
        # The standard has a crawler follow the redirects of robots.txt to any host.
        if request.meta.get("is_robots"):
            return
        access: Access = request.meta["access"]
        is_named = request.meta.get("is_subresource") and access.is_render_host(request.url)
        if not is_named and not access.is_own(request.url):
            raise NotFetched(Ending.ERROR, f"it leads off the site, to {request.url}")


class RobotsMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._robots: dict[tuple[str, str | None], asyncio.Task[Robots]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("is_robots"):
            return
        robots = await self.robots_of(request.url, request.meta["access"])
        if robots.problem:
            raise NotFetched(Ending.ERROR, robots.problem, may_pass=True)
        if not robots.allows(request.url):
            raise NotFetched(Ending.DISALLOWED, "the store's robots.txt disallows it")
        request.meta["crawl_delay"] = robots.crawl_delay

    async def robots_of(self, url: str, access: Access) -> Robots:
        origin = urls.parse(url).origin
        if (origin, access.proxy) not in self._robots:
            self._robots[origin, access.proxy] = asyncio.create_task(self._download(origin, access))
        return await asyncio.shield(self._robots[origin, access.proxy])

    async def _download(self, origin: str, access: Access) -> Robots:
        meta = {**access.meta(origin), "is_robots": True, "dont_merge_cookies": True}
        try:
            response = await self._crawler.engine.download_async(Request(f"{origin}/robots.txt", meta=meta))
        except NotFetched as refusal:
            return Robots.unreadable(str(refusal))
        except IgnoreRequest:  # endless redirects, which count as no file
            return Robots.parse(b"")
        except Exception as error:
            return Robots.unreadable(no_answer(error))
        if _is_busy(response):
            return Robots.unreadable(
                f"the store's robots.txt cannot be read (HTTP {response.status}), so no page is allowed"
            )
        return Robots.parse(response.body if response.status < 300 else b"")


class PaceMiddleware:
    """Holds back each host's requests for the delay, or as long as its Crawl-delay or Retry-After says."""

    def __init__(self) -> None:
        self._last: dict[str, float] = defaultdict(lambda: -float("inf"))
        self._busy_until: dict[str, float] = defaultdict(float)

    async def process_request(self, request: Request) -> None:
        host, own = host_key(request.url), request.meta["access"].watch.delay
        gap = self._gap(request)
        while (wait := max(self._last[host] + gap, self._busy_until[host]) - time.monotonic()) > 0:
            if wait > LONGEST_WAIT + 2 * own:
                advice = f". To wait that long, set delay: {gap:g}" if gap >= wait else ""
                cause = f"the store asked to be left alone for {wait:.0f} seconds{advice}"
                raise NotFetched(Ending.BLOCKED, cause, may_pass=True)
            await asyncio.sleep(wait)
        self._note(request)

    def process_response(self, request: Request, response: Response) -> Response:
        self._note(request)
        if _is_busy(response):
            host, asked = host_key(request.url), _retry_after(response)
            pause = max(asked, min(2 * self._gap(request), LONGEST_WAIT))
            self._busy_until[host] = max(self._busy_until[host], time.monotonic() + pause)
            if asked > LONGEST_WAIT:
                request.meta["dont_retry"] = True
        return response

    def _gap(self, request: Request) -> float:
        """The scripts and data of a rendered page wait for the store's Crawl-delay alone."""
        if request.meta.get("is_robots"):
            return 0
        own = 0 if request.meta.get("is_subresource") else request.meta["access"].watch.delay
        return float(max(own, request.meta["crawl_delay"]))

    def _note(self, request: Request) -> None:
        if not request.meta.get("is_robots"):
            self._last[host_key(request.url)] = time.monotonic()


def _is_busy(response: Response) -> bool:
    return response.status == 429 or response.status >= 500


def _retry_after(response: Response) -> float:
    written = (response.headers.get("Retry-After") or b"").decode(errors="replace").strip()
    if written.isdecimal():
        return float(written)
    when = parse_timestamp(written)
    return (when - datetime.now(UTC)).total_seconds() if when else 0
