"""Offers in JSON."""

from benchmarks.page_sets import collections, extracted, score
from benchmarks.title_sets import BENCH

DATA = BENCH / "data"

FLOORS = {"data: offer_f1": 0.99, "data: worst": 0.9}


def measure() -> dict[str, float]:
    scores = score(collections(DATA), extracted(DATA, "auto"))
    return {"data: offer_f1": scores.offer_f1, "data: worst": scores.worst}
