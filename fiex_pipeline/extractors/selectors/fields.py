"""Reads a title or a price from the element that a selector found."""

import re
from dataclasses import replace

from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import (
    BREAK,
    HIDDEN,
    SPOKEN,
    STRUCK,
    Element,
    PageText,
    TextNode,
    join_text,
    tidy,
)
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import caption_of

_LAST_ATTRIBUTE = re.compile(r"\[\s*([\w:-]+)\s*\]\s*(?:,|$)")
_NUMBER = re.compile(r"\d(?:[\d.,' ]*\d)?")


def with_title(card: Card, page: PageText, found: tuple[int, Element], css: str) -> Card:
    index, element = found
    text = _attribute(element, css) or _text(page, element) or tidy(caption_of(element))
    if not text:
        return card
    link = next((line.link for line in card.lines if index <= line.element <= element.last), None)
    same = next((place for place, line in enumerate(card.lines) if line.text == text), None)
    lines = card.lines if same is not None else [*card.lines, Line(text, text, 1.0, link=link, element=index)]
    return replace(card, lines=lines, title_line=len(lines) - 1 if same is None else same)


def price_card(view: PageView, found: tuple[int, Element], css: str) -> Card:
    """A card with only this element's amounts. One that stands alone is meant, whatever its words."""
    index, element = found
    card = Card(css, [], [])
    if element is view.page.elements[index]:
        card = cut_card(view, Item(index, element.last, element.start, element.end), css)
        if not card.lines or not card.amounts:  # it may be one part of a line that the page reads as a whole
            card = _from_text(_text(view.page, element), css)
    attribute = _attribute(element, css)
    if attribute and len({amount.number for amount in card.amounts}) != 1:
        card = _from_text(attribute, css)
    if len({amount.number for amount in card.amounts}) == 1:
        amounts = [
            amount._replace(role=Role.PLAIN, flags=0, hints=frozenset({"price"})) for amount in card.amounts
        ]
        return Card(css, card.lines, amounts[:1])
    return Card(
        css,
        card.lines,
        [amount._replace(flags=amount.flags & ~(element.flags & STRUCK)) for amount in card.amounts],
    )


def _from_text(text: str, kind: str) -> Card:
    view = PageView(PageText("", [TextNode(text, 0, BREAK, 0)] if text else []))
    amounts = view.amounts
    if not amounts and (number := _NUMBER.search(text)):  # with no sign
        amounts = [Amount(number[0], None, Role.PLAIN, None, 0, 0, *number.span(), 0, "", frozenset(), 0)]
    return Card(kind, [Line(text, "", 0.0)], list(amounts))


def _text(page: PageText, element: Element) -> str:
    nodes = page.text_nodes[element.start : element.end]
    unseen = (HIDDEN | SPOKEN) & ~element.flags
    return tidy(join_text([node for node in nodes if not node.flags & unseen] or nodes))


def _attribute(element: Element, css: str) -> str:
    """The value that a selector such as `[data-price]` asks for, or that an empty element holds."""
    names = [name.lower() for name in _LAST_ATTRIBUTE.findall(css)]
    if element.start == element.end:
        names += ["content", "value"]
    return tidy(next(filter(None, map(element.attributes.get, names)), ""))
