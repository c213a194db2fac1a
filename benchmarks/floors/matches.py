"""Offers matched into products. All these sets but pricerunner were fitted on."""

from statistics import mean

from benchmarks.match_sets import BRAZIL, PUBLIC, count, load
from fiex_pipeline.matching.matcher import group_items

FLOORS = {
    "matches, mean pair F1": 0.795,
    "matches, pricerunner pair F1": 0.64,
    "matches, brazil precision": 0.97,
    "matches, brazil recall": 0.85,
}


def measure() -> dict[str, float]:
    scores = {name: count(load(name), group_items(load(name).items).possible).f1 for name in PUBLIC}
    brazil = count(load(BRAZIL), group_items(load(BRAZIL).items).same)
    return {
        "matches, mean pair F1": mean(scores.values()),
        "matches, pricerunner pair F1": scores["pricerunner"],
        "matches, brazil precision": brazil.precision,
        "matches, brazil recall": brazil.recall,
    }
