"""A page's text nodes as one string, in which a number that tags split is whole again."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import (
    BREAK,
    GLUED,
    HEADING,
    HIDDEN,
    LINK,
    RAISED,
    SPOKEN,
    STRUCK,
    Element,
    PageText,
    TextNode,
)
from fiex_pipeline.pages.attributes import names_for_tests
from fiex_pipeline.prices.currencies import common_signs, currencies_by_sign, has_symbol
from fiex_pipeline.prices.headers import column_cues
from fiex_pipeline.prices.money import CENTS_MARK
from fiex_pipeline.regions.siblings import kind
from fiex_plugins.lexicon import class_hints

EDGE = "\x01"  # between text nodes on one line
EDGES = "\n" + EDGE

_PRICE_COLUMNS = (Role.SELLING, Role.FORMER, Role.MEMBER, Role.BULK)
_CENTS = re.compile(r"[.,]?[0-9]{2}(?:\s?\D{1,4})?")
_HAS_CENTS = re.compile(rf"[.,{CENTS_MARK}]\d\d?$")

_NUMBER_ALONE = re.compile(r"\D{0,6}\d[\d .,'’]*")
# "$19 99", "12, 99 €" and "49:90 kr", each a whole text node.
_LOOSE_CENTS = re.compile(
    rf"([{EDGES}]([^\d{EDGES}]{{0,4}})\d{{1,4}}(?:[ .,]\d{{3}})*)"
    rf"( [.,] ?|[.,] |[ :])(?=\d\d([^\d{EDGES}]{{0,5}})(?![^{EDGES}]))"
)
_COUNTED = re.compile(r" ?%|x\b| (?:off|sold|left|pcs|ml|cm|mm|g|kg)\b", re.IGNORECASE)  # "$638 30% OFF"

# Arabic with its marks, Persian, Devanagari, Bengali, Thai, Burmese and full-width, and Adlam's comma.
_OTHER_DIGITS = re.compile(
    "[\u0660-\u0669\u066b\u066c\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef\u0e50-\u0e59\u1040-\u1049"
    "\uff10-\uff19\uff0c\uff0e\u060c\u2e41]"
)
_OTHER_MARKS = {"\u066b": ".", "\u066c": ",", "\uff0c": ",", "\uff0e": ".", "\u060c": ",", "\u2e41": ","}


def _as_ascii(digit: re.Match[str]) -> str:
    return _OTHER_MARKS.get(digit[0]) or str(int(digit[0]))


def _with_cents_joined(found: re.Match[str]) -> str:
    """Marks take the place of the gap, so that every offset stays as it was."""
    whole, before, gap, after = found.groups()
    is_money = any(
        sign in common_signs() or (sign in currencies_by_sign() and has_symbol(sign))
        for sign in (before.strip(), after.strip(" *"))
    )
    return whole + CENTS_MARK * len(gap) if is_money and not _COUNTED.match(after) else found[0]


def _other_names(element: Element) -> str:
    """What an amount's element is called besides its classes, as in title="Sale price"."""
    tooltip = element.attributes.get("title", "")
    is_a_label = 0 < tooltip.count(" ") < 3 and "price" in class_hints(tooltip)
    return f"{names_for_tests(element)} {tooltip}".strip() if is_a_label else names_for_tests(element)


