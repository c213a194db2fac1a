"""Fits a product page's title and price, and the page's type. Prints the figures of held-out stores.

python -m benchmarks.fit_page_types [--errors]
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks import page_copies
from benchmarks.fitting import Choice, Table, fit, folds, save, using, yes_or_no
from benchmarks.page_sets import collections, scorer
from benchmarks.page_type_priors import PRIORS
from benchmarks.title_sets import BENCH
from fiex_pipeline.extractors.choice import EXTRACTORS, ask_extractors, listed_offers
from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.page_types.listing import IS_LISTING, listing_features
from fiex_pipeline.extractors.product.amounts import BLOCK_REACH
from fiex_pipeline.extractors.product.evidence import IS_PRODUCT, product_features
from fiex_pipeline.extractors.product.prices import PRICE
from fiex_pipeline.extractors.product.reading import Reading, read_products
from fiex_pipeline.extractors.product.titles import TITLE
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.scoring import Features
from fiex_pipeline.sources.load import load
from fiex_pipeline.sources.scan import scan

TYPES = {
    "detail": "product",
    "none": "none",
    "pages": "listing",
    "web": "listing",
    "data": "listing",
    "cases": "listing",
}
MODELS = {"title": TITLE, "price": PRICE, "product": IS_PRODUCT, "listing": IS_LISTING}
PENALTIES = {"title": 2.0, "price": 2.0, "product": 2.0, "listing": 4.0}
DATA = "bench's detail, none, pages, web, data and cases, with the harder copies of benchmarks/page_copies.py"
LISTING_IMPORTANCE = 2.0  # a listing that is taken for something else loses all its offers
REAL, EMPTIED, UNPRICED = "real", "no offers", "no price"


class Example(NamedTuple):
    source: str  # the set
    store: str
    name: str  # its collection's
    copy: str
    view: PageView
    proposals: Proposals  # of all but the product extractor
    gold: dict[str, Any]  # a product page's offer


class Outcome(NamedTuple):
    example: Example
    page_type: str
    title: str = ""
    price: float | None = None
    confidence: float = 0.0


def examples() -> Iterator[Example]:
    for source in TYPES:
        for folder in collections(BENCH / source):
            pages = [parse(load(ref)) for ref in scan([folder]).pages]
            real = list(_examples(source, folder, REAL, pages))
            yield from real
            for copy, page in _copies(source, real[0]):
                yield from _examples(source, folder, copy, [page])


def _examples(source: str, folder: Path, copy: str, pages: Sequence[PageText]) -> Iterator[Example]:
    views = list(map(PageView, pages))
    golds = scorer()["read_gold"](folder) if source == "detail" else defaultdict(lambda: [{}])
    others = [one for one in EXTRACTORS if one.name != "product"]
    about = folder / "source.json"
    named = json.loads(about.read_bytes()).get("store") if about.exists() else None
    store = (named or folder.name).lower().removeprefix("www.").split(".")[0]
    for view, proposals in zip(views, ask_extractors(views, others), strict=True):
        gold = golds[view.page.name][0] | ({"prices": []} if copy == UNPRICED else {})
        yield Example(source, store, folder.name, copy, view, proposals, gold)


def _copies(source: str, example: Example) -> Iterator[tuple[str, PageText]]:
    page = example.view.page
    if source == "detail":
        yield "no metadata", page_copies.without_metadata(page)
        yield "bare", page_copies.bare(page)
        yield UNPRICED, page_copies.without_texts(page, _price_texts(example))
    elif source in ("pages", "web") and len(items := example.proposals["cards"].examined) > 2:
        cards = {card.element for card in example.proposals["cards"].cards if card.amounts}
        listed = [item for item in items if item.first in cards]
        for count, name in ((0, EMPTIED), (1, "one offer"), (2, "two offers"))[: len(listed) + 1]:
            kept = listed[len(listed) // 2 :][:count]
            gone = [item for item in items if not any(item.first <= one.first <= item.last for one in kept)]
            indices = {index for item in gone for index in range(item.first, item.last + 1)}
            yield name, page_copies.without_elements(page, indices)


def _price_texts(example: Example) -> set[int]:
    """The text nodes of the right price and of the amounts beside it, which a script might have filled in."""
    amounts = example.view.amounts
    right = [
        one.first_text
        for one in amounts
        if any(float(to_decimal(one.number, mark)) in example.gold["prices"] for mark in (None, ",", "."))
    ]
    block = (one for one in amounts if any(abs(one.first_text - place) <= BLOCK_REACH for place in right))
    return {place for one in block for place in range(one.first_text, one.last_text + 1)}


def _read(example: Example) -> Reading | None:
    return read_products([example.view], [example.proposals])[0]


def _overlap(gold: dict[str, Any], text: str) -> float:
    return max(scorer()["overlap"](gold[key], text) for key in ("title", "also_title") if key in gold)


def _listing_features(example: Example) -> Features | None:
    listed, stretch = listed_offers(example.proposals)
    return listing_features(example.view, listed, stretch) if listed or stretch else None


def choices(example: Example) -> Iterator[tuple[str, Choice]]:
    """What one page teaches each model."""
    page_type, gold = TYPES[example.source], example.gold
    importance = 1.0 if example.copy == REAL else 0.5
    reading = _read(example)
    if reading and example.copy != UNPRICED:
        weight = importance * (LISTING_IMPORTANCE if page_type == "listing" else 1)
        yield (
            "product",
            yes_or_no(product_features(reading, example.proposals), page_type == "product", weight),
        )
    if reading and page_type == "product":
        titles, prices = reading.titles, reading.prices
        overlaps = [_overlap(gold, one.text) for one in titles]
        right = [overlap >= max(scorer()["MIN_OVERLAP"], *overlaps) for overlap in overlaps]
        yield "title", Choice([one.features for one in titles], right, importance)
        # One label is a struck-out price, which is not to be learnt.
        right = [
            scorer()["price_is_right"](gold, one.value) and not one.features.get("struck out")
            for one in prices
        ]
        yield "price", Choice([one.features for one in prices], right, importance)
    if page_type != "product" and example.copy != EMPTIED and (features := _listing_features(example)):
        is_listing = page_type == "listing"
        yield (
            "listing",
            yes_or_no(features, is_listing, importance * (LISTING_IMPORTANCE if is_listing else 1)),
        )


def fitted(lessons: Sequence[tuple[str, Choice]]) -> dict[str, Table]:
    return {
        name: fit(model.features, [one for its, one in lessons if its == name], PENALTIES[name], PRIORS[name])
        for name, model in MODELS.items()
    }


def _using(tables: dict[str, Table]) -> ExitStack:
    stack = ExitStack()
    for name, table in tables.items():
        vars(MODELS[name]).pop("table", None)
        stack.enter_context(using(MODELS[name], table))
    return stack


def outcome(example: Example) -> Outcome:
    reading = _read(example)
    chance = IS_PRODUCT.probability(product_features(reading, example.proposals)) if reading else 0
    if reading and chance > 0.5:
        title, price = reading.titles[0], reading.prices[0]
        value = float(price.value) if price.value else None
        return Outcome(example, "product", title.text, value, chance * title.probability * price.probability)
    features = _listing_features(example)
    return Outcome(example, "listing" if features and IS_LISTING.score(features) > 0 else "none")


def _is_right(one: Outcome) -> bool:
    gold = one.example.gold
    if one.example.copy == UNPRICED:
        return one.price is None
    if one.example.copy == EMPTIED:  # what is left of a listing may still hold a banner's offer
        return one.page_type != "product"
    if one.page_type != TYPES[one.example.source]:
        return False
    return not gold or (
        _overlap(gold, one.title) >= scorer()["MIN_OVERLAP"] and scorer()["price_is_right"](gold, one.price)
    )


def price_f1(golds_and_prices: Sequence[tuple[dict[str, Any], float | None]]) -> float:
    """As Zyte's benchmark counts: a wrong price is both a false and a missed one."""
    right = sum(
        price is not None and scorer()["price_is_right"](gold, price) for gold, price in golds_and_prices
    )
    return 2 * right / sum(bool(gold["prices"]) + (price is not None) for gold, price in golds_and_prices)


