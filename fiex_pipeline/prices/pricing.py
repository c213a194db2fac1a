"""Each record's prices and currency, from all the records of a collection's pages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import HIDDEN, STRUCK
from fiex_pipeline.model.record import PageBlocks, TitleChoice
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.candidates import card_amounts
from fiex_pipeline.prices.choice import ScoredAmount, choose_prices
from fiex_pipeline.prices.comparison import Absence, PricedCard, compare_like_cards
from fiex_pipeline.prices.cues import any_of
from fiex_pipeline.prices.market import address_clues, agreed, locale_clues
from fiex_pipeline.prices.money import currency_code
from fiex_plugins.text import fold


def read_prices(
    pages: Sequence[PageBlocks], stock: Sequence[bool | None], settings: Settings
) -> list[Prices]:
    placed = [(page, record.titled.card) for page in pages for record in page.records]
    currencies = _Currencies(pages, settings)
    results = []
    for (page, card), choice in zip(placed, choose_prices(priced_cards(pages, stock, settings)), strict=True):
        found = _with_own(card.prices, choice.prices()) if card.prices else choice.prices()
        if found.card_price and settings.price == "card":
            is_former = found.list_price and found.list_price > found.card_price
            found = replace(found, price=found.card_price, list_price=found.list_price if is_former else None)
        results.append(currencies.settled(found, card, page))
    return results


def explain_prices(
    pages: Sequence[PageBlocks], stock: Sequence[bool | None], settings: Settings
) -> list[list[ScoredAmount]]:
    """For each record, the amounts that its card shows, each with its role and the evidence."""
    return [choice.explained() for choice in choose_prices(priced_cards(pages, stock, settings))]


def priced_cards(
    pages: Sequence[PageBlocks], stock: Sequence[bool | None], settings: Settings
) -> list[PricedCard]:
    records = [record.titled for page in pages for record in page.records]
    declared = settings.currency or next((page.facts.currency for page in pages if page.facts.currency), None)
    cards = [
        PricedCard(record, amounts, "sold out" if in_stock is False else _on_request(record))
        for record, amounts, in_stock in zip(records, card_amounts(records, declared), stock, strict=True)
    ]
    compare_like_cards(cards)
    return cards


def _on_request(record: TitleChoice) -> Absence:
    if any(amount.role.is_payable and not amount.flags & (HIDDEN | STRUCK) for amount in record.card.amounts):
        return None
    shown = (line.text for line in record.card.lines if not line.flags & HIDDEN)
    return "on request" if _unpriced().search(fold("\n".join(shown))) else None


@cache
def _unpriced() -> re.Pattern[str]:
    return re.compile(rf"^{any_of('unpriced')}", re.MULTILINE)


def _with_own(decided: Prices, read: Prices) -> Prices:
    """What the card's amounts say is fuller than an extractor's choice, if they are about the same price."""
    if decided.price is None or decided.price not in (read.price, read.card_price, read.member_price):
        return decided
    return replace(
        read,
        list_price=read.list_price or decided.list_price,
        max_price=read.max_price or decided.max_price,
        currency=read.currency or decided.currency,
        certainty=decided.certainty,
    )


class _Currencies:
    """The user's setting comes first, then the card's data, the page's, and the other pages'."""

    def __init__(self, pages: Sequence[PageBlocks], settings: Settings) -> None:
        self._settings = settings
        found = {page.facts.currency for page in pages} - {None}
        self._of_all_pages = found.pop() if len(found) == 1 else None
        self._by_place: dict[tuple[str, str | None], str | None] = {}

    def settled(self, found: Prices, card: Card, page: PageBlocks) -> Prices:
        if found.currency or not (
            found.price or found.list_price or found.instalment_price or found.member_price
        ):
            return found
        declared = (
            self._settings.currency,
            (card.stated and card.stated.currency) or None,
            page.facts.currency,
        )
        # Where there are amounts, `facts.currency` has weighed the address and the locale already.
        by_place = None if card.amounts and page.facts.page_url else self._place(page, found.sign)
        return replace(found, currency=currency_code(found.sign, *declared, self._of_all_pages, by_place))

    def _place(self, page: PageBlocks, sign: str | None) -> str | None:
        if (page.name, sign) not in self._by_place:
            address = address_clues(page.facts.page_url or self._settings.base_url, page.facts.language)
            self._by_place[page.name, sign] = (
                address and agreed(sign, address, locale_clues(page.facts.language))
            ) or None
        return self._by_place[page.name, sign]
