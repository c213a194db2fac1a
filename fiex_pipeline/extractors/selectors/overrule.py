"""Applies the user's selectors to what the other extractors found."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace

from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.selectors.fields import price_card, with_title
from fiex_pipeline.extractors.selectors.ignoring import without
from fiex_pipeline.extractors.selectors.tree import Tree
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card, PageContent
from fiex_pipeline.model.page import HIDDEN, Element, PageText
from fiex_pipeline.model.region import Item, Parsed
from fiex_pipeline.model.source import Selectors

NAME = "selectors"
PRICE_FIELDS = ("price", "list_price")
_ONLY_ON_SOME_PAGES = ("list_price", "ignore")

Match = tuple[int, Element]


def find_selected(
    pages: Sequence[Parsed], select: Selectors, find_content: Callable[[Sequence[Parsed]], list[PageContent]]
) -> list[PageContent]:
    reduced = [without(page, select.ignore) if select.ignore else None for page, _ in pages]
    pages = [(less, None) if less else whole for less, whole in zip(reduced, pages, strict=True)]
    contents, matched = [], []
    for (page, _), content, less in zip(pages, find_content(pages), reduced, strict=True):
        content, names = _overruled(page, content, select)
        contents.append(content)
        matched.append(names | {"ignore"} if less else names)
    anywhere = set[str]().union(*matched)
    return [
        _with_unmatched(content, select, names | anywhere.intersection(_ONLY_ON_SOME_PAGES))
        for content, names in zip(contents, matched, strict=True)
    ]


def _overruled(page: PageText, content: PageContent, select: Selectors) -> tuple[PageContent, set[str]]:
    """The page's content by the selectors, and the fields that matched."""
    if not page.elements or (page.status or 0) >= 400:
        return content, set()
    tree, view = Tree(page), PageView(page)
    written = {name: css for name in ("title", *PRICE_FIELDS) if (css := getattr(select, name))}
    found = {name: tree.select(css) for name, css in written.items()}
    roots = _innermost(page, tree.select(select.card)) if select.card else []
    matched = {"card"} if roots else set()
    if not roots and not any(card.element >= 0 for card in content.cards):
        roots = _cards_around(page, found, is_needed=bool(content.cards or content.stretch))
    if roots:
        content = _with_cards(content, view, roots)
    cards = []
    for card in content.cards:
        is_whole_page = content.facts.page_type == "product" and not roots
        own = {name: first_in(page, card, its, is_whole_page) for name, its in found.items()}
        if (card.element >= 0 or is_whole_page) and written:
            card = _with_fields(card, view, own, written)
            matched.update(name for name, match in own.items() if match)
        cards.append(card)
    return replace(content, cards=cards), matched


def _with_cards(content: PageContent, view: PageView, roots: Sequence[int]) -> PageContent:
    cards = []
    for index in roots:
        element = view.page.elements[index]
        card = cut_card(view, Item(index, element.last, element.start, element.end), NAME)
        cards.append(replace(card, extractor=NAME))
    is_product = len(cards) == 1 and content.facts.page_type == "product"
    facts = replace(content.facts, page_type="product" if is_product else "listing", reason=None)
    return replace(content, cards=cards, stretch=None, facts=facts, dropped={})


def _with_fields(card: Card, view: PageView, own: dict[str, Match | None], written: dict[str, str]) -> Card:
    if title := own.get("title"):
        card = with_title(card, view.page, title, written["title"])
    selected = {
        name: price_card(view, match, css) if (match := own[name]) else Card(css, [], [])
        for name, css in written.items()
        if name in PRICE_FIELDS
    }
    extractor = NAME if any(own.values()) else card.extractor
    return replace(
        card, selected=selected, extractor=extractor, certainty=1.0 if own.get("price") else card.certainty
    )


def first_in(page: PageText, card: Card, matches: Sequence[Match], is_whole_page: bool) -> Match | None:
    """The card's first match, a shown one before a hidden one. A card may span several siblings."""
    if not is_whole_page:
        if card.element < 0:
            return None
        parts = [card.element, *(line.element for line in card.lines if line.element > card.element)]
        last = max(page.elements[index].last for index in parts)
        matches = [match for match in matches if card.element <= match[0] <= last]
    return min(matches, key=lambda match: bool(match[1].flags & HIDDEN), default=None)


def _innermost(page: PageText, matches: Sequence[Match]) -> list[int]:
    """Where matches nest, the outer one is a wrapper of several, or else the inner one is a part."""
    roots = sorted({index for index, element in matches if element.start < element.end})
    kept: list[int] = []
    for place, index in enumerate(roots):
        last = page.elements[index].last
        is_wrapper = (
            place + 2 < len(roots) and page.elements[roots[place + 1]].last < roots[place + 2] <= last
        )
        if not is_wrapper and not (kept and index <= page.elements[kept[-1]].last):
            kept.append(index)
    return kept


def _cards_around(page: PageText, found: dict[str, list[Match]], is_needed: bool) -> list[int]:
    """Where FIEX saw no cards: for each match, the largest element that holds no other."""
    has_both = bool(found.get("title") and found.get("price"))
    anchors = found.get("title") or found.get("price") or []
    paths = [list(_ancestors(page, index)) for index, _ in anchors] if has_both or is_needed else []
    holders = Counter(index for path in paths for index in path)
    return sorted(
        {alone[-1] for path in paths if (alone := [index for index in path if holders[index] == 1])}
    )


def _ancestors(page: PageText, index: int) -> Iterator[int]:
    while index >= 0:
        yield index
        index = page.elements[index].parent


def _with_unmatched(content: PageContent, select: Selectors, matched: set[str]) -> PageContent:
    """A page with no offers has nothing to match, and a product's page has no cards."""
    if not (content.cards or content.stretch):
        return content
    is_product = content.facts.page_type == "product"
    unmatched = tuple(
        field.name
        for field in fields(select)
        if getattr(select, field.name)
        and field.name not in matched
        and not (is_product and field.name == "card")
    )
    return replace(content, facts=replace(content.facts, unmatched_selectors=unmatched))
