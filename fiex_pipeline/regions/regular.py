"""A page's regular regions: its menus, grids and lists (Silva 2012)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from fiex_pipeline.pages.text import Node, PageText, join_runs
from fiex_pipeline.regions.siblings import (
    children_by_parent,
    group_by_kind,
    group_by_tag,
    kind,
    spanning_items,
)
from fiex_pipeline.regions.somtree import Item, coefficient

THRESHOLD = 0.25
_LONGEST_XPATH = 200  # steps; a longer one starts with // instead


@dataclass(frozen=True, slots=True)
class Region:
    xpath: str  # of the element that holds the items
    coefficient: float
    items: list[Item]

    @property
    def item_count(self) -> int:
        return len(self.items)


@dataclass(frozen=True, slots=True)
class RegionText:
    """A regular region of a page, with the text of each item."""

    page: str
    xpath: str
    coefficient: float
    items: tuple[str, ...]


def find_regions(
    page: PageText, threshold: float = THRESHOLD, families: Mapping[int, Sequence[int]] | None = None
) -> tuple[Region, ...]:
    """The regions among each parent's children, or only in `families`, each of which has several."""
    nodes = page.nodes
    fewest = max(2, ceil(1 / threshold - 1e-9)) if threshold > 0 else len(nodes)
    found: list[tuple[int, float, list[Item]]] = []
    short_rows: dict[tuple[int, str, str], list[Item]] = defaultdict(list)
    for parent, siblings in (children_by_parent(nodes) if families is None else families).items():
        for items in group_by_tag(nodes, siblings):
            if len(items) >= fewest:
                found += [(parent, *region) for region in _regular(nodes, items, threshold)]
            elif len(items) > 1 and parent:
                row, cell = nodes[parent], nodes[items[0].first]
                short_rows[row.parent, kind(row.tag, row.classes), cell.tag] += items
        if len(siblings) >= 2 * fewest:
            for items in spanning_items(nodes, siblings):
                found += [(parent, *region) for region in _regular(nodes, items, threshold)]
    # A grid of three cards a row has no row long enough to pass, so its rows are judged together.
    for (grid, _, _), items in short_rows.items():
        if len(items) >= fewest:
            found += [(grid, *region) for region in _regular(nodes, items, threshold)]
    found.sort(key=lambda region: (region[2][0].first, region[0]))
    return tuple(Region(_xpath(nodes, parent), round(ratio, 4), items) for parent, ratio, items in found)


def with_text(page: PageText, region: Region) -> RegionText:
    items = tuple(join_runs(page.runs[item.start : item.end]).replace("\n", " ") for item in region.items)
    return RegionText(page.name, region.xpath, region.coefficient, items)


def _regular(
    nodes: Sequence[Node], items: list[Item], threshold: float
) -> Iterator[tuple[float, list[Item]]]:
    """The items if they are regular, or else those of their kinds that are."""
    if (ratio := _ratio_within(nodes, items, threshold)) is not None:
        yield ratio, items
        return
    for alike in group_by_kind(nodes, items):
        if len(alike) < len(items) and (ratio := _ratio_within(nodes, alike, threshold)) is not None:
            yield ratio, alike


def _ratio_within(nodes: Sequence[Node], items: list[Item], threshold: float) -> float | None:
    # The merged tree is at least as big as the biggest item. Checking that first keeps deep pages linear.
    sizes = [item.last + 1 - item.first for item in items]
    if len(items) < 2 or max(sizes) > threshold * sum(sizes):
        return None
    ratio = coefficient(nodes, items)
    return ratio if ratio <= threshold else None


def _xpath(nodes: Sequence[Node], index: int) -> str:
    steps: list[str] = []
    while index and len(steps) < _LONGEST_XPATH:
        node = nodes[index]
        steps.append(f"/{node.tag}[{node.nth}]")
        index = node.parent
    return ("/" if index else "/html/body") + "".join(reversed(steps))
