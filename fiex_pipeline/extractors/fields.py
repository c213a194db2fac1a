"""Joins a page's text nodes into fields: the pieces of text that could each be a title, a price or a note."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from fiex_pipeline.extractors.wording import boilerplate_kind, name_score, service_hits
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.page import (
    BREAK,
    CONTROL,
    GLUED,
    HEADING,
    HIDDEN,
    LINK,
    SPOKEN,
    STRUCK,
    Element,
    PageText,
    TextNode,
    join_text,
)
from fiex_plugins.lexicon import class_hints

_APART = HIDDEN | SPOKEN | STRUCK | CONTROL
_EMPHASIS = frozenset({"b", "strong", "em", "i", "mark", "u", "font", "sup", "sub", "span", "small"})
_SEPARATORS = " -–—|:;,·•=*(["


class Field(Struct, frozen=True, gc=False):
    text: str
    name: str  # the text without its amounts and their cues
    first_text: int  # its first text node
    end: int  # one past its last text node
    element: int
    flags: int
    starts_line: bool


def find_fields(page: PageText, amounts: Sequence[Amount]) -> list[Field]:
    text_nodes = page.text_nodes
    priced: dict[int, list[Amount]] = {}
    for amount in amounts:
        for index in range(amount.first_text, amount.last_text + 1):
            priced.setdefault(index, []).append(amount)
    join = (_MarkupJoiner(page) if page.elements else _TextJoiner(text_nodes)).join
    fields, index, count = [], 0, len(text_nodes)
    while index < count:
        first, text_node = index, text_nodes[index]
        text, element = text_node.text, text_node.element
        index += 1
        if first in priced:
            name = _name_beside(text, first, priced[first])
        else:
            while index < count and index not in priced and (shared := join(index)) is not None:
                element = min(element, shared)
                index += 1
            if index > first + 1:
                text = join_text(text_nodes[first:index]).replace("\n", " ")
            name = text
        fields.append(Field(text, name, first, index, element, text_node.flags, text_node.gap == BREAK))
    return fields


def _name_beside(text: str, text_node: int, amounts: list[Amount]) -> str:
    head = text[: amounts[0].start] if amounts[0].first_text == text_node else ""
    tail = text[amounts[-1].end :] if amounts[-1].last_text == text_node else ""
    return max(head.strip(_SEPARATORS), tail.strip(_SEPARATORS), key=name_score)


def _stands_apart(text: str, classes: str) -> bool:
    """Whether an inline element is a title, a price, a badge or a count of reviews of its own."""
    hints = class_hints(classes)
    if not hints.isdisjoint(("title", "price", "badge")):
        return True
    if text[0] in "(0123456789" and text.count(" ") < 3 and ("byline" in hints or service_hits(text)):
        return True
    return bool(classes or " " in text or text[-1] in ":!") and boilerplate_kind(text) is not None


def _is_repeated_in_full(text: str, following: str) -> bool:
    return " " in text and following.startswith(text.rstrip("…. ") or text)


class _MarkupJoiner:
    """Stores make spans into blocks by CSS, and also put tags inside words. The tree tells which is which."""

    def __init__(self, page: PageText) -> None:
        self.text_nodes, self.elements = page.text_nodes, page.elements
        self.with_own_text = {text_node.element for text_node in page.text_nodes}

    def join(self, index: int) -> int | None:
        """The element that holds this text node and the last, if they are one phrase."""
        left, right = self.text_nodes[index - 1], self.text_nodes[index]
        if right.gap == BREAK:
            return right.element if left.element == right.element and right.flags & (HEADING | LINK) else None
        if (left.flags ^ right.flags) & (_APART | LINK) or _is_repeated_in_full(left.text, right.text):
            return None
        shared, other = left.element, right.element
        while shared != other:
            shared, other = min(shared, other), self.elements[max(shared, other)].parent
        inner = [text_node for text_node in (left, right) if text_node.element != shared]
        if not self._holds_one_phrase(shared, [self.elements[text_node.element] for text_node in inner]):
            return None
        return (
            None
            if any(
                _stands_apart(text_node.text, self.elements[text_node.element].classes) for text_node in inner
            )
            else shared
        )

    def _holds_one_phrase(self, index: int, parts: list[Element]) -> bool:
        holder = self.elements[index]
        if holder.flags & HEADING or "title" in class_hints(holder.classes):
            return True
        # A link that holds a whole card has many parts. One that holds a name has few.
        is_name_link = (
            holder.tag == "a" and holder.end - holder.start <= 3 and not any(p.classes for p in parts)
        )
        return (is_name_link or index in self.with_own_text) and all(part.tag in _EMPHASIS for part in parts)


class _TextJoiner:
    """With no markup, text nodes on one line are one phrase unless one is a message that the page repeats."""

    def __init__(self, text_nodes: Sequence[TextNode]) -> None:
        self.text_nodes = text_nodes
        self.counts = Counter(text_node.text for text_node in text_nodes)

    def join(self, index: int) -> int | None:
        left, right = self.text_nodes[index - 1], self.text_nodes[index]
        if right.gap == BREAK:
            return None
        if right.gap == GLUED:
            return (
                0 if left.text[-1].isalnum() and (right.text[0].islower() or len(right.text) == 1) else None
            )
        two_phrases = min(left.text.count(" "), right.text.count(" ")) > 2
        return None if two_phrases or self._stands_alone(left.text) or self._stands_alone(right.text) else 0

    def _stands_alone(self, text: str) -> bool:
        # One repeated word is more often a search term in bold than a message.
        return bool(boilerplate_kind(text)) or not name_score(text) or (self.counts[text] > 1 and " " in text)
