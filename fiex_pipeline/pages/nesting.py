"""Mends lists whose items were never closed, so that each lies inside the one before."""

from itertools import pairwise

from fiex_pipeline.model.page import Element

_SHORTEST_CHAIN = 4
_MOST_UNCLOSED_TAGS = 3  # an item


def unnest_unclosed(elements: list[Element]) -> None:
    """Make each long chain of like elements, each at the tail of the last, a row of siblings."""
    inner_of: dict[int, int] = {}
    reach: dict[str, int] = {}  # by classes or tag, the last node that lies inside such an element
    for index, element in enumerate(elements):
        kind = element.classes or element.tag
        if reach.get(kind, -1) < index:
            reach[kind] = element.last
        elif outer := _outer_twin(elements, element):
            inner_of.setdefault(outer, index)
    for first in sorted(inner_of):
        chain = [first]
        while chain[-1] in inner_of:
            chain.append(inner_of.pop(chain[-1]))
        if len(chain) >= _SHORTEST_CHAIN and _are_alike(elements, chain):
            _flatten(elements, chain)


def _outer_twin(elements: list[Element], element: Element) -> int:
    """The near ancestor of the same kind that has text before this node and none after it, or 0."""
    index = element.parent
    for _ in range(_MOST_UNCLOSED_TAGS):
        outer = elements[index]
        if not index or (outer.end != element.end and outer.classes != element.classes):
            break
        if outer.tag == element.tag and outer.classes == element.classes and outer.start < element.start:
            return index if element.classes or outer.end == element.end else 0
        index = outer.parent
    return 0


def _are_alike(elements: list[Element], chain: list[int]) -> bool:
    """Items open in the same way. Wrappers that merely share a tag do not."""
    openings = {(elements[index + 1].tag, elements[index + 1].classes) for index in chain[:-1]}
    nested = all(elements[outer].last >= inner for outer, inner in pairwise(chain))
    sizes = sorted(elements[b].start - elements[a].start for a, b in pairwise(chain))
    return (
        nested and len(openings) <= max(1, len(chain) // 4) and 2 <= sizes[-1] <= 3 * sizes[len(sizes) // 2]
    )


def _flatten(elements: list[Element], chain: list[int]) -> None:
    parent, tail = elements[chain[0]].parent, elements[chain[0]].last
    for item, following in pairwise(chain):
        index = elements[following].parent
        while index >= item:
            elements[index].end, elements[index].last = elements[following].start, following - 1
            index = elements[index].parent
        elements[following].parent = parent
    # What followed the innermost item now follows the row.
    for index in range(elements[chain[-1]].last + 1, tail + 1):
        if chain[0] <= elements[index].parent < chain[-1]:
            elements[index].parent = parent
