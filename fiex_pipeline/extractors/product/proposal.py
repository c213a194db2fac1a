"""Proposes a page's own product as its one offer, if the page is about it."""

from collections.abc import Sequence

from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.product.card import product_card
from fiex_pipeline.extractors.product.evidence import IS_PRODUCT, ProductEvidence
from fiex_pipeline.extractors.product.reading import ProductReading, read_products
from fiex_pipeline.extractors.view import PageView


def propose(views: Sequence[PageView], earlier: Sequence[Proposals]) -> list[Proposal]:
    return list(map(_proposal, read_products(views, earlier), earlier))


def _proposal(reading: ProductReading | None, earlier: Proposals) -> Proposal:
    if reading is None:
        return Proposal()
    probability = IS_PRODUCT.probability(ProductEvidence(reading, earlier))
    if probability <= 0.5:
        return Proposal(evidence={"own product": probability})
    return Proposal([product_card(reading, probability)], page_type="product")
