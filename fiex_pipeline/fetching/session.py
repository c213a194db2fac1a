"""One watch's requests during one visit: asks for a page unless it is known, reads it, and saves it."""

import asyncio
import hashlib
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import msgspec
from scrapy.http import Response

from fiex_pipeline.api.batch import PackChoice
from fiex_pipeline.fetching.access import Access, NotFetched
from fiex_pipeline.fetching.api_paging import linked_pages
from fiex_pipeline.fetching.archive import SavedContent, WarcWriter
from fiex_pipeline.fetching.downloader import USER_AGENT, Downloader
from fiex_pipeline.fetching.reading import PageReader, check_status
from fiex_pipeline.fetching.site_links import SitemapEntries, read_sitemap
from fiex_pipeline.fetching.state import FetchState, KnownPage, PageSummary
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.source import UNCHANGED, PageError, RawPage
from fiex_pipeline.model.visit import Ending, PageRequest, Redirect
from fiex_pipeline.sources import urls
from fiex_pipeline.sources.archives.base import charset_of, check_whole, kind_of_response
from fiex_pipeline.sources.archives.visits import Began, Requested
from fiex_pipeline.sources.compression import gunzip
from fiex_pipeline.sources.dates import parse_timestamp
from fiex_pipeline.sources.settings import settings_of

if TYPE_CHECKING:
    from fiex_pipeline.fetching.render import Renderer

T = TypeVar("T")

# Many stores change a price and leave its lastmod alone, so it spares a request for this long at most.
LASTMOD_HOLDS_FOR = timedelta(days=7)
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


class Stop(NamedTuple):
    """How a visit ends."""

    ending: Ending
    why: str
    failed: bool = False


@dataclass(frozen=True)
class Services:
    """What all the visits of a fetch share."""

    downloader: Downloader
    renderer: "Renderer"
    packs: PackChoice
    worker: Executor  # one thread that extracts and writes, so that the reactor goes on downloading
    tell: Callable[[str], None]


@dataclass
class FetchResult:
    """What came of asking for an address. It is in the visit only once it has been saved."""

    request: PageRequest
    summary: PageSummary = field(default_factory=PageSummary)
    content: SavedContent | None = None
    known: KnownPage | None = None  # how to tell next time that it has not changed
    sitemap: SitemapEntries | None = None
    may_pass: bool = False  # of its failure


