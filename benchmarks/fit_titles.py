"""Fits the weights that choose a card's title.

python -m benchmarks.fit_titles [--save]
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from benchmarks.fitting import Choice, Table, fit, folds, save
from benchmarks.listing_lessons import Listing, gold_for, listings, with_copies
from fiex_pipeline.extractors import cards
from fiex_pipeline.extractors.titles import with_whole_title
from fiex_pipeline.extractors.titles.choice import TITLE
from fiex_pipeline.extractors.titles.features import title_features
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.record import TitleChoice

# Set by hand. The data corrects them, and they stand where it says nothing.
PRIOR = {
    "reads_better_than_its_place": 1.5,
    "holds_an_amount": -1.0,
    "starts_the_picture_caption": 1.5,
    "place_reads_like_names": 2.5,
    "few_words": -2.0,
    "heading": 2.0,
    "link": 0.7,
    "main_link": 2.5,
    "other_link": -2.0,
    "hidden": -2.0,
    "control": -3.0,
    "marked_as_title": 2.5,
    "marked_as_product_name": 2.0,
    "inside_a_title": 0.5,
    "marked_as_blurb": -1.0,
    "marked_as_byline": -4.0,
    "bold": 1.0,
    "also_in_a_menu_or_filter": -3.0,
    "only_a_caption": 0.5,
    "marked_as_price": -1.5,
    "like_the_picture_caption": 3.5,
    "like_the_address": 4.0,
    "like_the_stated_name": 5.0,
    "has_shop_words": -3.0,
    "mostly_figures": -3.0,
    "list_of_facts": -1.0,
    "long_as_prose": -1.0,
    "after_the_price": -0.5,
    "missing_from_other_cards": -2.0,
    "same_in_other_cards": -5.0,
    "same_but_for_figures": -2.0,
    "link_shared_with_other_cards": -1.0,
    "follows_other_names": -1.0,
}
PENALTY = 2.0
CARDS_A_LISTING = 40
WEIGHT_OF_A_LISTING = 3.0  # its cards share one template, so they are worth only a few examples


class Lesson(NamedTuple):
    listing: Listing
    choices: list[Choice]


def lessons() -> list[Lesson]:
    saved = [listing for name in ("pages", "web") for listing in listings(name)]
    return [lesson for listing in saved for one in with_copies(listing) if (lesson := _lesson(one)).choices]


def _lesson(listing: Listing) -> Lesson:
    proposals = cards.propose([PageView(page) for page in listing.pages], [{} for _ in listing.pages])
    placed = [(page, card) for page, one in zip(listing.pages, proposals, strict=True) for card in one.cards]
    found = list(zip(placed, title_features([card for _, card in placed]), strict=True))
    choices = []
    for (page, card), candidates in found[:: 1 + len(found) // CARDS_A_LISTING]:
        lines = [card.lines[one.line] for one in candidates]
        golds = listing.golds[page.name]
        titles = [with_whole_title(TitleChoice(card, 0, line.text, 1), ()).title for line in lines]
        right = [
            bool(gold_for(golds, a.name) or gold_for(golds, b)) for a, b in zip(lines, titles, strict=True)
        ]
        if any(right):
            choices.append(Choice([{**one.own, **one.pooled} for one in candidates], right))
    return Lesson(listing, [one._replace(importance=WEIGHT_OF_A_LISTING / len(choices)) for one in choices])


def fitted(taught: Iterable[Lesson], without: Iterable[str] = ()) -> Table:
    left_out = set(without)
    choices = [one for lesson in taught if lesson.listing.store not in left_out for one in lesson.choices]
    return fit(TITLE.features, choices, PENALTY, PRIOR)


def share_right(lesson: Lesson, table: Mapping[str, float]) -> float:
    def is_right(choice: Choice) -> bool:
        scores = [sum(table[name] * value for name, value in one.items()) for one in choice.candidates]
        return choice.right[scores.index(max(scores))]

    return fmean(map(is_right, lesson.choices))


def main() -> None:
    taught = lessons()
    table = fitted(taught)
    held_out = {}
    for stores in folds(lesson.listing.store for lesson in taught):
        held_out |= dict.fromkeys(stores, fitted(taught, without=stores))
    shares = defaultdict(list)
    for lesson in taught:
        tables = (PRIOR, table, held_out[lesson.listing.store])
        shares[lesson.listing.copy].append([share_right(lesson, each) for each in tables])
    print(f"{'titles right':28} by hand  fitted  held out")
    for copy, rows in shares.items():
        print(f"{copy:28}", *(f"{fmean(column):7.3f}" for column in zip(*rows, strict=True)))
    if "--save" in sys.argv:
        save(
            TITLE, table, "benchmarks/fit_titles.py", "bench/pages and bench/web, and copies with less markup"
        )


if __name__ == "__main__":
    main()
