"""Cards outside every grid: those alone in their row or page, and adverts with markup of their own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from fiex_pipeline.extractors.cards.grids import WEAKEST_NAME, Grid, card_kind
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.region import Item
from fiex_pipeline.regions.siblings import children_of, kind
from fiex_pipeline.regions.somtree import item_of

_DEEPEST_TITLE = 25  # levels below its card


def find_strays(view: PageView, grids: Sequence[Grid], known: Mapping[str, set[str]]) -> list[Grid]:
    """Each as a grid of one. `known` holds the kinds of card that have each title slot in the collection."""
    taken = bytearray(len(view.page.text_nodes))
    for item in (item for grid in grids for item in grid.items):
        taken[item.start : item.end] = b"\1" * (item.end - item.start)
    strays = []
    for stray in chain(_lookalikes(view, known, taken), _neighbours(view, grids)):
        item = stray.items[0]
        if 1 not in taken[item.start : item.end]:
            taken[item.start : item.end] = b"\1" * (item.end - item.start)
            strays.append(stray)
    return strays


def _lookalikes(view: PageView, known: Mapping[str, set[str]], taken: bytearray) -> Iterator[Grid]:
    """Items with the markup of the collection's cards."""
    elements = view.page.elements
    holders = {slot.rpartition(" ")[2] for slot in known}
    for place, field in enumerate(view.fields if elements else ()):
        if (
            taken[field.first_text]
            or kind((element := elements[field.element]).tag, element.classes) not in holders
        ):
            continue
        if not (kinds := known.get(view.slot(field))) or not view.scores[place]:
            continue
        if not (card := _card_around(view, field.element, kinds, taken)):
            continue
        # Any link of a menu has one of these.
        has_class, has_price = "." in card_kind(view, card), view.prices_in(card.start, card.end) > 0
        has_name = view.scores[place] >= WEAKEST_NAME and (has_class or view.best_field(card) == place)
        if has_class + has_price + has_name > 1:
            yield Grid([card], view.slot(field), view.scores[place], "lookalike")


def _card_around(view: PageView, index: int, kinds: set[str], taken: bytearray) -> Item | None:
    elements, card = view.page.elements, None
    for _ in range(_DEEPEST_TITLE):
        item = item_of(elements, index)
        if not index or taken.find(1, item.start, item.end) >= 0:
            break
        if card_kind(view, item) in kinds:
            card = item
            if view.prices_in(item.start, item.end):
                break
        index = elements[index].parent
    return card


def _neighbours(view: PageView, grids: Sequence[Grid]) -> Iterator[Grid]:
    """The siblings of a grid's cards that hold a price and a name."""
    elements = view.page.elements
    parents = {elements[item.first].parent for grid in grids if len(grid.items) > 2 for item in grid.items}
    for parent in sorted(parents):
        for item in (item_of(elements, index) for index in children_of(elements, parent)):
            title = view.best_field(item) if view.prices_in(item.start, item.end) else None
            if title is not None and view.scores[title] >= WEAKEST_NAME:
                yield Grid([item], view.slot(view.fields[title]), view.scores[title], "neighbour")
