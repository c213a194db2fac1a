"""Gives each card what the rest of its page says about its title, which is chosen without the page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from fiex_pipeline.extractors.data.identity import StatedIndex
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import name_score
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import HIDDEN, tidy
from fiex_pipeline.model.region import Item

_COUNT = " ()[]0123456789"  # that a filter puts after each value
_LONGEST_ENTRY = 30
_SHARED = 3  # cards
_SAME_START = 15  # characters


def with_title_clues(view: PageView, placed: Sequence[tuple[Item, Card]]) -> list[Card]:
    if not placed:
        return []
    index, entries = StatedIndex(view.page.products), _short_texts_outside(view, [item for item, _ in placed])
    uses = Counter(link for _, card in placed for link in {card.link, *(line.link for line in card.lines)})
    return [
        replace(
            card,
            link=_own_link(card, uses),
            lines=[*(_marked(line, entries) for line in card.lines), *_caption_line(card)],
            stated=index.stated_for(card, index.find(card, ())) if index.offers else card.stated,
        )
        for _, card in placed
    ]


def _own_link(card: Card, uses: Counter[str | None]) -> str | None:
    """A link that several cards share leads to a category or a brand, if the card has another."""
    if not card.link or uses[card.link] < _SHARED:
        return card.link
    return next((line.link for line in card.lines if line.link and uses[line.link] == 1), card.link)


def _short_texts_outside(view: PageView, items: Sequence[Item]) -> set[str]:
    """A page's menus and filters list its brands and categories, which cards repeat beside their titles."""
    nodes = view.page.text_nodes
    outside = (*nodes[: items[0].start], *nodes[items[-1].end :])
    return {node.text.rstrip(_COUNT).lower() for node in outside if len(node.text) < _LONGEST_ENTRY}


def _marked(line: Line, entries: set[str]) -> Line:
    if line.score and line.name.lower() in entries:
        return structs.replace(line, hints=line.hints | {"outside_the_cards"})
    return line


def _caption_line(card: Card) -> list[Line]:
    """The picture's caption, unless a line says much the same. It may be the only name in the card."""
    caption = card.picture_caption
    if any(2 * len(line.name) > len(caption) and line.name[:_SAME_START] in caption for line in card.lines):
        return []
    caption = tidy(caption)
    score = name_score(caption) * min(1.0, max(line.score for line in card.lines))
    hints = frozenset({"caption"})
    return [Line(caption, caption, score, "img", HIDDEN, element=card.element, hints=hints)] if score else []
