"""Offers in listings, and whether they can be taken at their word."""

import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.page_sets import (
    CASES,
    PAGES,
    WEB,
    Row,
    as_lines,
    collections,
    extracted,
    extracted_from_copies,
    judged,
    score,
    share_in_own_item,
)

FLOORS = {
    "pages, auto: record_f1": 0.998,
    "pages, auto: offer_f1": 0.992,
    "pages, auto: worst": 0.91,
    "pages, text: record_f1": 0.992,
    "pages, text: offer_f1": 0.986,
    "pages, saved as .txt: offer_f1": 0.985,
    "cases, auto: offer_f1": 1.0,
    "cases, text: offer_f1": 1.0,
    "web, auto: record_f1": 0.995,
    "web, auto: offer_f1": 0.99,
    "web, auto: worst": 0.9,
    "web: confident": 0.8,
    "web: confident and right": 0.99,
    "regions": 0.95,
}


def measure() -> dict[str, float]:
    on_the_web = extracted(WEB, "auto")
    scores = {"web, auto": score(collections(WEB), on_the_web)}
    for root in (PAGES, CASES):
        for method in ("auto", "text"):
            scores[f"{root.name}, {method}"] = score(collections(root), extracted(root, method))
    with tempfile.TemporaryDirectory() as scratch:
        copies = extracted_from_copies(as_lines, Path(scratch))
    scores["pages, saved as .txt"] = score(collections(PAGES), copies)
    figures = {
        f"{way}: {name}": value for way, its in scores.items() for name, value in its._asdict().items()
    }
    return figures | _trust(on_the_web) | {"regions": share_in_own_item()}


def _trust(rows: list[Row]) -> dict[str, float]:
    """The share of offers with a confidence of 0.9 or more, and of those the share that is right."""
    names = {row["collection"] for row in rows}
    each = [list(judged([row for row in rows if row["collection"] == name], WEB)) for name in names]
    confident = fmean(fmean(sure >= 0.9 for sure, _ in offers) for offers in each)
    right = fmean(fmean(sure >= 0.9 and is_right for sure, is_right in offers) for offers in each)
    return {"web: confident": confident, "web: confident and right": right / confident}
