"""Reads a response as far as a visit needs: whether it is a page, its offers, and where it leads."""

from dataclasses import dataclass
from hashlib import blake2b

from fiex_pipeline.api.batch import PackChoice, extract_part
from fiex_pipeline.fetching import api_paging
from fiex_pipeline.fetching.access import NotFetched
from fiex_pipeline.fetching.site_links import menu_links
from fiex_pipeline.fetching.state import PageSummary, SeenOffer
from fiex_pipeline.model.offer import Offer, PageOffers
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import PageError, RawPage, Settings
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources import urls

GONE_STATUSES = (404, 410)
_REFUSALS = (401, 403, 429, 451)


def check_status(status: int) -> None:
    if status in _REFUSALS:
        raise NotFetched(Ending.BLOCKED, f"the store refused (HTTP {status})", may_pass=status == 429)
    if status in GONE_STATUSES:
        raise NotFetched(Ending.NOT_FOUND, f"the store has no such page (HTTP {status})")
    if status >= 300:
        cause = f"the store answered with an error (HTTP {status})"
        raise NotFetched(Ending.ERROR, cause, may_pass=status >= 500 or status == 408)


@dataclass(frozen=True)
class PageReader:
    packs: PackChoice
    settings: Settings

    def count_offers(self, page: RawPage) -> int:
        read = self._extract(page)
        return 0 if isinstance(read, PageError) else len(read.offers)

    def summarise(self, page: RawPage, headers: dict[str, str], wants_links: bool) -> PageSummary:
        """`headers` have lower-case names. Raises NotFetched for a page that is unreadable or a refusal."""
        read, url = self._extract(page), page.url or ""
        if isinstance(read, PageError):
            raise NotFetched(Ending.ERROR, f"a page could not be read: {read}")
        facts = read.facts
        if facts.reason is Reason.BLOCKED:
            raise NotFetched(Ending.BLOCKED, "the store sent a check for robots, or a notice that it is down")
        # A page of an API that holds a single item reads as a product's page.
        if page.kind == "json" and read.offers and (facts.page_type == "listing" or _is_paged(page, headers)):
            following = api_paging.next_page(url, headers, page.content, facts.next_url)
        elif facts.page_type == "listing":
            linked = api_paging.linked_pages(url, headers.get("link", "")).get("next")
            following = api_paging.NextPage(facts.next_url or linked)
        else:
            following = api_paging.NextPage()
        has_menus = wants_links and page.kind == "html" and facts.page_type != "product"
        return PageSummary(
            facts.page_type,
            facts.explanation,
            tuple(_seen(offer, url) for offer in read.offers),
            urls.normalise(following.url) if following.url else None,
            tuple(map(urls.normalise, following.guesses)),
            menu_links(url, page.content, page.charset) if has_menus else (),
        )

    def _extract(self, page: RawPage) -> PageOffers | PageError:
        return extract_part([page], self.packs, "auto", "", self.settings)[0]


def _is_paged(page: RawPage, headers: dict[str, str]) -> bool:
    return "link" in headers or api_paging.counts_pages(page.url or "")


def _seen(offer: Offer, page_url: str) -> SeenOffer:
    link = urls.resolve(page_url, offer.url)
    # A link's parameters may be new each time.
    news = (offer.title, offer.variant, offer.product_id, urls.parse(link).path, offer.price, offer.in_stock)
    digest = int.from_bytes(blake2b(ascii(news).encode(), digest_size=7).digest())
    return SeenOffer(digest, link, offer.price is not None and not offer.sponsored)
