"""Siblings of one kind: the candidates for a regular region, as in MDR (Liu, Grossman and Zhai 2003)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from fiex_pipeline.pages.text import Node
from fiex_pipeline.regions.somtree import Item, item_of

_DIGITS = re.compile(r"\d+")


@lru_cache(maxsize=20_000)
def kind(tag: str, classes: str) -> str:
    """An element's tag and first class. Later classes and numbers often tell one item from the next.

    >>> kind("li", "post-12 featured")
    'li.post-'
    """
    names = classes.split(maxsplit=1)
    return f"{tag}.{_DIGITS.sub('', names[0])}" if names else tag


def children_by_parent(nodes: Sequence[Node]) -> dict[int, list[int]]:
    """The children of each node that has several."""
    return {
        index: children_of(nodes, index)
        for index, node in enumerate(nodes)
        if node.last > index and nodes[index + 1].last < node.last
    }


def children_of(nodes: Sequence[Node], parent: int) -> list[int]:
    children, index, last = [], parent + 1, nodes[parent].last
    while index <= last:
        children.append(index)
        index = nodes[index].last + 1
    return children


def group_by_tag(nodes: Sequence[Node], siblings: Sequence[int]) -> list[list[Item]]:
    """The siblings that hold text, by tag. An advert or a separator among them does not end a group."""
    groups = defaultdict(list)
    for index in siblings:
        node = nodes[index]
        if node.end > node.start:
            groups[node.tag].append(Item(index, node.last, node.start, node.end))
    return list(groups.values())


def group_by_kind(nodes: Sequence[Node], items: Sequence[Item]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        node = nodes[item.first]
        groups[kind(node.tag, node.classes)].append(item)
    return list(groups.values())


def spanning_items(nodes: Sequence[Node], siblings: Sequence[int]) -> Iterator[list[Item]]:
    """Items of several siblings each, where kinds take turns: a heading, then a price, again and again."""
    kinds = [_detailed_kind(nodes, index) for index in siblings]
    counts = Counter(kinds)
    usual = sorted(counts.values())[-2:][0]
    recurring = [name for name, count in counts.items() if count >= max(2, 0.7 * usual)]
    if len(recurring) < 2:
        return
    starts = [place for place, name in enumerate(kinds) if name == recurring[0]]
    spans = sorted(b - a for a, b in pairwise(starts))
    if spans[len(spans) // 5] < 2:
        return
    items = [
        Item(siblings[a], siblings[b] - 1, nodes[siblings[a]].start, nodes[siblings[b]].start)
        for a, b in pairwise(starts)
    ]
    inside = set(kinds[starts[0] : starts[-1]])
    last, limit = starts[-1], min(len(siblings), starts[-1] + spans[-1])
    while last + 1 < limit and kinds[last + 1] in inside:
        last += 1
    closing = item_of(nodes, siblings[last])
    follows = (
        nodes[siblings[last + 1]].start
        if last + 1 < len(siblings)
        else nodes[nodes[closing.first].parent].end
    )
    yield [*items, Item(siblings[starts[-1]], closing.last, nodes[siblings[starts[-1]]].start, follows)]


def _detailed_kind(nodes: Sequence[Node], index: int) -> str:
    """Rows with no class differ only in what they hold."""
    node = nodes[index]
    if node.classes or node.tag not in ("tr", "div", "p"):
        return kind(node.tag, node.classes)
    return " ".join(
        [node.tag, *(kind(n.tag, n.classes) for n in nodes[index + 1 : min(node.last, index + 2) + 1])]
    )
