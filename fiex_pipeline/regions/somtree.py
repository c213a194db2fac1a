"""The regularity of a list of items, by merging them into a SOMtree (Fernandes et al. 2011; Silva 2012)."""

from collections.abc import Sequence

from fiex_pipeline.model.page import Element
from fiex_pipeline.model.region import Item


def item_of(elements: Sequence[Element], index: int) -> Item:
    element = elements[index]
    return Item(index, element.last, element.start, element.end)


def coefficient(elements: Sequence[Element], items: Sequence[Item]) -> float:
    """The merged tree's nodes over all the items' nodes: 1/n for n equal items, near 1 for unlike ones."""
    merged: dict[tuple[int, str, int], int] = {}
    total = 0
    for item in items:
        first = item.first
        total += item.last + 1 - first
        places: list[int] = []
        roots = 0
        for element in elements[first : item.last + 1]:
            if element.parent < first:
                roots += 1
                path = (-1, element.tag, roots)
            else:
                path = (places[element.parent - first], element.tag, element.nth)
            places.append(merged.setdefault(path, len(merged)))
    return len(merged) / total
