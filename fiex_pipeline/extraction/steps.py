"""The four steps from a page's bytes to its offers, as `extract`, `explain` and the assets all run them.

Each takes the pages of one part of a snapshot, and returns one result a page, in order.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from fiex_pipeline.extraction import blocks, offers
from fiex_pipeline.extractors import choice
from fiex_pipeline.extractors.details.cards import with_details
from fiex_pipeline.extractors.withdrawal import says_withdrawn
from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.offer import Method, PageOffers
from fiex_pipeline.model.page import CHROME, LINK, PageText
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.region import Parsed, Region, RegionText
from fiex_pipeline.model.source import RawPage, Selectors, Settings
from fiex_pipeline.pages.paging import find_next_url
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.regions import THRESHOLD
from fiex_pipeline.regions.regular import find_regions, with_text
from fiex_pipeline.thesis import offers as thesis
from fiex_plugins.pack import Pack

__all__ = ["PageBlocks", "PageContent", "PageText", "Parsed", "Region", "RegionText"]


@dataclass(frozen=True)
class StepOptions:
    collection: str
    method: Method
    settings: Settings
    packs: Mapping[str, Pack]
    pack: str | None  # the key of the one that the user asked for
    next_urls: bool = True
    all_regions: bool = False  # offers need only the regions that hold prices


class Step(NamedTuple):
    reads: Any  # the type of a page's input, by which a stored one is decoded
    run: Callable[[Sequence[Any], StepOptions], list[Any]]
    pools_evidence: bool = True  # whether a page's result depends on the other pages of its part


def _parse(pages: Sequence[RawPage], options: StepOptions) -> list[Parsed]:
    return [parse_page(page, options.all_regions) for page in pages]


def _find_content(pages: Sequence[Parsed], options: StepOptions) -> list[PageContent]:
    return find_content(pages, options.method, options.settings.select, options.next_urls)


def _make_blocks(pages: Sequence[PageContent], options: StepOptions) -> list[PageBlocks]:
    return make_blocks(pages, options.packs, options.method, options.pack)


def _label(pages: Sequence[PageBlocks], options: StepOptions) -> list[PageOffers]:
    return label_records(pages, options.packs, options.method, options.collection, options.settings)


PARSE = Step(RawPage, _parse, pools_evidence=False)
FIND_CONTENT = Step(Parsed, _find_content)
MAKE_BLOCKS = Step(PageContent, _make_blocks)
LABEL = Step(PageBlocks, _label)


def offers_of(pages: Sequence[Parsed], options: StepOptions) -> list[PageOffers]:
    """The steps after parsing, with nothing stored between them."""
    return LABEL.run(blocks_of(pages, options), options)


def blocks_of(pages: Sequence[Parsed], options: StepOptions) -> list[PageBlocks]:
    return MAKE_BLOCKS.run(FIND_CONTENT.run(pages, options), options)


def parse_page(raw: RawPage, all_regions: bool = True) -> Parsed:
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
        has_menus=any(node.flags & (LINK | CHROME) for node in page.text_nodes),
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
