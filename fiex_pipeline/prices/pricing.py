"""Each record's prices and currency, from all the records of a collection's pages."""

from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.candidates import price_candidates
from fiex_pipeline.prices.choice import choose_prices
from fiex_pipeline.prices.market import address_clues, agreed, locale_clues
from fiex_pipeline.prices.money import currency_code


def read_prices(
    pages: Sequence[PageBlocks], stock: Sequence[bool | None], settings: Settings
) -> list[Prices]:
    placed = [(page, record.titled) for page in pages for record in page.records]
    candidates = price_candidates([titled for _, titled in placed])
    currencies = _Currencies(pages, settings)
    results = []
    for (page, titled), amounts, in_stock in zip(placed, candidates, stock, strict=True):
        found = titled.card.prices or choose_prices(amounts, in_stock is False, settings.price)
        if found.card_price and settings.price == "card":
            found = replace(found, price=found.card_price)
        results.append(currencies.settled(found, titled.card, page))
    return results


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
