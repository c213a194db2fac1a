"""The pipeline's stages, as `fiex extract`, the Python API and the assets all call them.

After `parse_page`, each takes one part of a snapshot and returns one result a page, in order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from fiex_pipeline.extractors import choice
from fiex_pipeline.extractors.details.cards import with_details
from fiex_pipeline.extractors.withdrawal import says_withdrawn
from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.offer import Method, PageOffers
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.region import Parsed, Region, RegionText
from fiex_pipeline.model.source import RawPage, Selectors, Settings
from fiex_pipeline.pages.paging import find_next_url
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.regions.regular import THRESHOLD, find_regions, with_text
from fiex_pipeline.stages import blocks, offers
from fiex_pipeline.thesis import offers as thesis
from fiex_plugins.pack import Pack

__all__ = [
    "PageBlocks",
    "PageContent",
    "PageText",
    "Parsed",
    "Region",
    "RegionText",
    "describe_regions",
    "find_content",
    "label_records",
    "make_blocks",
    "parse_page",
]


def parse_page(raw: RawPage, all_regions: bool = True) -> Parsed:
    """Offers need only the regions that hold prices, which `find_content` can find for itself."""
    page = parse(raw)
    return page, find_regions(page) if all_regions else None


def find_content(
    pages: Sequence[Parsed], method: Method, select: Selectors | None = None, next_urls: bool = True
) -> list[PageContent]:
    """The thesis's method is a baseline, which no selector changes."""
    find = partial(choice.find_content, text_only=method == "text", screen=not select)
    if method == "thesis":
        contents = thesis.find_content([page for page, _ in pages])
    elif select:
        from fiex_pipeline.extractors.selectors.overrule import find_selected

        contents = find_selected(pages, select, find)
    else:
        contents = find(pages)
    if method == "auto":
        contents = [with_details(content, page) for content, (page, _) in zip(contents, pages, strict=True)]
    return [_with_facts(it, page, next_urls) for it, (page, _) in zip(contents, pages, strict=True)]


def _with_facts(content: PageContent, page: PageText, next_urls: bool) -> PageContent:
    facts = replace(
        content.facts,
        page_url=page.url,
        status=page.status,
        next_url=find_next_url(page) if next_urls else None,
        says_withdrawn=says_withdrawn(page, content),
    )
    return replace(content, facts=facts)


def make_blocks(
    contents: Sequence[PageContent], packs: Mapping[str, Pack], method: Method, pack: str | None
) -> list[PageBlocks]:
    return (thesis.make_blocks if method == "thesis" else blocks.make_blocks)(contents, packs, pack)


def label_records(
    pages: Sequence[PageBlocks],
    packs: Mapping[str, Pack],
    method: Method,
    collection: str,
    settings: Settings,
) -> list[PageOffers]:
    return (thesis.build_offers if method == "thesis" else offers.build_offers)(
        pages, packs, collection, settings
    )


def describe_regions(raw: RawPage, threshold: float = THRESHOLD) -> list[RegionText]:
    page = parse(raw)
    return [with_text(page, region) for region in find_regions(page, threshold)]
