"""Runs a fetched page's scripts in Chromium, scrolling and pressing "load more" until no new offer comes.

The browser has no network of its own. Scrapy downloads all that it asks for, so the watch's site,
robots.txt, proxy and headers apply as they do to any page.
"""

import asyncio
import os
import re
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from fiex_pipeline.fetching.access import Access, NotFetched
from fiex_pipeline.fetching.downloader import USER_AGENT, Downloader
from fiex_pipeline.fetching.reading import GONE_STATUSES
from fiex_pipeline.model.fetch import MAX_PAGES
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources import urls
from fiex_plugins.errors import FiexError
from fiex_plugins.lexicon import read_lexicon

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page, Playwright, Route

BUSY_SECONDS = 30  # for which a page's scripts may keep the browser from answering
_QUIET_SECONDS = 0.6  # with no request under way, after which a page is taken to be built
_LONGEST_LOAD_SECONDS = 20
_PAGES_AT_ONCE = 2
_UNNEEDED = ("image", "media", "font", "ping", "eventsource")
_OWN_HEADERS = ("accept-encoding", "content-length", "host", "transfer-encoding", "user-agent")
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Rendered(NamedTuple):
    html: bytes
    is_whole: bool  # whether the store had no more offers to load
    refused_hosts: set[str]  # from which it was not allowed to load scripts or data


def can_use_sandbox() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return not hasattr(os, "geteuid") or os.geteuid() != 0


class Renderer:
    """One browser for a whole fetch, started at the first page that needs it."""

    def __init__(self, downloader: Downloader) -> None:
        self._downloader = downloader
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting, self._tabs = asyncio.Lock(), asyncio.Semaphore(_PAGES_AT_ONCE)

    async def render(
        self, fetched: RawPage, access: Access, count_offers: Callable[[RawPage], Awaitable[int]]
    ) -> Rendered:
        """Raises NotFetched for this page, and FiexError where no page can be rendered."""
        if not find_spec("playwright"):
            raise FiexError("rendering needs the render extra: pip install 'fiex[render]'")
        from playwright.async_api import Error

        async with self._tabs:
            try:
                context = await (await self._started()).new_context(
                    user_agent=USER_AGENT, service_workers="block"
                )
                try:
                    tab = _Tab(await context.new_page(), fetched, access, self._downloader)
                    return await tab.build(count_offers)
                finally:
                    await asyncio.wait_for(context.close(), BUSY_SECONDS)
            except Error as error:
                cause = f"the browser failed ({error.message.splitlines()[0]})"
            except TimeoutError:
                cause = f"the page's scripts kept the browser busy for {BUSY_SECONDS} seconds"
        raise NotFetched(Ending.ERROR, cause, may_pass=True)

    async def close(self) -> None:
        if self._playwright:
            await self._playwright.stop()

    async def _started(self) -> "Browser":
        from playwright.async_api import Error, async_playwright

        async with self._starting:
            if self._browser and self._browser.is_connected():
                return self._browser
            self._playwright = self._playwright or await async_playwright().start()
            chromium = self._playwright.chromium
            path = shutil.which("chromium") or shutil.which("chromium-browser") or chromium.executable_path
            if not Path(path).exists():
                raise FiexError("rendering needs Chromium: playwright install chromium")
            try:
                self._browser = await chromium.launch(
                    executable_path=path, args=_FLAGS, chromium_sandbox=can_use_sandbox()
                )
            except Error as error:
                if "sandbox" not in error.message.partition("Call log")[0].replace("no-sandbox", "").lower():
                    raise
                raise FiexError(
                    "Chromium cannot start its sandbox here, and FIEX runs no store's scripts without it. "
                    "Install your system's chromium package, or allow unprivileged user namespaces"
                ) from None
            return self._browser


