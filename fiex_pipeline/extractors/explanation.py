"""The sums behind a page's type, and behind a product page's title and price."""

from collections.abc import Sequence
from typing import NamedTuple

from fiex_pipeline.extractors.choice import listed_offers
from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.page_types.listing import IS_LISTING, ListingEvidence
from fiex_pipeline.extractors.page_types.reasons import REASON, is_refusal, reason_candidates
from fiex_pipeline.extractors.page_types.screening import MAY_SELL, is_worth_reading
from fiex_pipeline.extractors.product.evidence import IS_PRODUCT, ProductEvidence
from fiex_pipeline.extractors.product.prices import PRICE
from fiex_pipeline.extractors.product.reading import ProductReading, read_products
from fiex_pipeline.extractors.product.titles import TITLE
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.scoring import Decision, Term
from fiex_pipeline.scoring.features import Candidate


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
            _types(view, made, reading),
            _reasons(view),
            [Scored(one.text, one.probability, TITLE.terms(one), one.element) for one in titles],
            [Scored(one.text, one.probability, PRICE.terms(one), one.element) for one in prices],
        )
        for view, made, reading in zip(views, proposals, readings, strict=True)
        for titles, prices in [(reading.titles, reading.prices) if reading else ([], [])]
    ]


def _types(view: PageView, proposals: Proposals, reading: ProductReading | None) -> list[Scored]:
    if not is_worth_reading(view.outline):
        return [_answer("worth reading", MAY_SELL, view.outline)]
    found = [_answer("product", IS_PRODUCT, ProductEvidence(reading, proposals))] if reading else []
    listed, stretch = listed_offers(proposals)
    if view.page.elements and (listed or stretch):
        found.append(_answer("listing", IS_LISTING, ListingEvidence(view, listed, stretch)))
    return found


def _answer(text: str, decision: Decision[Candidate], candidate: Candidate) -> Scored:
    return Scored(text, decision.probability(candidate), decision.terms(candidate))


def _reasons(view: PageView) -> list[Scored]:
    if not (is_worth_reading(view.outline) or is_refusal(view.page)):
        return [Scored(Reason.NOT_A_SHOP, 1 - MAY_SELL.probability(view.outline), [])]
    rivals = reason_candidates(view.outline)
    shares = REASON.probabilities(rivals).tolist()
    found = [Scored(one.reason, share, REASON.terms(one)) for one, share in zip(rivals, shares, strict=True)]
    return sorted([*found, Scored(Reason.NOT_A_SHOP, 1 - sum(shares), [])], key=lambda one: -one.probability)
