"""What a collection's listing is like: its weightiest kind of grid, with which every card is compared."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean, median

from fiex_pipeline.extractors.cards.grids import Grid, card_kind
from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import CHROME, HIDDEN, PageText
from fiex_pipeline.model.region import Item
from fiex_plugins.lexicon import class_hints

_MENU_LEVELS = 6  # how far above a card a menu's class still counts
_NEARLY_ALL = 0.75
_DOUBTED = 0.3  # what a grid weighs, in the search for the listing, if it is aside or on every page


class CardGrid:
    """A grid with its cards."""

    def __init__(self, view: PageView, grid: Grid) -> None:
        self.view, self.grid = view, grid
        self.cards = [cut_card(view, item, grid.slot) for item in grid.items]
        self.names = [max(card.lines, key=lambda line: line.score).name for card in self.cards]
        self.repeats = Counter(self.names)
        self.priced = [view.prices_in(item.start, item.end) > 0 for item in grid.items]
        self.share_priced = fmean(self.priced)
        self.container = view.page.elements[grid.items[0].first].parent
        self.hidden = [_is_hidden(view.page, item) for item in grid.items]
        shown = [at for at, is_hidden in enumerate(self.hidden) if not is_hidden]
        self.shown = {text for at in shown for text in (self.cards[at].link, self.names[at]) if text}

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


def _is_hidden(page: PageText, item: Item) -> bool:
    is_marked = page.elements[item.first].attributes.get("aria-hidden") == "true"
    return is_marked or all(node.flags & HIDDEN for node in page.text_nodes[item.start : item.end])


class Listing:
    """From the grids of a collection's pages. There must be some."""

    def __init__(self, grids_by_page: Sequence[Sequence[CardGrid]]) -> None:
        grids = [one for page in grids_by_page for one in page]
        self._page_count = len(grids_by_page)
        self._pages_with = Counter(
            name for page in grids_by_page for name in {name for one in page for name in one.names}
        )
        weights: dict[str, float] = defaultdict(float)
        for one in grids:
            weights[one.grid.slot] += self._weight(one)
        self.main = max(grids, key=lambda one: (weights[one.grid.slot], self._weight(one)))
        slots = Counter(slot for card in self.main.cards for slot in {line.slot for line in card.lines})
        self._usual_slots = {
            slot for slot, count in slots.items() if 2 * count > len(self.main.cards) and slot.count(".") > 1
        }
        own = [one for one in map(self.adopt, grids) if one.grid.slot == self.main.grid.slot]
        cards = [card for one in own for card in one.cards]
        self.names = {name for one in own for name in one.names}
        self.quality = fmean(one.grid.quality for one in own for _ in one.cards)
        self.share_with_pictures = fmean(card.image is not None for card in cards)
        self.share_with_links = fmean(card.link is not None for card in cards)
        self.card_kinds = {card_kind(one.view, item) for one in own for item in one.grid.items}
        self.containers = {(one.view.page.name, one.container) for one in own if len(one.cards) > 2}
        self.amount_slots = {amount.slot for card in cards for amount in card.amounts}
        self.usual_lines = median(len(card.lines) for card in cards)
        self.repeats_on_every_page = self.is_on_every_page(self.main)

    def adopt(self, other: CardGrid) -> CardGrid:
        """Takes a grid into the listing, if it differs only in which line looked most like a title."""
        slot = self.main.grid.slot
        if other.grid.slot == slot:
            return other
        has_the_slot = "." in slot and all(
            any(line.slot == slot for line in card.lines) for card in other.cards
        )
        if has_the_slot or other.grid.slot in self._usual_slots:
            other.grid.slot = slot
            other.cards = [replace(card, kind=slot) for card in other.cards]
        return other

    def is_on_every_page(self, grid: CardGrid) -> bool:
        least = max(1, _NEARLY_ALL * self._page_count)
        return all(self._pages_with[name] > least for name in grid.names)

    def _weight(self, one: CardGrid) -> float:
        doubt = _DOUBTED if one.is_aside or self.is_on_every_page(one) else 1
        return one.grid.quality * (len(one.cards) + sum(one.priced)) * doubt
