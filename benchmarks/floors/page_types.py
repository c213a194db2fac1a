"""Product pages, and pages with no offer."""

from benchmarks.fit_page_types import price_f1
from benchmarks.page_sets import collections, extracted, score, scorer
from benchmarks.title_sets import BENCH

DETAIL, NONE = BENCH / "detail", BENCH / "none"

FLOORS = {
    "detail: offer_f1": 0.95,
    "detail: price_f1": 0.97,
    "none: pages with no offer": 0.97,
}


def measure() -> dict[str, float]:
    rows = extracted(DETAIL, "auto")
    first_prices = {(row["collection"], row["page"]): row["price"] for row in reversed(rows)}
    pairs = [
        (golds[0], first_prices.get((folder.name, page)))
        for folder in collections(DETAIL)
        for page, golds in scorer()["read_gold"](folder).items()
    ]
    with_offers = {(row["collection"], row["page"]) for row in extracted(NONE, "auto")}
    return {
        "detail: offer_f1": score(collections(DETAIL), rows).offer_f1,
        "detail: price_f1": price_f1(pairs),
        "none: pages with no offer": 1 - len(with_offers) / len(list(NONE.glob("*/*.gz"))),
    }
