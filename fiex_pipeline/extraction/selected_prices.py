"""Puts the prices that the user's selectors found in place of those that FIEX chose."""

from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.record import PageBlocks, Record
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.pricing import read_prices


def with_selected_prices(
    prices: list[Prices], pages: Sequence[PageBlocks], settings: Settings
) -> list[Prices]:
    if not settings.select:
        return prices
    for place, found in _read("price", pages, settings):
        chosen = prices[place]
        is_former = chosen.list_price and found.price and chosen.list_price > found.price
        prices[place] = replace(
            chosen,
            price=found.price,
            max_price=found.max_price,
            list_price=chosen.list_price if is_former else None,
            member_price=None if chosen.member_price == found.price else chosen.member_price,
            sign=found.sign or chosen.sign,
            currency=found.currency if found.sign else chosen.currency or found.currency,
            certainty=1.0 if found.price else 0.0 if chosen.price else chosen.certainty,
        )
    for place, found in _read("list_price", pages, settings):
        prices[place] = replace(prices[place], list_price=found.price)
    return prices


def _read(name: str, pages: Sequence[PageBlocks], settings: Settings) -> list[tuple[int, Prices]]:
    """The selected elements are read together, as cards are, so that "1.299" means the same in all."""
    records = [record for page in pages for record in page.records]
    places = [place for place, record in enumerate(records) if name in record.titled.card.selected]
    alone = [
        replace(page, records=[_alone(one, name) for one in page.records if name in one.titled.card.selected])
        for page in pages
    ]
    return list(zip(places, read_prices(alone, [None] * len(places), settings), strict=True))


def _alone(record: Record, name: str) -> Record:
    titled = record.titled
    part = titled.card.selected[name]
    stated = titled.card.stated and titled.card.stated._replace(price=None, list_price=None)
    card = replace(part, lines=[*part.lines, titled.card.lines[titled.line]], stated=stated)
    return record._replace(titled=titled._replace(card=card, line=len(part.lines)))
