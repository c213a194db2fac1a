"""Reads each page of a collection as if it were about one product."""

from collections.abc import Sequence
from typing import NamedTuple

from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.product.amounts import ProductPriceCandidate
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.names import likeness
from fiex_pipeline.extractors.product.prices import price_candidates
from fiex_pipeline.extractors.product.screening import is_plainly_a_listing
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.product.titles import TitleCandidate, title_candidates
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import PageText, StatedOffer
from fiex_pipeline.sources import urls

_STATED_NAME = 0.5  # Metadata may add a brand or leave out a size.
_SCHEMA_ORG = ("json-ld", "microdata")


class ProductReading(NamedTuple):
    """A page's candidates, the likeliest first."""

    layout: Layout
    titles: list[TitleCandidate]
    prices: list[ProductPriceCandidate]
    stated: list[StatedOffer]  # what the page's metadata says of the product, or of its chosen variant
    all_stated: list[StatedOffer]  # of the product and of all its variants


def read_products(views: Sequence[PageView], earlier: Sequence[Proposals]) -> list[ProductReading | None]:
    """None for a page that is plainly a listing, or in which nothing could be a product's name."""
    template = Template([view.page for view in views])
    return [_read(view, before, template) for view, before in zip(views, earlier, strict=True)]


def _read(view: PageView, earlier: Proposals, template: Template) -> ProductReading | None:
    if not view.page.elements or is_plainly_a_listing(view, earlier):
        return None
    layout = Layout(view, earlier["cards"].examined)
    titles = title_candidates(layout, template, earlier["data"].stated)
    return read_with_titles(layout, titles, earlier, template) if titles else None


def read_with_titles(
    layout: Layout, titles: list[TitleCandidate], earlier: Proposals, template: Template
) -> ProductReading:
    """The page as read with the first of the titles."""
    all_stated = _stated_for([*layout.page.products, *earlier["data"].stated], titles[0].text)
    stated = _of_chosen_variant(layout.page, all_stated)
    return ProductReading(
        layout, titles, price_candidates(layout, titles[0], stated, template), stated, all_stated
    )


def _stated_for(products: Sequence[StatedOffer], title: str) -> list[StatedOffer]:
    subjects = [one for one in products if one.relation == "subject"]
    is_alone = len({one.group or one.name for one in subjects if one.source in _SCHEMA_ORG}) == 1
    return [
        one
        for one in subjects
        if is_alone or not one.name or likeness(one.group or one.name, title) >= _STATED_NAME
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
    return {value for _, value in urls.parameters(url)}
