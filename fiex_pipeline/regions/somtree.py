"""The regularity of a list of items, by merging them into a SOMtree (Fernandes et al. 2011; Silva 2012)."""

from collections.abc import Sequence

from msgspec import Struct

from fiex_pipeline.pages.text import Node


class Item(Struct, frozen=True, order=True, array_like=True, gc=False):
    """One or more adjacent siblings: `nodes[first:last + 1]`, whose text is `runs[start:end]`."""

    first: int
    last: int
    start: int
    end: int


def item_of(nodes: Sequence[Node], index: int) -> Item:
    node = nodes[index]
    return Item(index, node.last, node.start, node.end)


def coefficient(nodes: Sequence[Node], items: Sequence[Item]) -> float:
    """The merged tree's nodes over all the items' nodes: 1/n for n equal items, near 1 for unlike ones."""
    merged: dict[tuple[int, str, int], int] = {}
    total = 0
    for item in items:
        first = item.first
        total += item.last + 1 - first
        places: list[int] = []
        roots = 0
        for node in nodes[first : item.last + 1]:
            if node.parent < first:
                roots += 1
                path = (-1, node.tag, roots)
            else:
                path = (places[node.parent - first], node.tag, node.nth)
            places.append(merged.setdefault(path, len(merged)))
    return len(merged) / total
