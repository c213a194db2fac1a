"""Runs a fetched page's scripts in Chromium, scrolling and pressing "load more" until no new offer comes."""

import asyncio
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Request, Response, Route, async_playwright
from playwright.sync_api import sync_playwright

from fiex_pipeline.fetching.manners import is_within_site, site_of
from fiex_pipeline.fetching.trail import GONE_STATUSES, Trail
from fiex_pipeline.model.source import PageError, RawPage
from fiex_plugins.errors import FiexError
from fiex_plugins.lexicon import read_lexicon

_QUIET_SECONDS = 0.6  # with no request under way, after which a page is taken to be built
_LONGEST_LOAD_SECONDS = 20
_UNNEEDED = ("image", "media", "font", "ping")
_FLAGS = ("--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync")


class RenderError(Exception):
    pass


class Rendered(NamedTuple):
    html: bytes
    is_whole: bool  # whether the store had no more offers to load
    refused_hosts: list[str]  # from which it was not allowed to load scripts or data


def find_chromium() -> str:
    if installed := shutil.which("chromium") or shutil.which("chromium-browser"):
        return installed
    with sync_playwright() as playwright:
        if Path(own := playwright.chromium.executable_path).exists():
            return own
    raise FiexError("rendering needs Chromium: playwright install chromium")


async def render(fetched: RawPage, trail: Trail, chromium: str, user_agent: str) -> Rendered:
    hosts = [site_of(trail.url), *trail.crawl.render_hosts]
    # Redirects and web sockets pass by the gate, so the browser can resolve no other host's name either.
    rules = ", ".join(["MAP * ~NOTFOUND", *(f"EXCLUDE {host}, EXCLUDE *.{host}" for host in hosts)])
    gate = _Gate(fetched, trail)
    try:
        async with async_playwright() as playwright:
            flags = [*_FLAGS, f"--host-resolver-rules={rules}"]
            browser = await playwright.chromium.launch(executable_path=chromium, args=flags)
            page = await browser.new_page(user_agent=user_agent, service_workers="block")
            await gate.open(page)
            return Rendered(*await _with_all_offers(page, gate, trail), sorted(gate.refused_hosts))
    except Error as error:
        raise RenderError(f"the browser failed ({error.message.splitlines()[0]})") from None


async def _with_all_offers(page: Page, gate: "_Gate", trail: Trail) -> tuple[bytes, bool]:
    words = "|".join(map(re.escape, read_lexicon("paging")["more"]))
    buttons = page.locator("button, [role=button], a:not([href]), a[href^='#'], a[href^='javascript:']")
    more = buttons.filter(has_text=re.compile(words, re.IGNORECASE), visible=True).last
    best, most = b"", -1
    for _ in range(trail.crawl.max_pages):
        await gate.settled()
        html = (await page.content()).encode(errors="replace")
        read = trail.read(RawPage("", html, url=page.url))
        count = 0 if isinstance(read, PageError) else len(read.offers)
        if count <= most:
            return best, not gate.has_failed
        best, most, gate.has_failed = html, count, False
        await asyncio.sleep(trail.crawl.delay)
        await page.evaluate("window.scrollTo(0, document.documentElement.scrollHeight)")
        if await more.count():
            with suppress(Error):  # such as a button that a banner covers
                await more.click(timeout=2000)
    return best, False


class _Gate:
    """Gives the browser the page that Scrapy fetched, and lets it load nothing beyond the site."""

    def __init__(self, fetched: RawPage, trail: Trail) -> None:
        self.refused_hosts: set[str] = set()
        self.has_failed = False  # to get some data, which may have been more offers
        self._fetched, self._trail = fetched, trail
        self._is_served = False
        self._under_way: set[Request] = set()

    async def open(self, page: Page) -> None:
        page.on("request", lambda request: self._under_way.add(request))
        page.on("requestfinished", lambda request: self._under_way.discard(request))
        page.on("requestfailed", self._unanswered)
        page.on("response", self._answered)
        await page.context.route("**/*", self._route)
        await page.goto(self._fetched.url or "", wait_until="domcontentloaded")

    async def settled(self) -> None:
        quiet, tick = 0.0, 0.05
        for _ in range(int(_LONGEST_LOAD_SECONDS / tick)):
            await asyncio.sleep(tick)
            quiet = 0 if self._under_way else quiet + tick
            if quiet >= _QUIET_SECONDS:
                return
        self.has_failed |= any(map(self._is_for_data, self._under_way))

    def _unanswered(self, request: Request) -> None:
        self._under_way.discard(request)
        self.has_failed |= self._is_for_data(request)

    def _answered(self, response: Response) -> None:
        is_refusal = response.status >= 400 and response.status not in GONE_STATUSES
        self.has_failed |= is_refusal and self._is_for_data(response.request)

    def _is_for_data(self, request: Request) -> bool:
        return request.resource_type in ("xhr", "fetch") and self._is_allowed(request.url)

    def _is_allowed(self, url: str) -> bool:
        named = self._trail.crawl.render_hosts
        return is_within_site(url, self._trail.url) or urlsplit(url).hostname in named

    async def _route(self, route: Route) -> None:
        request = route.request
        if not self._is_served:
            self._is_served = True
            charset = f"; charset={self._fetched.charset}" if self._fetched.charset else ""
            await route.fulfill(body=self._fetched.content, content_type=f"text/html{charset}")
        elif request.is_navigation_request():
            await route.fulfill(status=204)  # which leaves the page where it is
        elif request.resource_type in _UNNEEDED:
            await route.abort()
        elif self._is_allowed(request.url):
            await route.continue_()
        else:
            self.refused_hosts.add(urlsplit(request.url).hostname or "")
            await route.abort()