class _Tab:
    """Gives the browser the page that Scrapy fetched, and whatever that page may load."""

    def __init__(self, page: "Page", fetched: RawPage, access: Access, downloader: Downloader) -> None:
        self._page, self._fetched, self._access, self._downloader = page, fetched, access, downloader
        self._refused_hosts: set[str] = set()
        self._has_failed = False  # to get some data, which may have been more offers
        self._is_served = False
        self._under_way: dict[Route, bool] = {}  # and whether each is for data
        self._requests = 0

    async def build(self, count_offers: Callable[[RawPage], Awaitable[int]]) -> Rendered:
        from playwright.async_api import Error

        page, watch = self._page, self._access.watch
        await self._open()
        words = "|".join(map(re.escape, read_lexicon("paging")["more"]))
        buttons = page.locator("button, [role=button], a:not([href]), a[href^='#'], a[href^='javascript:']")
        more = buttons.filter(has_text=re.compile(words, re.IGNORECASE), visible=True).last
        best, most = b"", -1
        for _ in range(watch.max_pages or MAX_PAGES):
            await self._settled()
            html = (await asyncio.wait_for(page.content(), BUSY_SECONDS)).encode(errors="replace")
            count = await count_offers(RawPage("", html, charset="utf-8", url=page.url))
            if count <= most:
                return Rendered(best, not self._has_failed, self._refused_hosts)
            best, most, self._has_failed = html, count, self._has_failed and not count
            await asyncio.sleep(watch.delay)
            async with asyncio.timeout(BUSY_SECONDS):
                await page.evaluate("window.scrollTo(0, document.documentElement.scrollHeight)")
                if await more.count():
                    with suppress(Error):  # such as a button that a banner covers
                        await more.click(timeout=2000)
        return Rendered(best, False, self._refused_hosts)

    async def _open(self) -> None:
        from playwright.async_api import Error

        url, context = self._fetched.url or "", self._page.context
        cookies: list[Any] = [
            # The jar adds ".local" to the name of a host that has no dot.
            {"name": each.name, "value": each.value or "", "path": each.path, "secure": each.secure}
            | {"domain": each.domain.replace("localhost.local", "localhost")}
            for each in self._downloader.cookies(self._access)
        ]
        if self._access.may_send_settings_to(url):
            origin = urls.parse(url).origin
            cookies += (
                {"name": name, "value": text, "url": origin} for name, text in self._access.cookies.items()
            )
        for cookie in cookies:
            with suppress(Error):  # one that no browser would have accepted
                await context.add_cookies([cookie])
        await context.route("**/*", self._route)
        await context.route_web_socket(re.compile(""), lambda socket: socket.close())
        await self._page.goto(url, wait_until="commit")

    async def _settled(self) -> None:
        """Each request may have to wait for the store's Crawl-delay, which is no fault of the page's."""
        robots = await self._downloader.robots(self._fetched.url or "", self._access)
        started = last_busy = time.monotonic()
        earlier = self._requests - len(self._under_way)
        while (now := time.monotonic()) - last_busy < _QUIET_SECONDS:
            if now - started > _LONGEST_LOAD_SECONDS + robots.crawl_delay * min(self._requests - earlier, 50):
                self._has_failed |= any(self._under_way.values())
                return
            requests = self._requests
            await asyncio.sleep(0.05)
            state = await asyncio.wait_for(self._page.evaluate("document.readyState"), BUSY_SECONDS)
            if self._under_way or self._requests > requests or state == "loading":
                last_busy = time.monotonic()

    async def _route(self, route: "Route") -> None:
        from playwright.async_api import Error

        request = route.request
        with suppress(Error):  # the page has been closed meanwhile
            if not self._is_served:
                self._is_served = True
                charset = f"; charset={self._fetched.charset}" if self._fetched.charset else ""
                await route.fulfill(body=self._fetched.content, content_type=f"text/html{charset}")
            elif request.is_navigation_request():
                await route.fulfill(status=204)  # which leaves the page where it is
            elif request.resource_type in _UNNEEDED:
                await route.abort()
            elif self._access.is_own(request.url) or self._access.is_render_host(request.url):
                self._requests += 1
                self._under_way[route] = request.resource_type in ("xhr", "fetch")
                try:
                    await self._download(route)
                finally:
                    del self._under_way[route]
            else:
                self._refused_hosts.add(urls.parse(request.url).host)
                await route.abort()

    async def _download(self, route: "Route") -> None:
        request, is_for_data = route.request, self._under_way[route]
        headers = {name: value for name, value in request.headers.items() if name not in _OWN_HEADERS}
        if cookies := await self._page.context.cookies(request.url):
            headers["cookie"] = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies)
        try:
            response = await self._downloader.subresource(
                request.url, self._access, request.method, headers, request.post_data_buffer
            )
        except NotFetched:
            self._has_failed |= is_for_data
            await route.abort()
            return
        self._has_failed |= is_for_data and response.status >= 400 and response.status not in GONE_STATUSES
        fields = {
            name: (b"\n" if name == "set-cookie" else b", ").join(values).decode("latin-1")
            for written, values in response.headers.items()
            if (name := written.decode("latin-1").lower()) not in _OWN_HEADERS
        }
        await route.fulfill(status=response.status, headers=fields, body=response.body)
