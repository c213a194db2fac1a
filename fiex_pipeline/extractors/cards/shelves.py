"""Takes the cards out of shelves: a heading over one card, or over a few too unlike to pass as a grid."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.extractors.cards.grids import Grid, card_kind
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.region import Item
from fiex_pipeline.regions.siblings import kind
from fiex_pipeline.regions.somtree import item_of


def open_shelves(views: Sequence[PageView], grids_by_page: list[list[Grid]]) -> list[list[Grid]]:
    """Where an item's prices all lie in cards of the collection's usual kind, those take its place."""
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for view, grids in zip(views, grids_by_page, strict=True):
        for grid in grids:
            for item in grid.items:
                weights[card_kind(view, item), grid.slot] += grid.quality
    usual, slot = max(weights, key=weights.__getitem__, default=("", ""))
    if "." not in usual:  # a tag alone could be any part of a card
        return grids_by_page
    return [
        [part for grid in grids for part in _opened(view, grid, usual, slot) if part.items]
        for view, grids in zip(views, grids_by_page, strict=True)
    ]


def _opened(view: PageView, grid: Grid, usual: str, slot: str) -> tuple[Grid, Grid]:
    """The grid without its shelves, and their cards."""
    held = {item: _cards_in(view, item, usual, slot) for item in grid.items if card_kind(view, item) != usual}
    return (
        replace(grid, items=[item for item in grid.items if not held.get(item)]),
        replace(grid, items=[card for cards in held.values() for card in cards], slot=slot),
    )


def _cards_in(view: PageView, item: Item, usual: str, slot: str) -> list[Item]:
    elements, cards, index = view.page.elements, [], item.first + 1
    while index <= item.last:
        element = elements[index]
        if kind(element.tag, element.classes) == usual and view.prices_in(element.start, element.end):
            cards.append(item_of(elements, index))
            index = element.last
        index += 1
    inside = sum(view.prices_in(card.start, card.end) for card in cards)
    has_title = any(view.slot(view.fields[place]) == slot for card in cards for place in view.fields_in(card))
    return cards if has_title and inside == view.prices_in(item.start, item.end) else []
