"""How likely each offer's title and price are to be right."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from statistics import median

from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.offer import Offer
from fiex_pipeline.model.record import PageBlocks, Record

_OUTLIER = 40  # times the usual price, either way


def with_confidence(
    offers: Sequence[Offer], pages: Sequence[PageBlocks], prices: Sequence[Prices]
) -> list[Offer]:
    records = [record for page in pages for record in page.records]
    usual_price = median([found.price for found in prices if found.price] or [Decimal(1)])
    return [
        replace(offer, confidence=_confidence(record, found, usual_price))
        for offer, record, found in zip(offers, records, prices, strict=True)
    ]


def _confidence(record: Record, found: Prices, usual_price: Decimal) -> float:
    stated = record.titled.card.stated
    confidence = record.titled.card.certainty * record.titled.certainty * found.certainty
    if found.price and not 1 / _OUTLIER < found.price / usual_price < _OUTLIER:
        confidence *= 0.8
    if found.price and stated and stated.price:
        try:
            confirmed = Decimal(stated.price.replace(",", ".")) == found.price
        except InvalidOperation:
            return round(confidence, 3)
        confidence = 1 - (1 - confidence) / 3 if confirmed else 0.9 * confidence
    return round(confidence, 3)
