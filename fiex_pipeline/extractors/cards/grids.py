"""Finds a page's grids: the groups of like items that each hold one name and its price."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.region import Item, Region
from fiex_pipeline.regions.regular import THRESHOLD, find_regions
from fiex_pipeline.regions.siblings import children_of, group_by_tag, kind, spanning_items
from fiex_pipeline.regions.somtree import coefficient, item_of

_WEAKEST_NAME = 0.15
_SURE_NAME = 0.6  # what an item needs when nothing but its place says that it is an offer
_DEEPEST_TITLE = 25  # levels below its card


@dataclass(slots=True)
class Grid:
    items: list[Item]
    slot: str  # of its titles
    quality: float  # the mean score of its titles


def find_grids(view: PageView, regions: Sequence[Region] | None) -> list[Grid]:
    """The innermost groups of offers. A row or a shelf holds cards, and so is not one."""
    if regions is None:
        regions = find_regions(view.page, families=view.families)
    groups = {tuple(region.items) for region in regions} | set(_short_or_uneven_groups(view))
    priced = [group for group in groups if view.prices_in(group[0].start, group[-1].end) > 1]
    owners: list[Grid | None] = [None] * len(view.page.text_nodes)
    grids: list[Grid] = []
    for group in sorted(priced, key=lambda items: (_biggest(view, items), -len(items), items)):
        grid = _as_grid(view, group, owners)
        if grid is None:
            continue
        for item in grid.items:
            for inner in {id(owner): owner for owner in owners[item.start : item.end] if owner}.values():
                inner.items = [one for one in inner.items if not item.start <= one.start < item.end]
            owners[item.start : item.end] = [grid] * (item.end - item.start)
        grids.append(grid)
    return [grid for grid in grids if grid.items]


def card_kind(view: PageView, item: Item) -> str:
    element = view.page.elements[item.first]
    return kind(element.tag, element.classes)


def find_strays(view: PageView, grids: Sequence[Grid], known: dict[str, set[str]]) -> list[Grid]:
    """Cards outside every grid: those alone in their row or page, and adverts with markup of their own.

    `known` holds the kinds of card that have each title slot, anywhere in the collection.
    """
    taken = bytearray(len(view.page.text_nodes))
    for item in (item for grid in grids for item in grid.items):
        taken[item.start : item.end] = b"\1" * (item.end - item.start)
    strays = []
    for item, title in (*_lookalikes(view, known, taken), *_adverts(view, grids)):
        if 1 not in taken[item.start : item.end]:
            taken[item.start : item.end] = b"\1" * (item.end - item.start)
            strays.append(Grid([item], view.slot(view.fields[title]), view.scores[title]))
    return strays


def _short_or_uneven_groups(view: PageView) -> Iterator[tuple[Item, ...]]:
    """Fewer than four items never pass as regular, nor do a few that differ much, yet they may be offers."""
    elements = view.page.elements
    for parent, siblings in view.families.items():
        if view.prices_in(elements[parent].start, elements[parent].end) > 1:
            yield from (tuple(items) for items in group_by_tag(elements, siblings) if len(items) > 1)
            if len(siblings) > 3:
                yield from map(tuple, spanning_items(elements, siblings))


def _biggest(view: PageView, items: Sequence[Item]) -> int:
    """Sorting by this puts a group before any group that has it inside an item."""
    return max((item.end - item.start for item in items if view.prices_in(item.start, item.end)), default=0)


def _as_grid(view: PageView, group: Sequence[Item], owners: list[Grid | None]) -> Grid | None:
    priced = [item for item in group if view.prices_in(item.start, item.end)]
    if len(priced) < 2:
        return None
    titles = {item: title for item in priced if (title := _own_title(view, item, owners)) is not None}
    if len(titles) < 2:
        return None
    slot = Counter(view.slot(view.fields[title]) for title in titles.values()).most_common(1)[0][0]
    holders = sum(any(owners[item.start : item.end]) for item in titles)
    alike = {}
    for item in group:
        inner = [owner for owner in owners[item.start : item.end] if owner]
        title = _title_in_slot(view, item, slot, owners)
        if title is None or (inner and item not in titles):
            continue
        # Variants or other sellers can make a list inside a card. A shelf's heading is no such title.
        if all(
            grid.quality < 0.6 * view.scores[title] or (holders < len(titles) / 2 and grid.slot != slot)
            for grid in inner
        ):
            alike[item] = title
    # Where names without prices take turns with prices without names, each is only part of a card.
    unpriced = sum(item not in titles for item in alike)
    unnamed = sum(item not in alike and not any(owners[item.start : item.end]) for item in priced)
    if min(unpriced, unnamed) > 1 and unnamed > unpriced / 2:
        return None
    if _prices_lie_between(view, list(alike)):
        return None
    names = [view.fields[title].name for item, title in alike.items() if item in titles]
    if len(names) < 4 and not _resemble(view, {item: alike[item] for item in alike if item in titles}):
        return None
    distinct = len(set(names))
    if len(names) < max(2, len(titles) / 2) or (distinct < 0.15 * len(names) + 0.8 and len(names[0]) < 25):
        return None
    return Grid(list(alike), slot, fmean(view.scores[title] for title in alike.values()))


def _prices_lie_between(view: PageView, items: Sequence[Item]) -> bool:
    """Links that hold a name and at most a badge's amount are only parts of cards."""
    between = sum(view.prices_in(one.end, following.start) > 0 for one, following in pairwise(items))
    inside = (any(one.role <= Role.FORMER for one in view.amounts[view.amounts_in(item)]) for item in items)
    return between > max(1, len(items) / 2) and sum(inside) < len(items) / 2


