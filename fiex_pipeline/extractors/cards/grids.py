"""Finds a page's grids: the groups of like items that each hold one name and its price."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean
from typing import Literal

from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import is_cut_short
from fiex_pipeline.model.page import HEADING, LINK
from fiex_pipeline.model.region import Item, Region
from fiex_pipeline.regions import THRESHOLD
from fiex_pipeline.regions.regular import find_regions
from fiex_pipeline.regions.siblings import group_by_tag, kind, spanning_items
from fiex_pipeline.regions.somtree import coefficient, item_of

WEAKEST_NAME = 0.15
_NAMED_OPTION = 0.25  # the score of an option of four words or more
_RIVAL_SLOTS = 3
_SEVERAL = 4  # items, from which their likeness is no accident


@dataclass(slots=True)
class Grid:
    items: list[Item]
    slot: str  # of its titles
    quality: float  # the mean score of its titles
    found_as: Literal["grid", "lookalike", "neighbour"] = "grid"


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
    slot = _title_slot(view, titles, owners)
    alike = _members(view, group, titles, slot, owners)
    # Where names without prices take turns with prices without names, each is only part of a card.
    unpriced = sum(item not in titles for item in alike)
    unnamed = sum(item not in alike and not any(owners[item.start : item.end]) for item in priced)
    if min(unpriced, unnamed) > max(1, len(alike) / 5) and unnamed > unpriced / 2:
        return None
    if _prices_lie_between(view, list(alike)):
        return None
    names = [view.fields[title] for item, title in alike.items() if item in titles]
    if len(names) < _SEVERAL and not _resemble(view, {item: alike[item] for item in alike if item in titles}):
        return None
    if len(names) < max(2, len(titles) / 2) or _are_labels(names):
        return None
    return Grid(
        _whole_cards(view, list(alike), owners), slot, fmean(map(view.scores.__getitem__, alike.values()))
    )


def _whole_cards(view: PageView, items: list[Item], owners: list[Grid | None]) -> list[Item]:
    """Items that each have a parent to themselves, with more prices in it, are only parts of those."""
    elements = view.page.elements
    parents = [item_of(elements, elements[item.first].parent) for item in items]
    if len(set(parents)) < len(items) or any(any(owners[one.start : one.end]) for one in parents):
        return items
    richer = sum(
        view.prices_in(parent.start, parent.end) > view.prices_in(item.start, item.end)
        for item, parent in zip(items, parents, strict=True)
    )
    return parents if 2 * richer > len(items) else items


def _members(
    view: PageView, group: Sequence[Item], titles: dict[Item, int], slot: str, owners: list[Grid | None]
) -> dict[Item, int]:
    """The items that are cards of one kind, each with its title."""
    holders = sum(any(owners[item.start : item.end]) for item in titles)

    @cache
    def is_rare(inner_slot: str) -> bool:
        having = sum(
            any(view.slot(view.fields[at]) == inner_slot for at in view.fields_in(one)) for one in titles
        )
        return inner_slot != slot and max(holders, having) < len(titles) / 2

    alike = {}
    for item in group:
        inner = [owner for owner in owners[item.start : item.end] if owner]
        title = _title_in_slot(view, item, slot, owners)
        if title is None or (inner and (item not in titles or any(map(_is_a_price_list, inner)))):
            continue
        # Variants or other sellers can make a list inside a card. A shelf's heading is no such title.
        if all(grid.quality < 0.6 * view.scores[title] or is_rare(grid.slot) for grid in inner):
            alike[item] = title
    if len(alike) < _SEVERAL or holders:
        return alike
    # A template may mark some titles otherwise: the long ones, or those of adverts.
    kinds = {card_kind(view, item) for item in alike if view.page.elements[item.first].classes}
    weakest = min(view.scores[title] for title in alike.values())
    alike |= {
        item: title
        for item, title in titles.items()
        if item not in alike and card_kind(view, item) in kinds and view.scores[title] >= weakest
    }
    return dict(sorted(alike.items()))


def _is_a_price_list(grid: Grid) -> bool:
    """The options of a <select> are offers where they have full names. A card's sizes have short ones."""
    return grid.slot == "option" and grid.quality > _NAMED_OPTION and len(grid.items) >= _SEVERAL


def _title_slot(view: PageView, titles: dict[Item, int], owners: list[Grid | None]) -> str:
    """Of the slots that hold the items' likeliest titles, the one whose lines score most in all."""
    votes = Counter(view.slot(view.fields[title]) for title in titles.values())

    def total(slot: str) -> float:
        places = (_title_in_slot(view, item, slot, owners) for item in titles)
        return sum(view.scores[place] for place in places if place is not None)

    (slot, count), *_ = ranked = votes.most_common(_RIVAL_SLOTS)
    return slot if count == len(titles) else max((slot for slot, _ in ranked), key=total)


def _are_labels(names: Sequence[Field]) -> bool:
    """The same few words beside every price are a part of each card, such as "Our price"."""
    first = names[0]
    if is_cut_short(first.name) or (first.flags & HEADING and first.flags & LINK):
        return False
    return len({one.name for one in names}) < 0.15 * len(names) + 0.8 and len(first.name) < 25


def _prices_lie_between(view: PageView, items: Sequence[Item]) -> bool:
    """Links that hold a name and at most a badge's amount are only parts of cards."""
    between = sum(view.prices_in(one.end, following.start) > 0 for one, following in pairwise(items))
    inside = (any(one.role.could_be_price for one in view.amounts[view.amounts_in(item)]) for item in items)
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
    return title if title is not None and view.scores[title] >= WEAKEST_NAME else None


def _title_in_slot(view: PageView, item: Item, slot: str, owners: list[Grid | None]) -> int | None:
    for place in sorted(view.fields_in(item), key=view.scores.__getitem__, reverse=True):
        field = view.fields[place]
        if not view.scores[place]:
            break
        if view.slot(field) == slot and not owners[field.first_text]:
            return place
    return None
