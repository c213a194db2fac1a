"""Reads the rating, seller, shipping and id that each card of a listing shows."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from fiex_pipeline.extractors.details.breadcrumbs import category_of
from fiex_pipeline.extractors.details.codes import labelled_codes
from fiex_pipeline.extractors.details.ratings import first_of, ratings_in_attributes, ratings_in_lines
from fiex_pipeline.extractors.details.selling import seller_in, shipping_in
from fiex_pipeline.model.card import Card, Details, PageContent
from fiex_pipeline.model.page import Element, PageText

_ID_NAME = re.compile(
    r"(?:data-)?(?:(?:product|item|article|listing|goods)[-_]?(?:id|sku|code|number)|id_product|sku|asin)"
)
_ID_LENGTHS = range(2, 65)


def with_details(content: PageContent, page: PageText) -> PageContent:
    """A listing with its category, and with what its cards show besides their titles and prices."""
    if content.facts.page_type != "listing" or not page.elements:
        return content
    empty_starts = [element.start for element in page.empty_elements]
    cards, ids = [], []
    for card in content.cards:
        elements = _elements_of(card, page, empty_starts) if card.element >= 0 else []
        cards.append(replace(card, details=_details(card, page, elements)) if elements else card)
        ids.append(None if card.product_id or not elements else _product_id(card, elements))
    counts = Counter(ids)  # an id that several cards share is no product's
    cards = [
        replace(card, product_id=found) if found and counts[found] == 1 else card
        for card, found in zip(cards, ids, strict=True)
    ]
    return replace(content, cards=cards, facts=replace(content.facts, category=category_of(page)))


def id_in_markup(element: Element) -> str | None:
    """A product's id in a data attribute, or in a field of an order form."""
    found = element.attributes
    pairs = [(found.get("name", ""), found.get("value", ""))] if element.tag == "input" else found.items()
    return next((value for name, value in pairs if _is_an_id(name) and len(value) in _ID_LENGTHS), None)


def _elements_of(card: Card, page: PageText, empty_starts: Sequence[int]) -> list[Element]:
    """Those with attributes, the empty ones included. A card may span several siblings."""
    first = page.elements[card.element]
    last = max(first.last, *(line.element for line in card.lines))
    end = max(first.end, page.elements[last].end)
    empty = page.empty_elements[bisect_left(empty_starts, first.start) : bisect_right(empty_starts, end)]
    own = page.elements[card.element : last + 1]
    return [
        first,
        *(one for one in own[1:] if one.attributes),
        *(one for one in empty if card.element <= one.parent <= last),
    ]


def _details(card: Card, page: PageText, elements: Sequence[Element]) -> Details:
    # A name may hold the same words: "5 Star Chocolate", "Free Delivery Sticker".
    title = max(card.lines, key=lambda line: line.score)
    lines = [line for line in card.lines if line is not title]
    places = [place for place, line in enumerate(card.lines) if line is not title]
    marked = [one for one in elements if one.attributes.get("alt") != card.picture_caption]
    found = (*ratings_in_lines(page, lines), *ratings_in_attributes(page, marked))
    rating = first_of(one for _, one in found)
    shipping = shipping_in(
        lines, lambda index: [one for one in card.amounts if one.first_text == places[index]]
    )
    return Details(rating.score, rating.reviews, seller_in(page, lines), shipping)


def _product_id(card: Card, elements: Sequence[Element]) -> str | None:
    printed = (code for _, kind, code in labelled_codes(card.lines) if kind == "sku")
    return next(filter(None, map(id_in_markup, elements)), None) or next(printed, None)


@lru_cache(maxsize=5_000)
def _is_an_id(name: str) -> bool:
    return _ID_NAME.fullmatch(name.lower()) is not None
