"""Matches a style sheet's selector against an element while its page is still being built."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cssselect import parser

from fiex_pipeline.model.page import Element
from fiex_plugins.lexicon import read_lexicon

_FARTHEST_ANCESTOR = 40
_LONGEST_SELECTOR = 8  # parts; matching a longer one could take very long


def matches(selector: Any, element: Element, elements: Sequence[Element], unknown: bool) -> bool:
    """`selector` is cssselect's tree. `unknown` is the answer where a script or the reader would decide."""
    return _Matcher(elements, unknown).matches(selector, element)


class _Matcher:
    def __init__(self, elements: Sequence[Element], unknown: bool) -> None:
        self._elements, self._unknown = elements, unknown
        self._steps_left = _FARTHEST_ANCESTOR * _LONGEST_SELECTOR

    def matches(self, selector: Any, element: Element) -> bool:
        match selector:
            case parser.Element():
                tag = (selector.element or element.tag).lower()
                return tag == element.tag or (tag == "html" and element.parent < 0)
            case parser.CombinedSelector():
                return self.matches(selector.subselector, element) and self._in_context(selector, element)
        return self._holds(selector, element) and self.matches(selector.selector, element)

    def _holds(self, selector: Any, element: Element) -> bool:
        match selector:
            case parser.Class():
                name = selector.class_name
                return name in element.attributes.get("class", "").split() or (
                    self._unknown and _is_state(name)
                )
            case parser.Hash():
                return element.attributes.get("id") == selector.id
            case parser.Attrib() if selector.operator in ("exists", "="):
                value = element.attributes.get(selector.attrib)
                return value is not None and (selector.value is None or value == selector.value.value)
            case parser.Negation():
                return not matches(selector.subselector, element, self._elements, not self._unknown)
        return self._unknown

    def _in_context(self, selector: Any, element: Element) -> bool:
        if selector.combinator not in (" ", ">"):
            return self._unknown
        while element.parent >= 0:
            self._steps_left -= 1
            if self._steps_left < 0:
                return self._unknown
            element = self._elements[element.parent]
            if self.matches(selector.selector, element):
                return True
            if selector.combinator == ">":
                break
        return False


@lru_cache(maxsize=4096)
def _is_state(class_name: str) -> bool:
    words = re.findall("[a-z]+", class_name.lower())
    return bool(words) and words[-1] in read_lexicon("styles")["states"] and words[0] != "no"
