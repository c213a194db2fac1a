"""Prices and currencies of the offers whose titles were found."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.page_sets import collections, scorer
from benchmarks.title_sets import BENCH
from fiex_pipeline import extract

FLOORS = {
    "web: price right": 0.99,
    "web: currency right": 0.93,
    "web: currency not wrong": 0.995,
    "pages: price right": 0.998,
    "pages: currency right": 0.92,
    "pages: currency not wrong": 0.999,
}


def measure() -> dict[str, float]:
    shares = defaultdict(list)
    for name in ("web", "pages"):
        for folder in collections(BENCH / name):
            for figure, outcomes in _outcomes(folder).items():
                shares[f"{name}: {figure}"].append(fmean(outcomes))
    return {figure: fmean(its) for figure, its in shares.items()}


def _outcomes(folder: Path) -> dict[str, list[bool]]:
    currency = json.loads((folder / "source.json").read_bytes()).get("currency")
    by_page, outcomes = defaultdict(list), defaultdict(list)
    for offer in extract(folder):
        by_page[offer.page].append({"title": offer.title, "price": offer.price, "currency": offer.currency})
    golds = scorer()["read_gold"](folder)
    for page, offers in by_page.items():
        for at, gold_at in scorer()["pair_up"](golds[page], offers).items():
            offer, gold = offers[at], golds[page][gold_at]
            if gold["optional"]:
                continue
            outcomes["price right"].append(is_right := scorer()["price_is_right"](gold, offer["price"]))
            if is_right and offer["price"] and currency:
                outcomes["currency right"].append(offer["currency"] == currency)
                outcomes["currency not wrong"].append(offer["currency"] in (currency, None))
    return outcomes
