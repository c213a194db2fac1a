"""A look at an address before it is watched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fiex_pipeline.api.batch import extract_pages
from fiex_pipeline.api.functions import check_variants, log_warning
from fiex_pipeline.fetching.launch import fetch_watches
from fiex_pipeline.fetching.watches import StrPath, default_folder, watches_in
from fiex_pipeline.model.offer import Offer, PageOffers, PageType
from fiex_pipeline.model.source import Variants
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.sources.settings import settings_of
from fiex_pipeline.sources.watches import typed_address
from fiex_plugins.registry import load_packs

_PAGES_OF_A_CRAWL = 5


@dataclass(frozen=True)
class Preview:
    """What an address's first page holds, or the first few pages of a crawl."""

    url: str  # with its secrets masked
    folder: str  # where it would be watched
    page_type: PageType
    offers: tuple[Offer, ...]
    has_more: bool  # pages
    error: str | None  # why there are no offers
    is_crawl: bool = False
    failed: bool = False  # it could not be fetched
    variants: tuple[str, ...] = ()  # all of a product's, also where only the one shown is an offer

    def __str__(self) -> str:
        offers, prices = self.offers, _prices(self.offers)
        if not offers:
            return "a store whose first pages have no offers" if self.has_more else str(self.error)
        if self.is_crawl:
            where = " on its first pages" if self.has_more else ""
            return f"a store with {counted(len(offers), 'offer')}{where}, {prices}"
        if self.page_type == "listing":
            return (
                f"a listing of {counted(len(offers), 'offer')}, {prices}{', and more pages' * self.has_more}"
            )
        found = f"a product, {offers[0].title}, {prices}"
        if all(offer.in_stock is False for offer in offers):
            found += ", sold out"
        if len(self.variants) > 1:
            names = ", ".join(self.variants[:10]) + ", …" * (len(self.variants) > 10)
            found += f", with {len(self.variants)} variants ({names})"
        return found


def preview_watch(
    url: str, *, into: StrPath | None = None, crawl: bool = False, variants: Variants | None = None
) -> Preview:
    """Fetch an address once, with the settings of the folder that would watch it. Nothing is saved."""
    address = typed_address(url)
    folder = Path(into or default_folder(address)).resolve()
    check_variants(variants)
    [watch] = watches_in(folder, [{"url": address} | ({"crawl": "true"} if crawl else {})])
    limit = _PAGES_OF_A_CRAWL if watch.crawl or "sitemap" in watch.url.lower() else 1
    settings, packs = settings_of(folder), load_packs(log_warning)
    with TemporaryDirectory() as scratch:
        [result] = fetch_watches([replace(watch, folder=scratch, max_pages=limit)])
        found = scan([Path(scratch)])
        refs = [replace(ref, settings=settings) for ref in found.pages]

        def read(variants: Variants | None) -> list[PageOffers]:
            outcomes = extract_pages(refs, packs, variants=variants, warn=log_warning)
            return [page for _, page in outcomes if isinstance(page, PageOffers) and page.offers]

        pages = [] if result.code is Ending.NOT_FOUND else read(variants)
        page_type = pages[0].facts.page_type if pages else "none"
        in_full = read("all") if page_type == "product" and len(pages) == 1 else []
    offers = tuple(offer for page in pages for offer in page.offers)
    return Preview(
        watch.url,
        str(folder),
        page_type,
        offers,
        has_more=result.code is Ending.PAGE_LIMIT,
        error=None if offers else result.ending,
        is_crawl=any(visit.is_crawl for visit in found.visits),
        failed=(result.failed or result.code is Ending.NOT_FOUND) and not offers,
        variants=tuple(offer.variant for page in in_full for offer in page.offers if offer.variant),
    )


def _prices(offers: Sequence[Offer]) -> str:
    priced = sorted(
        (offer for offer in offers if offer.price is not None), key=lambda offer: offer.price or 0
    )
    if not priced:
        return "with no price"
    low, high = (
        f"{offer.price:,.2f} {offer.currency or offer.currency_raw or ''}".strip()
        for offer in (priced[0], priced[-1])
    )
    return f"at {low}" if low == high else f"from {low} to {high}"
