"""How well listings are read: offers, currencies and regions."""

from collections import defaultdict
from statistics import fmean

from fiex_pipeline import find_regions
from training.core.corpus import LISTINGS, Collection, collections, scorer
from training.core.offers import extracted, judged, score

SETS = (*LISTINGS, "cases")


def measure() -> dict[str, float]:
    figures = {}
    for name, method in (*((name, "auto") for name in SETS), ("pages", "text"), ("cases", "text")):
        scores = score(name, method)
        figures[f"{name}, {method}: record F1"] = scores.record_f1
        figures[f"{name}, {method}: offer F1"] = scores.offer_f1
        if name in ("pages", "web") and method == "auto":
            figures[f"{name}, {method}: lowest offer F1"] = scores.worst
    for name in LISTINGS:
        right, not_wrong = zip(*filter(None, map(_currency_shares, collections(name))), strict=True)
        figures |= {f"{name}: currency right": fmean(right), f"{name}: currency not wrong": fmean(not_wrong)}
    return figures | {
        "pages: offers with an item of their own": fmean(map(_share_in_own_item, collections("pages")))
    }


def _currency_shares(collection: Collection) -> tuple[float, float] | None:
    """Of its right, priced offers: those with the store's currency, and those with that or none."""
    wanted = collection.source.get("currency")
    found = [
        row["currency"]
        for row, is_right in judged(collection, extracted(collection))
        if is_right and row["price"]
    ]
    if not wanted or not found:
        return None
    return fmean(one == wanted for one in found), fmean(one in (wanted, None) for one in found)


def _share_in_own_item(collection: Collection) -> float:
    """The share of gold offers that `fiex regions` puts in an item with no other offer."""
    items = defaultdict(list)
    for region in find_regions(collection.folder):
        items[region.page] += map(_squeezed, region.items)
    placed = []
    for page, golds in collection.golds.items():
        titles = [_squeezed(gold["title"]) for gold in golds if not gold["optional"]]
        held = [{title for title in titles if title in item} for item in items[page]]
        placed += [
            any(title in its and all(other in title for other in its) for its in held) for title in titles
        ]
    return fmean(placed)


def _squeezed(text: str) -> str:
    return "".join(scorer()["tokens"](text))