def _resemble(view: PageView, titles: dict[Item, int]) -> bool:
    """Two or three items could be the parts of one card, unless their names and their trees are alike."""
    scores = [view.scores[title] for title in titles.values()]
    if len(scores) < 2 or min(scores) < 0.3 * max(scores):
        return False
    kinds = {card_kind(view, item) for item in titles}
    if len(kinds) == 1 and "." in kinds.pop():
        return True
    return coefficient(view.page.elements, list(titles)) <= 1 / len(titles) + THRESHOLD


def _own_title(view: PageView, item: Item, owners: list[Grid | None]) -> int | None:
    """The item's likeliest title outside the cards already found in it."""
    fields: Sequence[int] = view.fields_in(item)
    if any(owners[item.start : item.end]):
        fields = [place for place in fields if not owners[view.fields[place].first_text]]
    title = max(fields, key=view.scores.__getitem__, default=None)
    return title if title is not None and view.scores[title] >= _WEAKEST_NAME else None


def _title_in_slot(view: PageView, item: Item, slot: str, owners: list[Grid | None]) -> int | None:
    for place in sorted(view.fields_in(item), key=view.scores.__getitem__, reverse=True):
        field = view.fields[place]
        if not view.scores[place]:
            break
        if view.slot(field) == slot and not owners[field.first_text]:
            return place
    return None


def _lookalikes(view: PageView, known: dict[str, set[str]], taken: bytearray) -> Iterator[tuple[Item, int]]:
    elements = view.page.elements
    holders = {slot.rpartition(" ")[2] for slot in known}
    for place, field in enumerate(view.fields if elements else ()):
        if (
            taken[field.first_text]
            or kind((element := elements[field.element]).tag, element.classes) not in holders
        ):
            continue
        if not (kinds := known.get(view.slot(field))) or view.scores[place] < _WEAKEST_NAME:
            continue
        index, card = field.element, None
        for _ in range(_DEEPEST_TITLE):
            item = item_of(elements, index)
            if not index or taken.find(1, item.start, item.end) >= 0:
                break
            if card_kind(view, item) in kinds:
                card = item
                if view.prices_in(item.start, item.end):
                    break
            index = elements[index].parent
        # With neither a price nor a class, it could be any link of a menu.
        if card and (
            "." in card_kind(view, card)
            or (view.prices_in(card.start, card.end) and view.best_field(card) == place)
        ):
            yield card, place


def _adverts(view: PageView, grids: Sequence[Grid]) -> Iterator[tuple[Item, int]]:
    elements = view.page.elements
    holders = {
        elements[item.first].parent: grid for grid in grids if len(grid.items) > 2 for item in grid.items
    }
    for parent, grid in holders.items():
        for item in (item_of(elements, index) for index in children_of(elements, parent)):
            title = view.best_field(item) if 0 < view.prices_in(item.start, item.end) < 8 else None
            if title is not None and view.scores[title] >= max(_SURE_NAME, grid.quality / 2):
                yield item, title
