"""Fits the weights that say whether a card is an offer.

python -m benchmarks.fit_offers [--save]
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks.fitting import Table, fit, folds, save, using, yes_or_no
from benchmarks.listing_lessons import Listing, gold_for, listings, with_copies
from benchmarks.page_sets import Row
from fiex_pipeline.extractors.cards.listing import OFFER
from fiex_pipeline.extractors.cards.proposal import Weighed, find_groups, weigh_groups
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card
from fiex_pipeline.scoring import Features

# Set by hand. The data corrects them, and they stand where it says nothing.
PRIOR = {
    "bias": 2.0,
    "in_the_listing": 2.5,
    "has_a_picture": 1.0,
    "says_it_is_sponsored": 1.5,
    "price_stands_alone": 1.0,
    "listing_has_no_names": -7.0,
    "weak_names": -3.0,
    "weaker_names_than_the_listing": -2.0,
    "in_a_menu": -2.0,
    "set_aside": -6.0,
    "list_of_links": -6.0,
    "on_every_page": -5.0,
    "copy_of_the_listing": -3.0,
    "hidden_copy": -8.0,
    "no_price": -1.0,
    "no_price_outside_the_listing": -2.0,
    "grid_lacks_prices": -1.0,
    "amount_is_part_of_the_name": -1.5,
    "blank_form": -10.0,
    "lacks_the_usual_picture": -2.0,
    "lacks_the_usual_link": -1.5,
    "unusual_size": -1.0,
    "few_in_its_grid": -1.0,
    "only_looks_like_a_card": -0.5,
    "only_stands_beside_cards": -0.5,
}
PENALTY = 3.0
WEIGHT_OF_A_KIND = 2.0  # of the offers, or of the others, that share their markup


class Example(NamedTuple):
    features: Features
    is_offer: bool
    card: Card


class Lesson(NamedTuple):
    listing: Listing
    examples: list[Example]


def lessons() -> list[Lesson]:
    saved = [listing for name in ("pages", "web") for listing in listings(name)]
    every = [one for listing in saved for one in with_copies(listing)]
    with using(OFFER, PRIOR):  # it decides which strays are looked at
        return [lesson for listing in every for lesson in _lessons(listing) if lesson.examples]


def _lessons(listing: Listing) -> Iterator[Lesson]:
    """The listing, and the same with its offers gone, as when a search finds nothing."""
    views = [PageView(page) for page in listing.pages]
    golds = [listing.golds[page.name] for page in listing.pages]
    groups = find_groups(views)
    weighed = weigh_groups(groups, views)
    yield Lesson(listing, [one for pair in zip(weighed, golds, strict=True) for one in _labelled(*pair)])
    if listing.copy == "as saved":
        rest = [group for group in groups[0] if not any(_golds_of(card, golds[0]) for card in group.cards)]
        left = [one for one in weigh_groups([rest], views[:1])[0] if one.found_as == "grid"]
        yield Lesson(listing._replace(copy="offers gone"), list(_labelled(left, [])))


def _labelled(weighed: Sequence[Weighed], golds: list[Row]) -> Iterator[Example]:
    """Optional offers are left out. Each other is one card's, and further cards with its title are copies."""
    claimed: set[int] = set()
    for one in sorted(weighed, key=lambda one: -one.card.certainty):
        own = _golds_of(one.card, golds)
        free = [gold for gold in own if id(gold) not in claimed]
        if free:
            gold = min(free, key=lambda gold: gold["optional"])
            claimed.add(id(gold))
            if not gold["optional"]:
                yield Example(one.features, True, one.card)
        elif not own or not one.features["in_the_listing"] or one.features["set_aside"]:
            yield Example(one.features, False, one.card)


def _golds_of(card: Card, golds: list[Row]) -> list[Row]:
    texts = {text for line in card.lines if line.score for text in (line.name, line.text)}
    return [gold for text in sorted(texts) for gold in gold_for(golds, text)]


def fitted(taught: Iterable[Lesson], without: Iterable[str] = ()) -> Table:
    left_out, choices = set(without), []
    for listing, examples in taught:
        if listing.store not in left_out:
            sizes = Counter(one.card.kind for one in examples)
            choices += [
                yes_or_no(one.features, one.is_offer, WEIGHT_OF_A_KIND / max(4, sizes[one.card.kind]))
                for one in examples
            ]
    return fit(OFFER.features, choices, PENALTY, PRIOR)


def share_right(lesson: Lesson, table: Table) -> float:
    with using(OFFER, table):
        return fmean((OFFER.score(one.features) > 0) == one.is_offer for one in lesson.examples)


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
    print(f"{'cards judged right':28} by hand  fitted  held out")
    for copy, rows in shares.items():
        print(f"{copy:28}", *(f"{fmean(column):7.3f}" for column in zip(*rows, strict=True)))
    if "--save" in sys.argv:
        data = "bench/pages and bench/web, and copies with less markup"
        save(OFFER, table, "benchmarks/fit_offers.py", data)


if __name__ == "__main__":
    main()