class Session:
    """Addresses come and go with their secrets masked. Raises OSError where the WARC cannot be written."""

    def __init__(self, watch: Watch, services: Services, warc: WarcWriter, before: FetchState) -> None:
        self.watch, self.services, self._warc = watch, services, warc
        self.before, self.after = before, FetchState(trusts_lastmod=before.trusts_lastmod)
        self.started_at = datetime.now(UTC)
        self.is_crawl = watch.crawl
        self.requests = self.pages = self.unchanged = 0
        self.offers: set[int] = set()
        self.refused_hosts: set[str] = set()  # from which a rendered page was not allowed to load

    @cached_property
    def access(self) -> Access:
        return Access(self.watch)

    @cached_property
    def _reader(self) -> PageReader:
        return PageReader(self.services.packs, settings_of(Path(self.watch.folder)))

    @cached_property
    def _known(self) -> dict[str, KnownPage]:
        """The pages of the last visit that were fetched in the same way, and whose files are still there."""
        self.after.settings = self._settings_digest()
        files = {path.name for path in self._warc.path.parent.glob("*.warc.gz")}
        pages = self.before.pages if self.before.settings == self.after.settings else {}
        return {url: page for url, page in pages.items() if not page.file or page.file in files}

    async def begin(self) -> None:
        """Call it again on learning that the visit is a crawl, before any page is saved."""
        await self.in_worker(self._warc.add_note, Began(self.watch.url, self.started_at, self.is_crawl))

    def unchanged_since(self, url: str, lastmod: str | None) -> FetchResult | None:
        """The answer that needs no request. A listing's lastmod seldom follows its products' prices."""
        known = self._known.get(url)
        if not known or not lastmod or known.lastmod != lastmod or known.summary.page_type == "listing":
            return None
        modified = parse_timestamp(lastmod)
        if not modified or not self.after.trusts_lastmod:
            return None
        # A date with no time does not show a second change on that day, in the store's time zone.
        settled = modified if "T" in lastmod else min(modified, self.started_at) + timedelta(days=1.5)
        if known.asked_at < settled or self.started_at - known.asked_at > LASTMOD_HOLDS_FOR:
            return None
        return FetchResult(PageRequest(url, known.redirects, is_unchanged=True), known.summary, known=known)

    async def get(self, url: str, lastmod: str | None = None) -> FetchResult:
        self.requests += 1
        secrets, known = self.access.secrets, self._known.get(url)
        validators = None
        if known and known.validators:
            validators = secrets.reveal(PageRequest(url, known.redirects).final_url), known.validators
        answer = FetchResult(PageRequest(url))
        try:
            response = await self.services.downloader.page(secrets.reveal(url), self.access, validators)
            answer.request = PageRequest(url, self._redirects(response), response.status)
            if response.status == UNCHANGED and known and validators:
                self._read_unchanged(answer, response, known, lastmod)
            else:
                await self._read(answer, response, lastmod)
        except NotFetched as refusal:
            answer.request = replace(answer.request, failure=refusal.ending, error=secrets.hide(str(refusal)))
            answer.may_pass = refusal.may_pass
        is_product = known and known.summary.page_type == answer.summary.page_type == "product"
        if known and is_product and lastmod and lastmod == known.lastmod and "T" in lastmod:
            self.after.trusts_lastmod &= known.summary.offers == answer.summary.offers
        return answer

    async def save(self, answer: FetchResult, with_content: bool = True) -> None:
        request, record = answer.request, Requested(self.watch.url, answer.request)
        if not with_content or request.is_unchanged or answer.sitemap:
            await self.in_worker(self._warc.add_note, record)
        elif answer.content:
            await self.in_worker(self._warc.add_page, record, answer.content)
        else:
            await self.in_worker(self._warc.add_failure, record)
        self.pages += bool(request.is_unchanged or (with_content and answer.content))
        self.unchanged += request.is_unchanged
        self.offers |= answer.summary.digests
        if answer.summary.offers:
            self.after.had_offers.add(request.url)
        if answer.summary.offers and answer.known:
            file = answer.known.file or self._warc.path.name
            self.after.pages[request.url] = msgspec.structs.replace(answer.known, file=file)

    def pass_over(self, answer: FetchResult) -> None:
        """A page with no offers is not saved, and need not be downloaded again while it stays as it is."""
        if answer.known and not answer.summary.offers:
            self.after.pages[answer.request.url] = answer.known

    async def in_worker(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.services.worker, function, *arguments)

    def _read_unchanged(
        self, answer: FetchResult, response: Response, known: KnownPage, lastmod: str | None
    ) -> None:
        answer.request, answer.summary = replace(answer.request, is_unchanged=True), known.summary
        header = dict(self._headers(response)).get("Link", "")
        if following := linked_pages(answer.request.final_url, header).get("next"):  # the list has grown
            answer.summary = msgspec.structs.replace(known.summary, next_url=following)
        answer.known = msgspec.structs.replace(
            known, summary=answer.summary, asked_at=self.started_at, lastmod=lastmod
        )

    async def _read(self, answer: FetchResult, response: Response, lastmod: str | None) -> None:
        secrets, url, status = self.access.secrets, answer.request.final_url, response.status
        fields = self._headers(response)
        headers = {name.lower(): value for name, value in fields}
        content_type = headers.get("content-type", "")
        if status >= 400:
            answer.content = SavedContent(secrets.hide_bytes(response.body), fields)
        check_status(status)
        try:
            check_whole(status, headers.get("content-range", ""))
            body = secrets.hide_bytes(gunzip(response.body))
        except PageError as error:
            raise NotFetched(Ending.ERROR, f"a page could not be read: {error}") from None
        if sitemap := await self.in_worker(read_sitemap, url, body):
            answer.sitemap = sitemap
            return
        if response.body.startswith(b"\x1f\x8b"):  # a packed feed, whose type is that of its packing
            fields, content_type = [field for field in fields if field[0] != "Content-Type"], ""
        kind = kind_of_response(content_type, body)
        if not kind:
            raise NotFetched(Ending.ERROR, f"it is no page, but {content_type or 'of no known type'}")
        page, is_whole = RawPage(url, body, kind, charset_of(content_type), url, status), True
        if self.watch.render and kind == "html":
            page, is_whole = await self._render(page, response)
            # The data that a page's scripts load can change while the page itself does not.
            answer.content, validators = SavedContent(page.content, None), {}
        else:
            answer.content = SavedContent(body, fields)
            validators = {ask: headers[name] for name, ask in _VALIDATORS.items() if name in headers}
        summary = await self.in_worker(self._reader.summarise, page, headers, self.watch.crawl)
        answer.summary, summary.is_whole = summary, is_whole
        if is_whole and (validators or lastmod):
            answer.known = KnownPage(summary, self.started_at, answer.request.redirects, validators, lastmod)

    async def _render(self, page: RawPage, response: Response) -> tuple[RawPage, bool]:
        """The page as built, and whether all its offers loaded. The browser needs it unmasked."""
        # A page that is all script may choose what to show by the fragment.
        fragment = urls.parse(self.watch.address).fragment if self.requests == 1 else ""
        address = f"{response.url}#{fragment}" if fragment else response.url
        as_sent = replace(page, url=address, content=response.body)
        built = await self.services.renderer.render(as_sent, self.access, self._count_offers)
        self.refused_hosts |= built.refused_hosts
        return replace(
            page, content=self.access.secrets.hide_bytes(built.html), charset="utf-8"
        ), built.is_whole

    async def _count_offers(self, page: RawPage) -> int:
        return await self.in_worker(self._reader.count_offers, page)

    def _headers(self, response: Response) -> list[tuple[str, str]]:
        return [
            (name.decode("latin-1"), self.access.secrets.hide_bytes(b", ".join(values)).decode("latin-1"))
            for name, values in response.headers.items()
        ]

    def _redirects(self, response: Response) -> tuple[Redirect, ...]:
        meta = response.request.meta if response.request else {}
        targets = [*meta.get("redirect_urls", ()), response.url][1:]
        statuses = (200 if why == "meta refresh" else why for why in meta.get("redirect_reasons", ()))
        return tuple(
            Redirect(status, self.access.secrets.hide(urls.normalise(target)))
            for status, target in zip(statuses, targets, strict=True)
        )

    def _settings_digest(self) -> str:
        """A page that was fetched or read in another way must be fetched again.

        The settings may hold a password, so the digest is too short to confirm a guess at one.
        """
        access, watch = self.access, self.watch
        ways = (USER_AGENT, self._reader.settings, watch.render, watch.crawl, access.url, access.jar[1:])
        return hashlib.sha256(ascii(ways).encode()).hexdigest()[:5]
