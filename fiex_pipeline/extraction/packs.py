"""Chooses the pack of each record of a collection."""

from collections.abc import Mapping, Sequence

from fiex_pipeline.extraction.batches import in_batches
from fiex_pipeline.labelling import choose_packs
from fiex_pipeline.model.card import Card, PageContent
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.money import three_decimal_mark, to_decimal
from fiex_plugins.pack import Pack


def packs_of_records(
    contents: Sequence[PageContent], found: Sequence[Sequence[TitleChoice]], packs: Mapping[str, Pack]
) -> list[str]:
    """`found` has each page's records, and the result a pack's name for each of all of them."""
    pages = list(zip(map(_heading, contents), found, strict=True))
    chosen = []
    for batch in in_batches(pages, lambda page: len(page[1]), lambda page, part: (page[0], page[1][part])):
        headings = [heading for heading, page in batch for _ in page]
        records = [titled for _, page in batch for titled in page]
        chosen += choose_packs([titled.title for titled in records], packs, headings, rough_prices(records))
    return chosen


def _heading(content: PageContent) -> str:
    """What a page calls itself, with the category that its breadcrumbs end in."""
    facts = content.facts
    category = facts.category or next(
        (card.stated.category for card in content.cards[:1] if card.stated), None
    )
    return f"{category[-1]} | {facts.heading}" if category else facts.heading


def rough_prices(records: Sequence[TitleChoice]) -> list[float | None]:
    """Each card's largest amount. The price is decided later, and its order of magnitude is enough here."""
    amounts = [amount for titled in records for amount in titled.card.amounts]
    mark = three_decimal_mark({amount.number for amount in amounts}, {amount.sign for amount in amounts})

    def rough_price(card: Card) -> float | None:
        if card.prices:
            return float(card.prices.price or 0) or None
        prices = (to_decimal(amount.number, mark) for amount in card.amounts if amount.role.could_be_price)
        return float(max(prices, default=0)) or None

    return [rough_price(titled.card) for titled in records]
