"""Joins each record to what its page's data says of the same product."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.model.record import PageBlocks, Record


def with_stated_offers(page: PageBlocks) -> PageBlocks:
    products = _unambiguous(page.products)

    def joined(record: Record) -> Record:
        card = record.titled.card
        stated = card.stated or products.get(record.titled.title.casefold())
        return record._replace(titled=record.titled._replace(card=replace(card, stated=stated)))

    return replace(page, records=list(map(joined, page.records))) if products else page


def _unambiguous(products: Sequence[StatedOffer]) -> dict[str, StatedOffer]:
    counts = Counter(product.name.casefold() for product in set(products))
    return {product.name.casefold(): product for product in products if counts[product.name.casefold()] == 1}
