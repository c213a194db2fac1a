"""Runs CSS selectors on a parsed page."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache

from lxml import etree
from lxml.cssselect import CSSSelector

from fiex_pipeline.model.page import Element, PageText

_MARK = "fiex-element"
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


class Tree:
    """The page's elements as an lxml tree. Those that parsing dropped leave blanks, for :nth-child."""

    def __init__(self, page: PageText) -> None:
        self._all = [*page.elements, *page.empty_elements]
        self._kept = len(page.elements)
        self._root = etree.Element("html", {_MARK: "0"})
        children = defaultdict(list)
        for index, element in enumerate(self._all[1:], 1):
            children[element.parent].append(index)
        nodes = {0: self._add(self._root, 0)} if page.elements else {}
        for parent in range(self._kept):
            tags: Counter[str] = Counter()
            count = 0
            for index in sorted(children[parent], key=lambda at: (self._all[at].start, self._all[at].place)):
                element = self._all[index]
                for _ in range(min(element.place - 1 - count, 100)):
                    blank = _tag(element) if tags[element.tag] < element.nth - 1 else "blank"
                    etree.SubElement(nodes[parent], blank)
                    tags[blank] += 1
                    count += 1
                nodes[index] = self._add(nodes[parent], index)
                tags[element.tag] += 1
                count += 1
        for index, node in nodes.items():
            if index < self._kept and page.text_nodes and not len(node):  # for :contains and :empty
                element = self._all[index]
                with suppress(ValueError):
                    node.text = " ".join(one.text for one in page.text_nodes[element.start : element.end])

    def select(self, css: str) -> list[tuple[int, Element]]:
        """The matches in the page's order, each with its index or, if it is empty, its parent's."""
        marks = (node.get(_MARK) for node in _compiled(css)(self._root))
        found = dict.fromkeys(int(mark) for mark in marks if mark)
        return [(at if at < self._kept else self._all[at].parent, self._all[at]) for at in found]

    def _add(self, parent: etree._Element, index: int) -> etree._Element:
        node = etree.SubElement(parent, _tag(self._all[index]))
        for name, value in self._all[index].attributes.items():
            with suppress(ValueError):  # HTML allows names and characters that XML does not
                node.set(name, value)
        node.set(_MARK, str(index))
        return node


def _tag(element: Element) -> str:
    return element.tag if _PLAIN_NAME.fullmatch(element.tag) else "unknown"


@lru_cache(maxsize=256)
def _compiled(css: str) -> CSSSelector:
    return CSSSelector(css, translator="html")
