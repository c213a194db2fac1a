"""Proposes a page's own product as its one offer, with the evidence that the page is about it."""

from collections.abc import Sequence

from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.product.card import product_card
from fiex_pipeline.extractors.product.evidence import IS_PRODUCT, product_features
from fiex_pipeline.extractors.product.reading import Reading, read_products
from fiex_pipeline.extractors.view import PageView


def propose(views: Sequence[PageView], earlier: Sequence[Proposals]) -> list[Proposal]:
    return list(map(_proposal, read_products(views, earlier), earlier))


def _proposal(reading: Reading | None, earlier: Proposals) -> Proposal:
    if reading is None:
        return Proposal()
    evidence = product_features(reading, earlier)
    probability = IS_PRODUCT.probability(evidence)
    if probability <= 0.5:
        return Proposal(evidence=evidence)
    card = product_card(reading, probability)
    return Proposal([card], page_type="product", evidence=evidence)
