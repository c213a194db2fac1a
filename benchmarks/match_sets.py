"""The sets of offers grouped into products in ../shared/bench/matches, and their scorer."""

import json
import runpy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from benchmarks.title_sets import BENCH
from fiex_pipeline.matching.items import Item
from fiex_pipeline.matching.labelled import labelled
from fiex_plugins.registry import load_packs

PUBLIC = (
    "abt-buy",
    "amazon-google",
    "tv-shops",
    "pricerunner",
    "monitor-alaska",
    "wdc-products",
    "grocery-pl",
)
BRAZIL = "brazil"
FITTED = tuple(name for name in (*PUBLIC, BRAZIL) if name != "pricerunner")  # which is for scoring only


@dataclass(frozen=True)
class MatchSet:
    name: str
    rows: list[dict[str, Any]]
    items: list[Item]
    cross_store_only: bool


class Counts(NamedTuple):
    """Of pairs of offers."""

    wanted: int
    found: int
    right: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.wanted + self.found, 1)


@cache
def load(name: str) -> MatchSet:
    folder = BENCH / "matches" / name
    rows = _scorer()["read"](folder / "dev.jsonl")
    items = [Item(row["title"], row["store"], row["price"], row["currency"]) for row in rows]
    source = json.loads((folder / "source.json").read_bytes())
    return MatchSet(name, rows, labelled(items, load_packs()), source["cross_store_only"])


def count(of: MatchSet, products: Sequence[object], only: Sequence[bool] | None = None) -> Counts:
    """With `only`, a pair counts half for each of its rows that is marked, and the counts are doubled."""
    side = "store" if of.cross_store_only else "id"
    rows = [row | {"side": row[side], "found": found} for row, found in zip(of.rows, products, strict=True)]

    def counted(some: list[dict[str, Any]]) -> list[int]:
        return [
            _scorer()["count_pairs"](some, *keys) for keys in (["product"], ["found"], ["product", "found"])
        ]

    if only is None:
        return Counts(*counted(rows))
    inside, outside = (
        [row for row, mark in zip(rows, only, strict=True) if mark == way] for way in (True, False)
    )
    return Counts(
        *(a + b - c for a, b, c in zip(counted(rows), counted(inside), counted(outside), strict=True))
    )


@cache
def _scorer() -> dict[str, Any]:
    return runpy.run_path(str(BENCH / "score_matches.py"))
