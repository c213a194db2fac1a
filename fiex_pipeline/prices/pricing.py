"""Each record's prices and currency, from all the records of a collection's pages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.candidates import price_candidates
from fiex_pipeline.prices.choice import choose_prices
from fiex_pipeline.prices.money import currency_code


def read_prices(
    pages: Sequence[PageBlocks], stock: Sequence[bool | None], settings: Settings
) -> list[Prices]:
    titled = [record.titled for page in pages for record in page.records]
    declared = Counter(product.currency for page in pages for product in page.products if product.currency)
    page_currency = next(iter(declared)) if len(declared) == 1 else None
    results = []
    for one, amounts, in_stock in zip(titled, price_candidates(titled), stock, strict=True):
        found = one.card.prices or choose_prices(amounts, in_stock is False, settings.price)
        if not found.currency and (found.price or found.list_price or found.instalment_price):
            stated = one.card.stated and one.card.stated.currency
            found = replace(
                found, currency=currency_code(found.sign, settings.currency, stated or None, page_currency)
            )
        results.append(found)
    return results
