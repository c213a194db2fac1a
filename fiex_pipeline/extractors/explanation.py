"""The sums behind a page's type, and behind a product page's title and price."""

from collections.abc import Sequence
from typing import NamedTuple

from fiex_pipeline.extractors.choice import listed_offers
from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.page_types.listing import IS_LISTING, listing_features
from fiex_pipeline.extractors.page_types.reasons import REASON, reason_features
from fiex_pipeline.extractors.product.evidence import IS_PRODUCT
from fiex_pipeline.extractors.product.prices import PRICE
from fiex_pipeline.extractors.product.reading import read_products
from fiex_pipeline.extractors.product.titles import TITLE
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.scoring import Term, softmax


class Scored(NamedTuple):
    text: str
    probability: float
    terms: list[Term]
    element: int = -1  # in its page, where it has one


class PageExplanation(NamedTuple):
    """Rivals come with the likeliest first."""

    types: list[Scored]  # "product", then "listing": the first above 0.5 is the type
    reasons: list[Scored]  # that the page would have if it had no offers
    titles: list[Scored]  # that its own product would have
    prices: list[Scored]


def explain_pages(views: Sequence[PageView], proposals: Sequence[Proposals]) -> list[PageExplanation]:
    """`proposals` are what `choice.ask_extractors` gives for these pages."""
    is_read = all("product" in made for made in proposals)
    readings = read_products(views, proposals) if is_read else [None] * len(views)
    return [
        PageExplanation(
            _types(view, made),
            _reasons(view),
            [Scored(one.text, one.probability, TITLE.terms(one.features), one.element) for one in titles],
            [Scored(one.text, one.probability, PRICE.terms(one.features), one.element) for one in prices],
        )
        for view, made, reading in zip(views, proposals, readings, strict=True)
        for titles, prices in [(reading.titles, reading.prices) if reading else ([], [])]
    ]


def _types(view: PageView, proposals: Proposals) -> list[Scored]:
    found = []
    if evidence := "product" in proposals and proposals["product"].evidence:
        found.append(Scored("product", IS_PRODUCT.probability(evidence), IS_PRODUCT.terms(evidence)))
    listed, stretch = listed_offers(proposals)
    if listed or stretch:
        features = listing_features(view, listed, stretch)
        found.append(Scored("listing", IS_LISTING.probability(features), IS_LISTING.terms(features)))
    return found


def _reasons(view: PageView) -> list[Scored]:
    evidence = reason_features(view.page)
    chances = softmax(list(map(REASON.score, evidence.values())))
    found = map(Scored, evidence, chances, map(REASON.terms, evidence.values()))
    return sorted(found, key=lambda one: -one.probability)
