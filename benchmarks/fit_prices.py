"""Fits the weights that choose a card's price: python -m benchmarks.fit_prices [--errors]

Prints how often the price is right, and how well its probability holds, on stores that were left out.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.fitting import Choice, Table, fit, folds, save, using
from benchmarks.listing_lessons import gold_for, listings
from benchmarks.page_sets import Row
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import RawPage, Settings
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.prices.choice import PRICE, PriceChoice, rivals_for_the_price
from fiex_pipeline.prices.pricing import price_choices
from fiex_pipeline.stages import steps
from fiex_pipeline.stages.notes import read_stock
from fiex_pipeline.stages.stated import with_stated_offers
from fiex_plugins.registry import load_packs
from tests.listings import expected
from tests.prices.cards import IN_MARKUP, IN_WORDS, WITH_ROLES, listing

MADE_UP = "made-up cards"
PENALTY = 2.0
PACKS = load_packs()

# Set by hand. Real stores show few of these features, and the fit corrects only those that they do show.
PRIOR = {
    "words: selling": 2,
    "words: cash": 1.5,
    "words: card": -0.5,
    "words: from": -0.3,
    "words: former": -5.5,
    "words: doubtful": -5.5,
    "words: upper": -10,
    "words: instalment": -13,
    "words: extra": -13,
    "words: qualified": -6.5,
    "words: member": -13,
    "words: bulk": -7,
    "words: lowest": -8,
    "struck": -11,
    "class: former": -5,
    "class: qualified": -5,
    "no sign, beside signs": -6,
    "multiplies up to a price": -7,
    "is a difference": -6,
    "a multiple of an earlier amount": -5,
    "a tier": -8,
    "maybe for members": -6,
    "maybe for several": -5,
    "by weight or volume": -5,
    "its place holds no prices": -6,
    "the same in every card": -5,
    "class: price": 0.7,
    "class: selling": 1,
    "class: member": -0.5,
    "class: bulk": -2,
    "class: extra": -3,
    "class: instalment": -3,
    "class: lowest": -4,
    "no sign": -2,
    "like a year": -3,
    "another currency": -4,
    "by the piece": -0.5,
    "on a button": -1,
    "words around it": -5,
    "a percentage leads to it": 1.5,
    "a rare place": -2,
    "beside the price on like cards": -4,
    "beside a member's price": 9,
    "after the first prices": -5,
    "above a lower price": -5,
    "far below a rival": -5,
    "follows the selling price": -4,
    "one of a list": -5,
    "a later from": -4,
    "lower, under an unknown label": -2.5,
    "the only amount": 0.5,
    "words around it, in a rare place": -5,
    "the page's data states it": 1,
    "no price": -7.5,
    "no price: sold out": 4.5,
    "no price: on request": 6,
    "unread": -6.5,
    "unread: no amounts": -8,
}


class Lesson(NamedTuple):
    store: str
    collection: str  # and how it was read
    title: str
    choice: PriceChoice
    prices: list[float]  # that are right


def _lessons(
    store: str, name: str, pages: Sequence[PageText], golds: dict[str, list[Row]], method: Method
) -> Iterator[Lesson]:
    content = steps.find_content([(page, None) for page in pages], method)
    blocks = list(map(with_stated_offers, steps.make_blocks(content, PACKS, method, "generic")))
    placed = [(page.name, record.titled) for page in blocks for record in page.records]
    choices = price_choices(blocks, read_stock([titled for _, titled in placed]), Settings())
    for (page, titled), choice in zip(placed, choices, strict=True):
        rows = [] if titled.card.prices else gold_for(golds[page], titled.title)
        rows = [row for row in rows if row["title"] == titled.title] or rows
        shown = {float(one.value) for one in choice.amounts}
        # Of offers that share a title, the card's own is the one whose price it shows.
        rows = [row for row in rows if shown.intersection(row["prices"])] or rows
        if len({tuple(row["prices"]) for row in rows}) == 1 and (
            rows[0]["prices"] or not rows[0]["optional"]
        ):
            yield Lesson(store, f"{name}, {method}", titled.title, choice, rows[0]["prices"])


def lessons() -> Iterator[Lesson]:
    for one in (*listings("web"), *listings("pages"), *listings("cases")):
        yield from _lessons(one.store, one.folder.name, one.pages, one.golds, "auto")
        yield from _lessons(one.store, one.folder.name, one.pages, one.golds, "text")
    golds = {
        "": [{"title": title, "prices": [float(price)], "optional": False} for title, price in expected()]
    }
    for locale, template, *_ in (*IN_WORDS, *IN_MARKUP, *WITH_ROLES):
        page = parse(RawPage("", listing(template, locale).encode()))
        yield from _lessons(MADE_UP, template, [page], golds, "auto")


def _by_collection(found: Sequence[Lesson]) -> list[list[Lesson]]:
    grouped = defaultdict(list)
    for lesson in found:
        grouped[lesson.collection].append(lesson)
    return list(grouped.values())


def _as_choice(lesson: Lesson, importance: float) -> Choice:
    """Where the cash price and the card price are both right, the lower is taught."""
    values = [float(one.value) for one in lesson.choice.amounts]
    best = min(set(values).intersection(lesson.prices), default=None)
    right = [*(value == best for value in values), not lesson.prices, bool(lesson.prices) and best is None]
    return Choice(rivals_for_the_price(lesson.choice.amounts, lesson.choice.absence), right, importance)


def fitted(found: Sequence[Lesson]) -> Table:
    """Every collection weighs the same, since its cards repeat one another."""
    choices = [
        _as_choice(lesson, (2 if lesson.store == MADE_UP else 5) / len(its))
        for its in _by_collection(found)
        for lesson in its
    ]
    return fit(PRICE.features, choices, PENALTY, PRIOR)


def _judged(found: Sequence[Lesson], table: Table) -> list[tuple[Lesson, bool, float]]:
    with using(PRICE, table):
        choices = [PriceChoice(lesson.choice.amounts, lesson.choice.absence) for lesson in found]
    return [
        (lesson, float(one.price.value) in lesson.prices if one.price else not lesson.prices, one.certainty)
        for lesson, one in zip(found, choices, strict=True)
    ]


def _report(label: str, judged: Sequence[tuple[Lesson, bool, float]]) -> None:
    for method in ("auto", "text"):
        grouped = defaultdict(list)
        for lesson, is_right, certainty in judged:
            if lesson.store != MADE_UP and lesson.collection.endswith(method):
                grouped[lesson.collection].append((is_right, certainty))
        right = fmean(fmean(is_right for is_right, _ in its) for its in grouped.values())
        sure = fmean(fmean(p >= 0.9 for _, p in its) for its in grouped.values())
        wrong = fmean(fmean(p >= 0.9 and not is_right for is_right, p in its) for its in grouped.values())
        brier = fmean(fmean((p - is_right) ** 2 for is_right, p in its) for its in grouped.values())
        print(f"{label}, {method}: {right=:.4f} {sure=:.3f} sure and {wrong=:.4f} {brier=:.4f}")


def main() -> None:
    found = list(lessons())
    held_out = []
    for stores in folds(lesson.store for lesson in found if lesson.store != MADE_UP):
        table = fitted([lesson for lesson in found if lesson.store not in stores])
        held_out += _judged([lesson for lesson in found if lesson.store in stores], table)
    table = fitted(found)
    _report("set by hand", _judged(found, PRIOR))
    _report("held out", held_out)
    _report("in sample", in_sample := _judged(found, table))
    save(PRICE, table, "benchmarks/fit_prices.py", "bench/web, pages and cases; tests/prices/cards.py")
    if "--errors" in sys.argv:
        for lesson in {one.collection: one for one, is_right, _ in in_sample if not is_right}.values():
            print(lesson.collection, lesson.title[:40], lesson.prices)
            print("".join(f"    {one.value} {one.features}\n" for one in lesson.choice.amounts[:6]), end="")


if __name__ == "__main__":
    main()
