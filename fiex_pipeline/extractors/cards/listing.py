"""Whether each card is an offer, or a part of a menu, a filter, a side bar or the site's template.

Most evidence compares a card with the collection's listing, its weightiest kind of grid. Overlapping
pages repeat real offers, and a whole listing may be hidden, lie in an <aside> or have no pictures.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import log
from pathlib import Path
from statistics import fmean, median

from fiex_pipeline.extractors.cards.grids import Grid
from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import boilerplate_kind
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK
from fiex_pipeline.model.region import Item
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.scoring import Features, Weights
from fiex_plugins.lexicon import class_hints

NO_NAME = "no product's name"
_ASIDE = "in a menu, side bar or hidden part"
_UNLIKE = "unlike the listing's cards"

# Each feature that can count against a card, and how to say so.
_REASONS = {
    "weak_names": NO_NAME,
    "listing_has_no_names": NO_NAME,
    "weaker_names_than_the_listing": NO_NAME,
    "in_a_menu": _ASIDE,
    "set_aside": _ASIDE,
    "list_of_links": _ASIDE,
    "on_every_page": "on every page",
    "copy_of_the_listing": "repeat of an offer",
    "hidden_copy": "repeat of an offer",
    "no_price": "no price",
    "no_price_outside_the_listing": "no price",
    "grid_lacks_prices": "no price",
    "amount_is_part_of_the_name": "no price",
    "blank_form": "a blank card for a script to fill",
    "lacks_the_usual_picture": _UNLIKE,
    "lacks_the_usual_link": _UNLIKE,
    "unusual_size": _UNLIKE,
    "few_in_its_grid": _UNLIKE,
    "only_looks_like_a_card": _UNLIKE,
    "only_stands_beside_cards": _UNLIKE,
}
OFFER = Weights(
    Path(__file__).with_name("offer.weights.json"),
    ("bias", "in_the_listing", "has_a_picture", "price_stands_alone", "says_it_is_sponsored", *_REASONS),
)

_MENU_LEVELS = 6  # how far above a card a menu's class still counts
_NEARLY_ALL = 0.75
_SHORT_NAME = 0.3  # about the score of one plain word
_DOUBTED = 0.3  # what a grid weighs, in the search for the listing, if it is aside or on every page


class Group:
    """A grid with its cards."""

    def __init__(self, view: PageView, grid: Grid) -> None:
        self.view, self.grid = view, grid
        self.cards = [cut_card(view, item, grid.slot) for item in grid.items]
        self.names = [max(card.lines, key=lambda line: line.score).name for card in self.cards]
        self.priced = [view.prices_in(item.start, item.end) > 0 for item in grid.items]

    @cached_property
    def is_aside(self) -> bool:
        elements = self.view.page.elements
        if all(elements[item.first].flags & (CHROME | HIDDEN) for item in self.grid.items):
            return True
        element = elements[self.grid.items[0].first]
        if self.cards[0].image:  # "filter-item" is what a gallery's script calls each product
            element = elements[max(element.parent, 0)]
        for _ in range(_MENU_LEVELS):
            # A wrapper of much of the page may be named after the menu that it also holds.
            is_small = element.end - element.start < len(self.view.page.text_nodes) / 3
            if is_small and "chrome" in class_hints(element.classes):
                return True
            element = elements[max(element.parent, 0)]
        return False


class Listing:
    """What a collection's offers are like, from the grids of its pages. There must be some."""

    def __init__(self, groups_by_page: Sequence[Sequence[Group]]) -> None:
        groups = [group for page in groups_by_page for group in page]
        self._page_count = len(groups_by_page)
        self._pages_with = Counter(
            name for page in groups_by_page for name in {name for group in page for name in group.names}
        )
        weights: dict[str, float] = defaultdict(float)
        for group in groups:
            weights[group.grid.slot] += self._weight(group)
        self._main = max(groups, key=lambda group: (weights[group.grid.slot], self._weight(group)))
        slots = Counter(slot for card in self._main.cards for slot in {line.slot for line in card.lines})
        self._usual_slots = {
            slot for slot, count in slots.items() if 2 * count > len(self._main.cards) and slot.count(".") > 1
        }
        own = [group for group in map(self.adopt, groups) if group.grid.slot == self._main.grid.slot]
        cards = [card for group in own for card in group.cards]
        self._names = {name for group in own for name in group.names}
        self._quality = fmean(group.grid.quality for group in own for _ in group.cards)
        self._pictures = fmean(card.image is not None for card in cards)
        self._links = fmean(card.link is not None for card in cards)
        self._lines = median(len(card.lines) for card in cards)
        self._is_template = self._on_every_page(self._main)

    def adopt(self, group: Group) -> Group:
        """Takes a group into the listing, if it differs only in which line looked most like a title."""
        slot = self._main.grid.slot
        if group.grid.slot != slot and group.grid.slot in self._usual_slots:
            group.grid.slot = slot
            group.cards = [replace(card, kind=slot) for card in group.cards]
        return group

    def evidence(self, group: Group) -> list[Features]:
        """The features of each of a group's cards."""
        grid = group.grid
        is_other = grid.slot != self._main.grid.slot
        quality = grid.quality if is_other else self._quality
        shared = {
            "in_the_listing": not is_other,
            "weak_names": is_other * -log(min(1.0, quality)),
            "listing_has_no_names": -log(min(1.0, self._quality / _SHORT_NAME)),
            "weaker_names_than_the_listing": -log(min(1.0, quality / min(1.0, self._quality))),
            "in_a_menu": group.is_aside,
            "set_aside": group.is_aside and not self._main.is_aside,
            "on_every_page": is_other and not self._is_template and self._on_every_page(group),
            "copy_of_the_listing": is_other and fmean(name in self._names for name in group.names),
            "grid_lacks_prices": 1 - fmean(group.priced),
            "few_in_its_grid": (is_other and grid.found_as == "grid") / len(group.cards),
            "only_looks_like_a_card": grid.found_as == "lookalike",
            "only_stands_beside_cards": grid.found_as == "neighbour",
        }
        repeats = Counter(group.names)
        hidden = [_is_hidden(group.view, item) for item in grid.items]
        shown = {card.link for card, is_hidden in zip(group.cards, hidden, strict=True) if not is_hidden}
        evidence: list[Features] = []
        for card, is_hidden, name, priced in zip(group.cards, hidden, group.names, group.priced, strict=True):
            with_amounts = [card.lines[amount.first_text] for amount in card.amounts]
            own = {
                "hidden_copy": is_hidden and card.link is not None and card.link in shown,
                "no_price": not priced,
                "no_price_outside_the_listing": is_other and not priced,
                "amount_is_part_of_the_name": bool(with_amounts)
                and all(line.score and line.flags & LINK for line in with_amounts),
                "blank_form": bool(card.amounts and (is_hidden or repeats[name] > 1))
                and not any(to_decimal(amount.number) for amount in card.amounts),
                "says_it_is_sponsored": is_other
                and any(boilerplate_kind(line.text) == "sponsored" for line in card.lines),
                "price_stands_alone": any(not line.score for line in with_amounts),
                "has_a_picture": card.image is not None,
                "lacks_the_usual_picture": (card.image is None) * self._pictures,
                "lacks_the_usual_link": (card.link is None) * self._links,
                "unusual_size": abs(log(len(card.lines) / self._lines)),
                "list_of_links": _share_of_other_links([line.link for line in card.lines]),
            }
            evidence.append(shared | own)
        return evidence

    def _weight(self, group: Group) -> float:
        doubt = _DOUBTED if group.is_aside or self._on_every_page(group) else 1
        return group.grid.quality * (len(group.cards) + sum(group.priced)) * doubt

    def _on_every_page(self, group: Group) -> bool:
        least = max(1, _NEARLY_ALL * self._page_count)
        return all(self._pages_with[name] > least for name in group.names)


def reason_against(features: Features) -> str:
    """What counts most against a card."""
    against: dict[str, float] = defaultdict(float)
    for feature, value, weight, _ in OFFER.terms(features):
        if feature in _REASONS:
            against[_REASONS[feature]] += value * weight
    return min(against, key=against.__getitem__, default=_UNLIKE)


def _is_hidden(view: PageView, item: Item) -> bool:
    return all(node.flags & HIDDEN for node in view.page.text_nodes[item.start : item.end])


def _share_of_other_links(links: Sequence[str | None]) -> float:
    """A card's lines lead to one product and perhaps its seller. A menu's each lead somewhere else."""
    return max(0, len(set(links) - {None}) - 2) / len(links)
