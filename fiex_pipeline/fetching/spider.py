"""Follows each address from page to page, and saves what comes."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scrapy import Request, Spider
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from fiex_pipeline.api.extraction import PackChoice
from fiex_pipeline.fetching.archive import Archive
from fiex_pipeline.fetching.render import RenderError, render
from fiex_pipeline.fetching.trail import GONE_STATUSES, Trail
from fiex_pipeline.model.fetch import Crawl, Fetched
from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.sources.archives.base import charset_of, kind_of_response
from fiex_plugins.registry import load_packs


class ListingSpider(Spider):
    name = "fiex"

    def __init__(
        self, crawls: Sequence[tuple[Crawl, Archive]], chromium: str | None, emit: Callable[[object], None]
    ) -> None:
        super().__init__()
        packs = PackChoice(load_packs(lambda _warning: None), None)
        self._trails = [Trail(url, crawl, archive, packs) for crawl, archive in crawls for url in crawl.urls]
        self._chromium, self._emit = chromium, emit

    async def start(self) -> AsyncIterator[Request]:
        for trail in self._trails:
            yield self._request(trail.url, trail)

    def _request(self, url: str, trail: Trail) -> Request:
        meta = {"site": trail.url, "delay": trail.crawl.delay}
        return Request(
            url, self._arrived, meta=meta, errback=self._failed, dont_filter=True, cb_kwargs={"trail": trail}
        )

    async def _arrived(self, response: Response, trail: Trail) -> AsyncIterator[Request]:
        try:
            step = await self._save(response, trail)
        except (RenderError, OSError) as error:
            step = self._give_up(trail, response.url, str(error))
        if isinstance(step, Fetched):
            self._emit(step)
        else:
            yield self._request(step, trail)

    async def _save(self, response: Response, trail: Trail) -> str | Fetched:
        content_type = (response.headers.get("Content-Type") or b"").decode("latin-1")
        kind = kind_of_response(content_type, response.body)
        page = RawPage(
            response.url,
            response.body,
            kind or "html",
            charset_of(content_type),
            response.url,
            response.status,
        )
        refused_hosts: list[str] = []
        if not kind and response.status < 400:
            return self._give_up(
                trail, response.url, f"it is no page, but {content_type or 'of no known type'}"
            )
        if trail.crawl.render and self._chromium and kind == "html" and response.status == 200:
            agent = self.settings["USER_AGENT"]
            html, is_whole, refused_hosts = await render(page, trail, self._chromium, agent)
            page = replace(page, content=html, charset="utf-8")
            trail.archive.add_rendered(response.url, html, is_whole)
        else:
            trail.archive.add_response(response)
        read = trail.read(page)
        offers = 0 if isinstance(read, PageError) else len(read.offers)
        news = counted(offers, "offer") if response.status < 400 else f"HTTP {response.status}"
        self._emit({"progress": f"{response.url}: {news}"})
        step = trail.after(page, read)
        # So that a check fails, also where the page never had offers. A 404 is news, and a bad page is told.
        is_told = response.status in GONE_STATUSES or isinstance(read, PageError)
        if isinstance(step, Fetched) and step.failed and not is_told:
            trail.archive.add_failure(response.url, step.ending)
        if isinstance(step, Fetched) and not step.offers and refused_hosts:
            advice = f"if its scripts lie there, put in fiex.yaml: render_hosts: [{', '.join(refused_hosts)}]"
            return trail.end(f"no offers. The page asked for other hosts; {advice}")
        return step

    def _failed(self, failure: Any) -> None:
        request, error = failure.request, failure.value
        first_url = request.meta.get("redirect_urls", [request.url])[0]
        if isinstance(error, IgnoreRequest):
            cause = "the store's robots.txt disallows it" if "robots.txt" in str(error) else str(error)
        else:
            cause = f"no answer from the store ({str(error).strip() or type(error).__name__})"
        self._emit(self._give_up(request.cb_kwargs["trail"], first_url, cause))

    def _give_up(self, trail: Trail, url: str, cause: str) -> Fetched:
        with suppress(OSError):  # a full disk, which the cause then names
            trail.archive.add_failure(url, cause)
        return trail.end(cause if url == trail.url else f"{url}: {cause}", failed=True)
