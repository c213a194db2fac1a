"""The evidence that what looks like a list of offers is one, and is what the page is for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import log1p
from pathlib import Path

from fiex_pipeline.extractors.landmarks import (
    ancestors,
    conventions,
    has_cart_link,
    is_phrase,
    part_hints,
    phrase_kinds,
)
from fiex_pipeline.extractors.page_types.price_tags import (
    is_bare,
    is_in_a_sentence,
    is_money,
    is_monthly,
    is_prose,
    price_tags,
)
from fiex_pipeline.extractors.page_types.reasons import headlines, says_not_found
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, boilerplate_kind
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, PageText
from fiex_pipeline.scoring import Weights

IS_LISTING = Weights(
    Path(__file__).with_name("listing.weights.json"),
    (
        "bias",
        "no markup to judge by",
        "offers in its data",
        "any price tag",
        "price tags",
        "share of amounts that are price tags",
        "share of cards with a price tag",
        "share of cards without one",
        "doubt about the cards",
        "share of cards with a picture",
        "share of amounts in sentences",
        "share of amounts that are bare counts",
        "share of amounts by the month",
        "amounts by the month, with such words",
        "class says price",
        "cards are sold out or unpriced",
        "a buy button",
        "a link to a cart",
        "words of forums, news or jobs",
        "such words, with no known currency",
        "such words all over the page",
        "long paragraphs",
        "metadata states products",
        "metadata says article, job or forum",
        "headed as another kind of page",
        "so headed, with no pictures",
        "so headed, with an order's total",
        "headed as an error",
        "says that nothing matches",
        "says that nothing matches, then suggests",
    ),
)

_SAMPLE = 12  # cards or amounts that are enough to judge by
_NOTICE_REACH = 25  # text nodes before the first card
_LABEL = 40  # characters
_NOT_ZERO = re.compile("[1-9]")
_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*"(\w+)"')


def listing_probability(view: PageView, cards: Sequence[Card], stretch: Card | None) -> float:
    return IS_LISTING.probability(listing_features(view, cards, stretch)) if cards or stretch else 0.0


def listing_features(view: PageView, cards: Sequence[Card], stretch: Card | None) -> dict[str, float]:
    page = view.page
    if not page.elements:
        return {"no markup to judge by": 1.0}
    from_data = [card for card in cards if card.prices]
    marked = [card for card in cards if not card.prices]
    return {
        "offers in its data": max((card.certainty for card in from_data), default=0),
        **_of_amounts(marked[:: len(marked) // _SAMPLE + 1], stretch and _without_frame(page, stretch)),
        **_of_page(page, cards),
        **_of_notices(page, marked),
    }


def _without_frame(page: PageText, stretch: Card) -> Card:
    """The stretch, without the amounts that every page has: in its header, its footer and its cart."""

    def is_framing(index: int) -> bool:
        above = (
            one
            for _, one in ancestors(page, index)
            if one.end - one.start < len(page.text_nodes) / 2 + _SAMPLE
        )
        return any(one.tag in ("header", "footer", "nav") or "cart" in part_hints(one) for one in above)

    if len(stretch.amounts) > _SAMPLE:
        return stretch
    own = [one for one in stretch.amounts if not is_framing(stretch.lines[one.first_text].element)]
    return replace(stretch, amounts=own)


def _of_amounts(cards: Sequence[Card], stretch: Card | None) -> dict[str, float]:
    parts = [*cards, *([stretch] if stretch else [])]
    placed = [(part, one) for part in parts for one in part.amounts if _NOT_ZERO.search(one.number)]
    tags = price_tags(placed, len(cards))
    count, tagged = max(len(placed), 1), {id(part) for part, _ in tags}
    # Of a stretch, only the lines around its amounts say what those are.
    lines = [line for card in cards for line in card.lines] or [
        line
        for part, one in placed[:_SAMPLE]
        for line in part.lines[max(0, one.first_text - 3) : one.last_text + 4]
    ]
    kinds = [phrase_kinds(line.text) for line in lines if len(line.text) < _LABEL]
    labels = [line.text for line in stretch.lines if len(line.text) < _LABEL] if stretch else []
    talk = min(1, sum("talk" in found for found in kinds) / (len(cards) or min(count, _SAMPLE)))
    monthly = sum(is_monthly(*pair) for pair in placed) / count
    return {
        "any price tag": bool(tags),
        "price tags": log1p(min(len(tags), _SAMPLE)),
        "share of amounts that are price tags": len(tags) / max(count, len(cards)),
        "share of cards with a price tag": sum(id(card) in tagged for card in cards) / max(len(cards), 1),
        "share of cards without one": sum(id(card) not in tagged for card in cards) / max(len(cards), 1),
        "share of cards with a picture": sum(bool(card.image) for card in cards) / max(len(cards), 1),
        "doubt about the cards": sum(1 - card.certainty for card in cards) / max(len(cards), 1),
        "share of amounts in sentences": sum(is_in_a_sentence(*pair) for pair in placed) / count,
        "share of amounts that are bare counts": sum(is_bare(*pair) for pair in placed) / count,
        "share of amounts by the month": monthly,
        "such words, with no known currency": talk * (not any(is_money(one) for _, one in placed)),
        "amounts by the month, with such words": monthly * talk,
        "class says price": any("price" in one.hints for _, one in tags),
        "cards are sold out or unpriced": bool(cards)
        and sum(boilerplate_kind(line.text) in IN_PLACE_OF_A_PRICE for line in lines) >= len(cards) / 2,
        "a buy button": any("buy_button" in found for found in kinds),
        "words of forums, news or jobs": talk,
        "such words all over the page": log1p(
            min(_SAMPLE, sum("talk" in phrase_kinds(text) for text in labels))
        ),
    }


def _of_page(page: PageText, cards: Sequence[Card]) -> dict[str, float]:
    heads = headlines(page)
    is_other = any(is_phrase(text, "other_page") for text in heads[:1] + heads[-1:])
    kinds = {kind for text in heads for kind in phrase_kinds(text)}
    described = (one.text for one in page.scripts if "ld+json" in one.attributes.get("type", ""))
    types = {name for text in described for name in _SCHEMA_TYPE.findall(text)}
    texts = [] if cards else [node.text for node in page.text_nodes]
    return {
        "long paragraphs": sum(map(len, filter(is_prose, texts))) / max(sum(map(len, texts)), 1),
        "a link to a cart": has_cart_link(page),
        "metadata states products": bool(page.products),
        "metadata says article, job or forum": not conventions("editorial_types").isdisjoint(types),
        "headed as another kind of page": is_other,
        "so headed, with no pictures": is_other and not any(card.image for card in cards),
        "so headed, with an order's total": is_other
        and any(
            "order_total" in phrase_kinds(node.text) for node in page.text_nodes if not node.flags & HIDDEN
        ),
        "headed as an error": "no_results" in kinds or any(map(says_not_found, heads)),
    }


def _of_notices(page: PageText, cards: Sequence[Card]) -> dict[str, float]:
    """An empty search often goes on with suggestions. A full one may hold the notice for a script to show."""
    first = page.elements[cards[0].element].start if cards and cards[0].element >= 0 else 0
    before = page.text_nodes[max(0, first - _NOTICE_REACH) : first]
    kinds = [phrase_kinds(node.text) for node in before if not node.flags & (HIDDEN | LINK | CHROME)]
    notice = next((at for at, found in enumerate(kinds) if found & {"no_results", "not_found"}), None)
    return {
        "says that nothing matches": notice is not None,
        "says that nothing matches, then suggests": notice is not None
        and any("related" in found for found in kinds[max(notice, len(kinds) - 3) :]),
    }
