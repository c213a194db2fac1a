"""A look at an address before it is watched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fiex_pipeline.api.extraction import extract_pages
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

    def __str__(self) -> str:
        offers, prices = self.offers, _prices(self.offers)
        if not offers:
            return (
                f"a store whose first {_PAGES_OF_A_CRAWL} pages have no offers"
                if self.has_more
                else str(self.error)
            )
        if self.is_crawl:
            where = " on its first pages" if self.has_more else ""
            return f"a store with {counted(len(offers), 'offer')}{where}, {prices}"
        if self.page_type == "listing":
            return (
                f"a listing of {counted(len(offers), 'offer')}, {prices}{', and more pages' * self.has_more}"
            )
        names = ", ".join(offer.variant for offer in offers[:10] if offer.variant)
        variants = (
            f" with {len(offers)} variants ({names})" if len(offers) > 1 else f" ({names})" * bool(names)
        )
        is_sold_out = all(offer.in_stock is False for offer in offers)
        return f"a product, {offers[0].title}{variants}, {prices}{', sold out' * is_sold_out}"


def preview_watch(
    url: str, *, into: StrPath | None = None, crawl: bool = False, variants: Variants | None = None
) -> Preview:
    """Fetch an address once, with the settings of the folder that would watch it. Nothing is saved."""
    address = typed_address(url)
    folder = Path(into or default_folder(address)).resolve()
    check_variants(variants)
    [watch] = watches_in(folder, [{"url": address} | ({"crawl": "true"} if crawl else {})])
    settings = settings_of(folder)
    with TemporaryDirectory() as scratch:
        [result] = fetch_watches(
            [replace(watch, folder=scratch, max_pages=_PAGES_OF_A_CRAWL if watch.crawl else 1)]
        )
        found = scan([Path(scratch)])
        refs = [replace(ref, settings=settings) for ref in found.pages]
        outcomes = extract_pages(refs, load_packs(log_warning), variants=variants, warn=log_warning)
        pages = [page for _, page in outcomes if isinstance(page, PageOffers) and page.offers]
    offers = tuple(offer for page in pages for offer in page.offers)
    return Preview(
        watch.url,
        str(folder),
        pages[0].facts.page_type if pages else "none",
        offers,
        result.code is Ending.PAGE_LIMIT,
        None if offers else result.ending,
        any(visit.is_crawl for visit in found.visits),
        result.failed and not offers,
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
