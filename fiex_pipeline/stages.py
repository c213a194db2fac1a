"""The pipeline's stages, as `fiex extract`, the Python API and the assets all call them.

After `parse_page`, each takes one part of a snapshot and returns one result a page, in order.
"""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import fiex_plugins
from fiex_pipeline.offer import Method, PageOffers
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.pages.source import RawPage, Settings
from fiex_pipeline.pages.text import PageText
from fiex_pipeline.records import blocks, content, offers, thesis
from fiex_pipeline.records.card import PageContent
from fiex_pipeline.records.content import Parsed
from fiex_pipeline.records.record import PageBlocks
from fiex_pipeline.regions.regular import THRESHOLD, Region, RegionText, find_regions, with_text
from fiex_plugins.lexicon import LEXICON_FOLDER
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
    "split_into_parts",
    "stage_fingerprint",
]

T = TypeVar("T")

# Enough pages to tell a template and a store's habits; few enough to hold in memory and to share out.
PAGES_A_PART = 50


def parse_page(raw: RawPage, all_regions: bool = True) -> Parsed:
    """Offers need only the regions that hold prices, which `find_content` can find for itself."""
    page = parse(raw)
    return page, find_regions(page) if all_regions else None


def find_content(pages: Sequence[Parsed], method: Method) -> list[PageContent]:
    if method == "auto":
        return content.by_markup(pages)
    texts = [page for page, _ in pages]
    return content.by_text(texts) if method == "text" else thesis.find_content(texts)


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
    return (thesis.settle if method == "thesis" else offers.settle)(pages, packs, collection, settings)


def describe_regions(raw: RawPage, threshold: float = THRESHOLD) -> list[RegionText]:
    page = parse(raw)
    return [with_text(page, region) for region in find_regions(page, threshold)]


def split_into_parts(pages: Sequence[T]) -> list[Sequence[T]]:
    """Cut a snapshot's pages into even parts.

    >>> [len(part) for part in split_into_parts(range(101))]
    [33, 34, 34]
    """
    count = -(-len(pages) // PAGES_A_PART)
    return [pages[len(pages) * part // count : len(pages) * (part + 1) // count] for part in range(count)]


@cache
def stage_fingerprint() -> str:
    """Changes with the stages' code and with the lexicons."""
    pipeline = Path(__file__).parent
    folders = [pipeline / name for name in ("pages", "regions", "records", "labelling")]
    files = [
        file
        for folder in (*folders, Path(fiex_plugins.__file__).parent)
        for file in sorted(folder.rglob("*"))
        if file.suffix in (".py", ".npz")
    ]
    digest = hashlib.sha256()
    for file in (*files, pipeline / "offer.py", Path(__file__), *sorted(LEXICON_FOLDER.glob("*.yaml"))):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
