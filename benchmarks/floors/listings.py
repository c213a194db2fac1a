"""Offers in listings."""

from benchmarks.page_sets import CASES, PAGES, collections, extracted, score, share_in_own_item

FLOORS = {
    "pages, auto: record_f1": 0.998,
    "pages, auto: offer_f1": 0.992,
    "pages, auto: worst": 0.91,
    "pages, text: record_f1": 0.992,
    "pages, text: offer_f1": 0.986,
    "cases, auto: offer_f1": 1.0,
    "cases, text: offer_f1": 1.0,
    "regions": 0.95,
}


def measure() -> dict[str, float]:
    figures = {"regions": share_in_own_item()}
    for root in (PAGES, CASES):
        for method in ("auto", "text"):
            scores = score(collections(root), extracted(root, method))
            figures |= {f"{root.name}, {method}: {name}": value for name, value in scores._asdict().items()}
    return figures