def report(label: str, outcomes: Sequence[Outcome]) -> None:
    """A page is right if its type is and, for a product's page, its title and price are."""
    groups = defaultdict(list)
    for one in outcomes:
        groups[one.example.source, one.example.copy].append(one)
    for (source, copy), found in sorted(groups.items()):
        line = f"{label}, {source}, {copy}: {fmean(map(_is_right, found)):.3f} of {len(found)} pages right"
        if source == "detail" and copy != UNPRICED:
            line += f", price F1 {price_f1([(one.example.gold, one.price) for one in found]):.3f}"
        elif TYPES[source] == "listing":
            line += f", {sum(one.page_type == 'product' for one in found)} taken for a product's"
        print(line)
        for one in found if "--errors" in sys.argv else ():
            if not _is_right(one):
                print(
                    "   ",
                    one.example.name,
                    one.page_type,
                    one.title[:50],
                    one.price,
                    one.example.gold.get("prices", ""),
                    f"{one.confidence:.2f}",
                )


def main(pages: Sequence[Example]) -> None:
    # A model's features depend on the choices of those before it. The priors make those choices here, so
    # that nothing learnt from a held-out store reaches the others' features.
    with _using(PRIORS):
        lessons = [(one.store, lesson) for one in pages for lesson in choices(one)]
    held_out = []
    for stores in folds(one.store for one in pages):
        with _using(fitted([lesson for store, lesson in lessons if store not in stores])):
            held_out += [outcome(one) for one in pages if one.store in stores]
    report("held out", held_out)
    for name, table in fitted([lesson for _, lesson in lessons]).items():
        save(MODELS[name], table, "benchmarks/fit_page_types.py", DATA)


if __name__ == "__main__":
    main(list(examples()))
