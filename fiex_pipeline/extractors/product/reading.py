"""Reads each page of a collection as if it were about one product."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import parse_qsl

from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.prices import PriceCandidate, price_candidates
from fiex_pipeline.extractors.product.screening import is_plainly_a_listing
from fiex_pipeline.extractors.product.titles import TitleCandidate, likeness, title_candidates
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import PageText, StatedOffer

_SAME_NAME = 0.5
_SCHEMA_ORG = ("json-ld", "microdata")


class Reading(NamedTuple):
    """A page's candidates, the likeliest first."""

    layout: Layout
    titles: list[TitleCandidate]
    prices: list[PriceCandidate]
    stated: list[StatedOffer]  # what the page's metadata says of the product, or of its chosen variant


def read_products(views: Sequence[PageView], earlier: Sequence[Proposals]) -> list[Reading | None]:
    """None for a page that is plainly a listing, or in which nothing could be a product's name."""
    template = _Template([view.page for view in views])
    return [_read(view, before, template) for view, before in zip(views, earlier, strict=True)]


class _Template:
    """The texts that most of a store's pages repeat: what the thesis's diff takes away (Porto, 2015)."""

    def __init__(self, pages: Sequence[PageText]) -> None:
        # Pages with one title may be one product's variants, and prove nothing about each other.
        self._pages = list({page.title or page.name: page for page in pages}.values())

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(text for page in self._pages for text in {node.text for node in page.text_nodes})

    def __contains__(self, text: object) -> bool:
        return len(self._pages) > 1 and self._counts[str(text)] > max(1, 0.75 * len(self._pages))


def _read(view: PageView, earlier: Proposals, template: _Template) -> Reading | None:
    if not view.page.elements or is_plainly_a_listing(view, earlier):
        return None
    layout = Layout(view, earlier["cards"].examined)
    titles = title_candidates(layout, template)
    if not titles:
        return None
    in_data = earlier["data"].stated
    stated = _of_chosen_variant(view.page, _stated_for([*view.page.products, *in_data], titles[0].text))
    return Reading(layout, titles, price_candidates(layout, titles[0], stated, template), stated)


def _stated_for(products: Sequence[StatedOffer], title: str) -> list[StatedOffer]:
    subjects = [one for one in products if one.relation == "subject"]
    is_alone = len({one.group or one.name for one in subjects if one.source in _SCHEMA_ORG}) == 1
    return [
        one
        for one in subjects
        if is_alone or not one.name or likeness(one.group or one.name, title) >= _SAME_NAME
    ]


def _of_chosen_variant(page: PageText, stated: list[StatedOffer]) -> list[StatedOffer]:
    """A variant is chosen by the page's address, or else by a selected option."""
    options = (one.attributes for one in page.elements if one.tag == "option")
    radios = (one.attributes for one in page.empty_elements if "checked" in one.attributes)
    marked = {one.get("value") for one in (*options, *radios) if "selected" in one or "checked" in one}
    for chosen in (_query_values(page.url), marked - {None, ""}) if len(stated) > 1 else ():
        named = [
            one for one in stated if not chosen.isdisjoint({one.sku, one.variant, *_query_values(one.url)})
        ]
        if named:
            return named
    return stated


def _query_values(url: str | None) -> set[str | None]:
    return {value for _, value in parse_qsl((url or "").partition("?")[2].partition("#")[0])}
