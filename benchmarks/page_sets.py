"""The listing pages in ../shared/bench, harder copies of them, and their scorer."""

import gzip
import re
import runpy
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.title_sets import BENCH
from fiex_pipeline import extract, find_regions
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse

PAGES, CASES, WEB = BENCH / "pages", BENCH / "cases", BENCH / "web"

Row = dict[str, Any]
Damage = Callable[[bytes], tuple[str, bytes]]  # a page in; a file's extension and content out


class Scores(NamedTuple):
    """Means over collections, and the lowest collection's offer F1."""

    record_f1: float
    offer_f1: float
    worst: float


@cache
def scorer() -> dict[str, Any]:
    return runpy.run_path(str(BENCH / "score_offers.py"))


def collections(root: Path) -> list[Path]:
    return sorted(gold.parent for gold in root.glob("*/gold.jsonl"))


def extracted(root: Path, method: Method) -> list[Row]:
    fields = ("collection", "page", "title", "price", "confidence")
    return [{name: getattr(offer, name) for name in fields} for offer in extract(root, method=method)]


def extracted_from_copies(damage: Damage, scratch: Path) -> list[Row]:
    for page in PAGES.glob("*/*.html.gz"):
        extension, content = damage(gzip.decompress(page.read_bytes()))
        copy = scratch / page.parent.name / f"{page.name}.{extension}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
    return [row | {"page": Path(row["page"]).stem} for row in extracted(scratch, "auto")]


def without_classes(html: bytes) -> tuple[str, bytes]:
    return "html", re.sub(rb"""\sclass\s*=\s*("[^"]*"|'[^']*')""", b"", html)


def as_lines(html: bytes) -> tuple[str, bytes]:
    return "txt", parse(RawPage("", html)).text.encode()


def as_one_run(html: bytes) -> tuple[str, bytes]:
    return "txt", b" ".join(as_lines(html)[1].split())


def score(folders: Iterable[Path], rows: Iterable[Row]) -> Scores:
    found = _grouped(rows, "collection")
    results = [scorer()["score_collection"](folder, found[folder.name]) for folder in folders]
    offer_f1 = [result["offer_f1"] for result in results]
    return Scores(fmean(result["record_f1"] for result in results), fmean(offer_f1), min(offer_f1))


def judged(rows: Iterable[Row], root: Path = PAGES) -> Iterator[tuple[float, bool]]:
    """Each offer's confidence, and whether its title and price are right. Optional ones are left out."""
    for name, its in _grouped(rows, "collection").items():
        golds = scorer()["read_gold"](root / name)
        for page, found in _grouped(its, "page").items():
            pairs = scorer()["pair_up"](golds[page], found)
            for at, row in enumerate(found):
                gold = golds[page][pairs[at]] if at in pairs else None
                if not (gold and gold["optional"]):
                    yield row["confidence"], bool(gold and scorer()["price_is_right"](gold, row["price"]))


def share_in_own_item() -> float:
    """The share of gold offers that `fiex regions` gives an item of their own; a mean over collections."""
    shares = []
    for folder in collections(PAGES):
        regions = defaultdict(list)
        for region in find_regions(folder):
            regions[region.page].append([_squeezed(item) for item in region.items])
        golds = scorer()["read_gold"](folder)
        placed = [
            is_placed
            for page, rows in golds.items()
            for is_placed in _placed([row["title"] for row in rows if not row["optional"]], regions[page])
        ]
        shares.append(fmean(placed))
    return fmean(shares)


def _placed(titles: list[str], regions: list[list[str]]) -> list[bool]:
    """An item is a title's own if it holds no other title, but for those that are part of that one."""
    wanted = [_squeezed(title) for title in titles]
    held = [{title for title in wanted if title in item} for items in regions for item in items]
    return [any(title in its and all(other in title for other in its) for its in held) for title in wanted]


def _squeezed(text: str) -> str:
    return "".join(scorer()["tokens"](text))


def _grouped(rows: Iterable[Row], key: str) -> Mapping[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups
