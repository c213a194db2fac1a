"""Siblings of one kind: the candidates for a regular region, as in MDR (Liu, Grossman and Zhai 2003)."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from fiex_pipeline.model.page import Element
from fiex_pipeline.model.region import Item
from fiex_pipeline.regions.somtree import item_of

_DIGITS = re.compile(r"\d+")


@lru_cache(maxsize=20_000)
def kind(tag: str, classes: str) -> str:
    """An element's tag and first class. Later classes and numbers often tell one item from the next.

    >>> kind("li", "post-12 featured")
    'li.post-'
    """
    names = classes.split(maxsplit=1)
    return f"{tag}.{_DIGITS.sub('', names[0])}" if names else tag


def children_by_parent(elements: Sequence[Element]) -> dict[int, list[int]]:
    """The children of each node that has several."""
    return {
        index: children_of(elements, index)
        for index, element in enumerate(elements)
        if element.last > index and elements[index + 1].last < element.last
    }


def children_of(elements: Sequence[Element], parent: int) -> list[int]:
    children, index, last = [], parent + 1, elements[parent].last
    while index <= last:
        children.append(index)
        index = elements[index].last + 1
    return children


def group_by_tag(elements: Sequence[Element], siblings: Sequence[int]) -> list[list[Item]]:
    """The siblings that hold text, by tag. An advert or a separator among them does not end a group."""
    groups = defaultdict(list)
    for index in siblings:
        element = elements[index]
        if element.end > element.start:
            groups[element.tag].append(Item(index, element.last, element.start, element.end))
    return list(groups.values())


def group_by_kind(elements: Sequence[Element], items: Sequence[Item]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        element = elements[item.first]
        groups[kind(element.tag, element.classes)].append(item)
    return list(groups.values())


def spanning_items(elements: Sequence[Element], siblings: Sequence[int]) -> Iterator[list[Item]]:
    """Items of several siblings each, where kinds take turns: a heading, then a price, again and again."""
    kinds = [_detailed_kind(elements, index) for index in siblings]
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
        Item(siblings[a], siblings[b] - 1, elements[siblings[a]].start, elements[siblings[b]].start)
        for a, b in pairwise(starts)
    ]
    inside = set(kinds[starts[0] : starts[-1]])
    last, limit = starts[-1], min(len(siblings), starts[-1] + spans[-1])
    while last + 1 < limit and kinds[last + 1] in inside:
        last += 1
    closing = item_of(elements, siblings[last])
    follows = (
        elements[siblings[last + 1]].start
        if last + 1 < len(siblings)
        else elements[elements[closing.first].parent].end
    )
    yield [*items, Item(siblings[starts[-1]], closing.last, elements[siblings[starts[-1]]].start, follows)]


def _detailed_kind(elements: Sequence[Element], index: int) -> str:
    """Rows with no class differ only in what they hold."""
    element = elements[index]
    if element.classes or element.tag not in ("tr", "div", "p"):
        return kind(element.tag, element.classes)
    return " ".join(
        [
            element.tag,
            *(kind(n.tag, n.classes) for n in elements[index + 1 : min(element.last, index + 2) + 1]),
        ]
    )
