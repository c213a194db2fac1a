"""Scrapy's downloader, as coroutines that a visit awaits."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from http.cookiejar import Cookie
from importlib.metadata import version
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.cookies import CookiesMiddleware
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response

from fiex_pipeline.fetching.access import Access, HeadersMiddleware, NotFetched, host_key, no_answer
from fiex_pipeline.fetching.politeness import PaceMiddleware, RobotsMiddleware, SiteMiddleware
from fiex_pipeline.fetching.robots import Robots
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.compression import MAX_FEED_BYTES

USER_AGENT = f"FIEX/{version('fiex')} (price watcher)"
_LARGEST_REDIRECTING_PAGE = 4096  # bytes


class RefreshMiddleware(MetaRefreshMiddleware):
    """Follows a page that only redirects. A whole page may send just the browsers without scripts away."""

    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        is_page = response.status == 200 and not request.meta.get("is_subresource")
        if not is_page or len(response.body) > _LARGEST_REDIRECTING_PAGE:
            return response
        result = super().process_response(request, response)
        return response if result.url == request.url else result


SETTINGS = {
    "USER_AGENT": USER_AGENT,
    "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/json;q=0.9,*/*;q=0.8"},
    "CONCURRENT_REQUESTS": 0,  # no limit: a host that makes us wait must not hold up the others
    "CONCURRENT_REQUESTS_PER_DOMAIN": 6,  # for what a rendered page loads. Pages take turns
    "RETRY_TIMES": 2,
    "RETRY_HTTP_CODES": [408, 429, *range(500, 600)],
    "REDIRECT_MAX_TIMES": 10,
    "METAREFRESH_MAXDELAY": 1,  # a page that waits first is a queue or a check, and not a redirect
    "DOWNLOAD_TIMEOUT": 60,
    "DOWNLOAD_MAXSIZE": MAX_FEED_BYTES,  # a page that is no feed meets its lower limit when it is read
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
    "DOWNLOADER_MIDDLEWARES": {
        SiteMiddleware: 40,
        RobotsMiddleware: 100,
        PaceMiddleware: 560,
        MetaRefreshMiddleware: None,
        RefreshMiddleware: 580,
        HeadersMiddleware: 710,  # after Scrapy's own has set the jar's cookies
    },
    "DOWNLOADER_STATS": False,
    # Both would open a port.
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_ENABLED": False,
    "LOG_LEVEL": "CRITICAL",
}


class Downloader:
    """Its methods that download raise NotFetched."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def page(
        self, url: str, access: Access, validators: tuple[str, Mapping[str, str]] | None = None
    ) -> Response:
        """A host is asked for one page at a time. `validators` are an address and the headers for it."""
        meta = access.meta(url) | ({"validators": validators} if validators else {})
        async with self._turns[host_key(url)]:
            return await self._download(url, meta=meta)

    async def subresource(
        self, url: str, access: Access, method: str, headers: Mapping[str, str], body: bytes | None
    ) -> Response:
        """What a rendered page asks for. The browser keeps its cookies."""
        meta = {**access.meta(url), "is_subresource": True, "dont_merge_cookies": True, "dont_retry": True}
        return await self._download(url, meta=meta, method=method, headers=dict(headers), body=body)

    async def robots(self, url: str, access: Access) -> Robots:
        middleware = self._crawler.get_downloader_middleware(RobotsMiddleware)
        assert middleware
        return await middleware.robots_of(url, access)

    def cookies(self, access: Access) -> list[Cookie]:
        middleware = self._crawler.get_downloader_middleware(CookiesMiddleware)
        assert middleware
        return list(middleware.jars[access.jar])

    async def _download(self, url: str, **options: Any) -> Response:
        try:
            return await self._crawler.engine.download_async(Request(url, **options))
        except NotFetched:
            raise
        except DownloadCancelledError:
            raise NotFetched(Ending.ERROR, f"it is larger than {MAX_FEED_BYTES // 2**20} MB") from None
        except IgnoreRequest as error:
            raise NotFetched(Ending.ERROR, str(error)) from None
        except Exception as error:
            raise NotFetched(Ending.ERROR, no_answer(error), may_pass=True) from None
