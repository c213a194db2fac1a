"""A page's regular regions: its menus, grids and lists (Silva 2012)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from fiex_pipeline.model.page import Element, PageText, join_text
from fiex_pipeline.model.region import Item, Region, RegionText
from fiex_pipeline.regions import THRESHOLD
from fiex_pipeline.regions.siblings import (
    children_by_parent,
    group_by_kind,
    group_by_tag,
    kind,
    spanning_items,
)
from fiex_pipeline.regions.somtree import coefficient

_LONGEST_XPATH = 200  # steps; a longer one starts with // instead


def find_regions(
    page: PageText, threshold: float = THRESHOLD, families: Mapping[int, Sequence[int]] | None = None
) -> tuple[Region, ...]:
    """The regions among each parent's children, or only in `families`, each of which has several."""
    elements = page.elements
    fewest = max(2, ceil(1 / threshold - 1e-9)) if threshold > 0 else len(elements)
    found: list[tuple[int, float, list[Item]]] = []
    short_rows: dict[tuple[int, str, str], list[Item]] = defaultdict(list)
    for parent, siblings in (children_by_parent(elements) if families is None else families).items():
        for items in group_by_tag(elements, siblings):
            if len(items) >= fewest:
                found += [(parent, *region) for region in _regular(elements, items, threshold)]
            elif len(items) > 1 and parent:
                row, cell = elements[parent], elements[items[0].first]
                short_rows[row.parent, kind(row.tag, row.classes), cell.tag] += items
        if len(siblings) >= 2 * fewest:
            for items in spanning_items(elements, siblings):
                found += [(parent, *region) for region in _regular(elements, items, threshold)]
    # A grid of three cards a row has no row long enough to pass, so its rows are judged together.
    for (grid, _, _), items in short_rows.items():
        if len(items) >= fewest:
            found += [(grid, *region) for region in _regular(elements, items, threshold)]
    found.sort(key=lambda region: (region[2][0].first, region[0]))
    return tuple(Region(_xpath(elements, parent), round(ratio, 4), items) for parent, ratio, items in found)


def with_text(page: PageText, region: Region) -> RegionText:
    items = tuple(
        join_text(page.text_nodes[item.start : item.end]).replace("\n", " ") for item in region.items
    )
    return RegionText(page.name, region.xpath, region.coefficient, items)


def _regular(
    elements: Sequence[Element], items: list[Item], threshold: float
) -> Iterator[tuple[float, list[Item]]]:
    """The items if they are regular, or else those of their kinds that are."""
    if (ratio := _ratio_within(elements, items, threshold)) is not None:
        yield ratio, items
        return
    for alike in group_by_kind(elements, items):
        if len(alike) < len(items) and (ratio := _ratio_within(elements, alike, threshold)) is not None:
            yield ratio, alike


def _ratio_within(elements: Sequence[Element], items: list[Item], threshold: float) -> float | None:
    # The merged tree is at least as big as the biggest item. Checking that first keeps deep pages linear.
    sizes = [item.last + 1 - item.first for item in items]
    if len(items) < 2 or max(sizes) > threshold * sum(sizes):
        return None
    ratio = coefficient(elements, items)
    return ratio if ratio <= threshold else None


def _xpath(elements: Sequence[Element], index: int) -> str:
    steps: list[str] = []
    while index and len(steps) < _LONGEST_XPATH:
        element = elements[index]
        steps.append(f"/{element.tag}[{element.nth}]")
        index = element.parent
    return ("/" if index else "/html/body") + "".join(reversed(steps))