class FlatText:
    def __init__(self, page: PageText) -> None:
        self.page = page
        pieces = [
            ("\n" if text_node.gap == BREAK else EDGE) + text_node.text for text_node in page.text_nodes
        ]
        for index, text_node in enumerate(page.text_nodes):
            if text_node.text[0] in "0123456789.," and index and len(text_node.text) < 12:
                pieces[index] = (
                    self._rejoined(index, "".join(pieces[max(0, index - 2) : index])) or pieces[index]
                )
        self.text = _LOOSE_CENTS.sub(_with_cents_joined, _OTHER_DIGITS.sub(_as_ascii, "".join(pieces)))
        self._ends = list(accumulate(map(len, pieces)))
        self.column_cues = column_cues(page)

    def text_node_at(self, offset: int) -> int:
        return bisect_right(self._ends, offset)

    def start_of(self, text_node: int) -> int:
        return self._ends[text_node] - len(self.page.text_nodes[text_node].text)

    def flags_at(self, offset: int) -> int:
        return self.page.text_nodes[self.text_node_at(offset)].flags

    def is_marked_as_price(self, offset: int, itself: bool = False) -> bool:
        """Whether its column's header or a class calls this text a price: its element's, or one above."""
        if (header := self.column_cues.get(self.text_node_at(offset))) and header.role in _PRICE_COLUMNS:
            return True
        text_node, elements = self.page.text_nodes[self.text_node_at(offset)], self.page.elements
        if not elements:
            return False
        if itself:
            element = elements[text_node.element]
            return element.end - element.start == 1 and "price" in class_hints(element.classes)
        return "price" in self.markup(text_node)[1]

    def markup(self, text_node: TextNode) -> tuple[str, frozenset[str]]:
        """The kind of element that a text node is in, and what the classes just above it hint at."""
        elements = self.page.elements
        if not elements:
            return "", frozenset()
        element = elements[text_node.element]
        parent = elements[max(element.parent, 0)]
        above = elements[max(parent.parent, 0)]
        own = f"{element.classes} {names}".strip() if (names := _other_names(element)) else element.classes
        hints = class_hints(own)
        if parent.end - parent.start <= 5:
            hints |= (class_hints(parent.classes) | class_hints(_other_names(parent))) - {"cents"}
        if "struck" in hints and not text_node.flags & STRUCK:  # said by a name that is no class
            hints |= {"former"}
        if element.attributes.get("itemprop") == "price":
            hints |= {"price"}
        if parent.end - parent.start <= 3 and not self._with_icons.isdisjoint(
            (text_node.element, element.parent)
        ):
            hints |= {"icon"}
        path = f"{kind(above.tag, above.classes)} {kind(parent.tag, parent.classes)}"
        return f"{path} {element.tag}.{own}", hints

    @cached_property
    def _with_icons(self) -> set[int]:
        """The elements that hold a picture or an icon, which may be a store card's logo."""
        page = self.page
        icons = [one.parent for one in page.empty_elements if one.tag in ("i", "svg", "img")]
        pictures = [one.parent for one in page.elements if one.tag == "img"]
        wrappers = (page.elements[at] for at in pictures)
        return {*icons, *pictures, *(one.parent for one in wrappers if one.start == one.end)}

    def _rejoined(self, index: int, before: str) -> str | None:
        """The text node as the rest of the number that `before` ends in, if it is that."""
        text_node, previous = self.page.text_nodes[index], self.page.text_nodes[index - 1]
        if (text_node.flags ^ previous.flags) & (HIDDEN | SPOKEN) and not {text_node.text, previous.text} & {
            ".",
            ",",
        }:
            return None
        if before[-1] in ".," and before[-2].isdigit() and text_node.text[0].isdigit():
            return text_node.text if text_node.gap == GLUED or _CENTS.fullmatch(text_node.text) else None
        if not before[-1].isdigit():
            return None
        is_worded = not _NUMBER_ALONE.fullmatch(previous.text)
        if is_worded and previous.flags & ~text_node.flags & (HEADING | LINK):
            return None  # the figure ends a name, as in "Set of 3"
        if text_node.text[0] in ".,":  # but ",59 €" after "Flour Type 405" is a price of its own
            return None if is_worded and text_node.gap == BREAK else text_node.text
        if not _CENTS.fullmatch(text_node.text) or _HAS_CENTS.search(before):
            return None
        ends_there = len(text_node.text) == 2 or text_node.text[2:].strip() in currencies_by_sign()
        set_as_cents = (
            text_node.gap == GLUED or text_node.flags & RAISED or "cents" in self.markup(text_node)[1]
        )
        return CENTS_MARK + text_node.text if ends_there and set_as_cents else None
