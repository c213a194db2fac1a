"""The sets of offers grouped into products, and their scorer."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from fiex_pipeline.matching.items import MatchItem
from fiex_pipeline.matching.labelled import labelled
from fiex_plugins.registry import load_packs
from training.core.corpus import BENCH, scorer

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

Row = dict[str, Any]
packs = cache(load_packs)


@dataclass(frozen=True)
class MatchSet:
    name: str
    rows: list[Row]
    items: list[MatchItem]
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
    rows = scorer("score_matches")["read"](folder / "dev.jsonl")
    source = json.loads((folder / "source.json").read_bytes())
    return MatchSet(name, rows, items_of(rows), source["cross_store_only"])


def items_of(rows: Sequence[Row]) -> list[MatchItem]:
    return labelled(
        [MatchItem(row["title"], row["store"], row["price"], row["currency"]) for row in rows], packs()
    )


def count(of: MatchSet, products: Sequence[object]) -> Counts:
    side = "store" if of.cross_store_only else "id"
    rows = [row | {"side": row[side], "found": found} for row, found in zip(of.rows, products, strict=True)]
    count_pairs = scorer("score_matches")["count_pairs"]
    return Counts(*(count_pairs(rows, *keys) for keys in (["product"], ["found"], ["product", "found"])))
