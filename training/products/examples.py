"""Labelled titles and prices, from real product pages, harder copies of them and made-up buy boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from fiex_pipeline.extractors.choice import EXTRACTORS, ask_extractors
from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.price_blocks import BLOCK_REACH
from fiex_pipeline.extractors.product.reading import read_with_titles
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.product.titles import TitleCandidate, title_candidates
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import HEADING, PageText
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.prices.money import to_decimal
from training.core import Example, copies
from training.core.corpus import PRODUCTS, Row, collections, scorer
from training.products.buy_boxes import made_up_stores

_COPY_IMPORTANCE = 0.5
_STALE = [Decimal(factor) for factor in ("1.13", "1.13", "0.85", "0.3")]  # times the right price


class _Page(NamedTuple):
    layout: Layout
    earlier: Proposals
    template: Template
    gold: Row
    example: Example  # all but its candidates


def title_examples() -> Iterator[Example]:
    for page in _pages(with_price_copies=False):
        titles = title_candidates(page.layout, page.template)
        yield page.example._replace(candidates=titles, right=_right_titles(page.gold, titles))


def price_examples() -> Iterator[Example]:
    """A price is judged from the right title, so a wrong title costs the price nothing here."""
    for page in _pages(with_price_copies=True):
        titles = title_candidates(page.layout, page.template)
        right = [
            one for one, is_right in zip(titles, _right_titles(page.gold, titles), strict=True) if is_right
        ]
        if right:
            prices = read_with_titles(page.layout, right, page.earlier, page.template).prices
            # A few labels are of a struck-out price, which is not to be learned.
            labels = [
                scorer()["price_is_right"](page.gold, one.value) and not one.is_struck for one in prices
            ]
            yield page.example._replace(candidates=prices, right=labels)


def _right_titles(gold: Row, titles: Sequence[TitleCandidate]) -> list[bool]:
    names = [gold[key] for key in ("title", "also_title") if key in gold]
    overlaps = [max(scorer()["overlap"](name, one.text) for name in names) for one in titles]
    return [overlap >= max(scorer()["MIN_OVERLAP"], *overlaps) for overlap in overlaps]


def _pages(with_price_copies: bool) -> Iterator[_Page]:
    for collection in collections(*PRODUCTS):
        pages = [page for page in collection.pages() if page.elements and collection.golds[page.name]]
        golds = [collection.golds[page.name][0] for page in pages]
        example = Example(collection.store, (), (), collection.name)
        real = _prepared(pages, golds, example)
        yield from real
        for page in real[:1]:
            for name, copy in _copies(page, with_price_copies):
                note = f"{collection.name}, {name}"
                yield copy._replace(example=example._replace(note=note, importance=_COPY_IMPORTANCE))
    for name, store in made_up_stores():
        pages = [parse(RawPage(str(number), html.encode())) for number, (html, _) in enumerate(store)]
        yield from _prepared(
            pages, [gold for _, gold in store], Example(name, (), (), name, _COPY_IMPORTANCE, made_up=True)
        )


def _copies(real: _Page, with_price_copies: bool) -> Iterator[tuple[str, _Page]]:
    page, gold = real.layout.page, real.gold

    def prepared(copy: PageText, its_gold: Row) -> _Page:
        return _prepared([copy], [its_gold], real.example)[0]

    places = _price_places(real)
    # Without its metadata, a page that only states its price has none.
    shown_gold = gold if places else gold | {"prices": []}
    yield "no metadata", prepared(copies.without_metadata(page), shown_gold)
    yield "bare", prepared(copies.bare(page), shown_gold)
    if not with_price_copies:
        # Many stores write the <title> for search engines, or give every page the store's own.
        copy = replace(copies.without_metadata(page), title=_other_title(page), url=None)
        yield "another <title>", prepared(copy, shown_gold)
    if with_price_copies and places:
        yield "no price", prepared(copies.without_texts(page, places), gold | {"prices": []})
        factor = _STALE[len(page.text_nodes) % len(_STALE)]
        stale = [
            one._replace(price=f"{Decimal(one.price) * factor:.2f}") for one in page.products if one.price
        ]
        if stale:
            layout = Layout(real.layout.view, real.layout.items)
            layout.page = replace(page, products=stale)
            yield "stale metadata", real._replace(layout=layout)


def _other_title(page: PageText) -> str:
    """A heading from elsewhere on the page, or else a plain line."""
    headings = [node.text for node in page.text_nodes if node.flags & HEADING and node.text not in page.title]
    return headings[-1] if headings and len(page.text_nodes) % 2 else copies.PLAIN_TITLE


def _prepared(pages: Sequence[PageText], golds: Sequence[Row], example: Example) -> list[_Page]:
    views, template = list(map(PageView, pages)), Template(pages)
    proposals = ask_extractors(views, [one for one in EXTRACTORS if one.name in ("cards", "data")])
    return [
        _Page(Layout(view, earlier["cards"].examined), earlier, template, {"optional": False} | gold, example)
        for view, earlier, gold in zip(views, proposals, golds, strict=True)
    ]


def _price_places(page: _Page) -> set[int]:
    """The text nodes of the right price and of the amounts beside it, which a script might have filled in."""
    amounts = page.layout.view.amounts
    right = [
        one.first_text
        for one in amounts
        if any(float(to_decimal(one.number, mark)) in page.gold["prices"] for mark in (None, ",", "."))
    ]
    block = (one for one in amounts if any(abs(one.first_text - place) <= BLOCK_REACH for place in right))
    return {place for one in block for place in range(one.first_text, one.last_text + 1)}
