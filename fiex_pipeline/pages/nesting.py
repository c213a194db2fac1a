"""Mends lists whose items were never closed, so that each lies inside the one before."""

from itertools import pairwise

from fiex_pipeline.pages.text import Node

_SHORTEST_CHAIN = 4
_MOST_UNCLOSED_TAGS = 3  # an item


def unnest_unclosed(nodes: list[Node]) -> None:
    """Make each long chain of like elements, each at the tail of the last, a row of siblings."""
    inner_of: dict[int, int] = {}
    reach: dict[str, int] = {}  # by classes or tag, the last node that lies inside such an element
    for index, node in enumerate(nodes):
        kind = node.classes or node.tag
        if reach.get(kind, -1) < index:
            reach[kind] = node.last
        elif outer := _outer_twin(nodes, node):
            inner_of.setdefault(outer, index)
    for first in sorted(inner_of):
        chain = [first]
        while chain[-1] in inner_of:
            chain.append(inner_of.pop(chain[-1]))
        if len(chain) >= _SHORTEST_CHAIN and _are_alike(nodes, chain):
            _flatten(nodes, chain)


def _outer_twin(nodes: list[Node], node: Node) -> int:
    """The near ancestor of the same kind that has text before this node and none after it, or 0."""
    index = node.parent
    for _ in range(_MOST_UNCLOSED_TAGS):
        outer = nodes[index]
        if not index or (outer.end != node.end and outer.classes != node.classes):
            break
        if outer.tag == node.tag and outer.classes == node.classes and outer.start < node.start:
            return index if node.classes or outer.end == node.end else 0
        index = outer.parent
    return 0


def _are_alike(nodes: list[Node], chain: list[int]) -> bool:
    """Items open in the same way. Wrappers that merely share a tag do not."""
    openings = {(nodes[index + 1].tag, nodes[index + 1].classes) for index in chain[:-1]}
    nested = all(nodes[outer].last >= inner for outer, inner in pairwise(chain))
    sizes = sorted(nodes[b].start - nodes[a].start for a, b in pairwise(chain))
    return (
        nested and len(openings) <= max(1, len(chain) // 4) and 2 <= sizes[-1] <= 3 * sizes[len(sizes) // 2]
    )


def _flatten(nodes: list[Node], chain: list[int]) -> None:
    parent, tail = nodes[chain[0]].parent, nodes[chain[0]].last
    for item, following in pairwise(chain):
        index = nodes[following].parent
        while index >= item:
            nodes[index].end, nodes[index].last = nodes[following].start, following - 1
            index = nodes[index].parent
        nodes[following].parent = parent
    # What followed the innermost item now follows the row.
    for index in range(nodes[chain[-1]].last + 1, tail + 1):
        if chain[0] <= nodes[index].parent < chain[-1]:
            nodes[index].parent = parent
