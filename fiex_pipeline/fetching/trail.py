"""The pages that one address has led to, and whether to go on."""

from pathlib import Path
from urllib.parse import urldefrag

from w3lib.url import canonicalize_url

from fiex_pipeline.api.extraction import PackChoice, extract_part
from fiex_pipeline.fetching.archive import Archive
from fiex_pipeline.fetching.manners import is_within_site
from fiex_pipeline.model.fetch import Crawl, Fetched
from fiex_pipeline.model.offer import PageOffers
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import PageError, RawPage
from fiex_pipeline.sources.settings import settings_of

GONE_STATUSES = (404, 410)
_REFUSALS = (401, 403, 429, 451)


class Trail:
    def __init__(self, url: str, crawl: Crawl, archive: Archive, packs: PackChoice) -> None:
        self.url, self.crawl, self.archive = url, crawl, archive
        self.pages = 0
        self._packs, self._settings = packs, settings_of(Path(crawl.folder))
        self._visited = {canonicalize_url(url)}
        self._offers: set[object] = set()

    def read(self, page: RawPage) -> PageOffers | PageError:
        return extract_part([page], self._packs, "auto", "", self._settings)[0]

    def after(self, page: RawPage, read: PageOffers | PageError) -> str | Fetched:
        """The next address, or how the trail ends."""
        self.pages += 1
        self._visited.add(canonicalize_url(page.url or ""))
        status, is_first = page.status or 200, self.pages == 1
        if status in _REFUSALS:
            return self.end(f"the store refused (HTTP {status})", failed=True)
        if status in GONE_STATUSES and not is_first:
            return self.end("the last page")
        if status >= 400:
            return self.end(f"the store answered with an error (HTTP {status})", failed=True)
        if isinstance(read, PageError):
            return self.end(f"a page could not be read: {read}", failed=True)
        reason, known = read.facts.explanation or "", len(self._offers)
        if read.facts.reason is Reason.BLOCKED:
            return self.end("the store refused: it sent a page that blocks robots", failed=True)
        self._offers.update((offer.title, offer.price) for offer in read.offers)
        if len(self._offers) == known:
            return self.end(f"no offers; {reason}" if is_first else "a page with no new offer")
        return self._next(read)

    def end(self, ending: str, failed: bool = False) -> Fetched:
        return Fetched(self.url, str(self.archive.path), self.pages, len(self._offers), ending, failed)

    def _next(self, read: PageOffers) -> str | Fetched:
        url = read.facts.next_url
        if read.facts.page_type == "product":
            return self.end("a product's page")
        if not url:
            return self.end("the last page")
        if not is_within_site(url, self.url):
            return self.end(f"the next page is off the site: {url}")
        if canonicalize_url(url) in self._visited:
            return self.end("the next page was one already fetched")
        if self.pages >= self.crawl.max_pages:
            return self.end(f"the limit of {self.crawl.max_pages} pages; raise it with --max-pages")
        self._visited.add(canonicalize_url(url))
        return urldefrag(url).url
