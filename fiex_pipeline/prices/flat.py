"""A page's text nodes as one string, in which a number that tags split is whole again."""

import re
from bisect import bisect_right
from itertools import accumulate

from fiex_pipeline.model.page import BREAK, GLUED, HIDDEN, RAISED, SPOKEN, PageText, TextNode
from fiex_pipeline.prices.money import CENTS_MARK, currencies_by_sign
from fiex_pipeline.regions.siblings import kind
from fiex_plugins.lexicon import class_hints

EDGE = "\x01"  # between text nodes on one line
EDGES = "\n" + EDGE

_CENTS = re.compile(r"[.,]?[0-9]{2}(?:\s?\D{1,4})?")
_HAS_CENTS = re.compile(rf"[.,{CENTS_MARK}]\d\d?$")

# Arabic with its marks, Persian, Devanagari, Bengali, Thai and full-width.
_OTHER_DIGITS = re.compile(
    "[\u0660-\u0669\u066b\u066c\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef\u0e50-\u0e59\uff10-\uff19]"
)


def _as_ascii(digit: re.Match[str]) -> str:
    return {"\u066b": ".", "\u066c": ","}.get(digit[0]) or str(int(digit[0]))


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
        self.text = _OTHER_DIGITS.sub(_as_ascii, "".join(pieces))
        self._ends = list(accumulate(map(len, pieces)))

    def text_node_at(self, offset: int) -> int:
        return bisect_right(self._ends, offset)

    def start_of(self, text_node: int) -> int:
        return self._ends[text_node] - len(self.page.text_nodes[text_node].text)

    def markup(self, text_node: TextNode) -> tuple[str, frozenset[str]]:
        """The kind of element that a text node is in, and what the classes just above it hint at."""
        elements = self.page.elements
        if not elements:
            return "", frozenset()
        element = elements[text_node.element]
        parent = elements[max(element.parent, 0)]
        above = elements[max(parent.parent, 0)]
        hints = class_hints(element.classes)
        if parent.end - parent.start <= 5:
            hints |= class_hints(parent.classes) - {"cents"}
        if element.attributes.get("itemprop") == "price":
            hints |= {"price"}
        path = f"{kind(above.tag, above.classes)} {kind(parent.tag, parent.classes)}"
        return f"{path} {element.tag}.{element.classes}", hints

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
        if text_node.text[0] in ".,":
            return text_node.text
        if not _CENTS.fullmatch(text_node.text) or _HAS_CENTS.search(before):
            return None
        ends_there = len(text_node.text) == 2 or text_node.text[2:].strip() in currencies_by_sign()
        set_as_cents = (
            text_node.gap == GLUED or text_node.flags & RAISED or "cents" in self.markup(text_node)[1]
        )
        return CENTS_MARK + text_node.text if ends_there and set_as_cents else None
