"""Examples for the table that chooses a card's price."""

from collections.abc import Iterator
from functools import cache

from fiex_pipeline.extraction import steps
from fiex_pipeline.extraction.notes import read_stock
from fiex_pipeline.extraction.stated import with_stated_offers
from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.record import PageBlocks
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.choice import PRICE
from fiex_pipeline.prices.comparison import PricedCard, compare_like_cards
from fiex_pipeline.prices.pricing import priced_cards
from training.core import Example, Table
from training.listings import promotions, written
from training.listings.pages import Golds, Listing, PageGold, contents, copied, packs, sampled, saved

_IMPORTANCE_AS_TEXT = 0.4
_IMPORTANCE_ALONE = 0.3  # A short listing or a product's page has no like cards to go by.
_MOST_AMOUNTS_AS_TEXT = 6  # A record with more has mostly run into the next one.


def examples() -> Iterator[Example]:
    for listing in (*saved(), *copied(), *written.price_listings(), *promotions.listings()):
        yield from _examples(listing, "auto", listing.importance)
    for listing in (*saved(), *written.price_listings(), *promotions.listings()):
        yield from _examples(listing, "auto", listing.importance * _IMPORTANCE_ALONE, alone=True)
    for listing in (*saved(), *written.price_listings(as_text=True)):
        yield from _examples(
            listing, "text", listing.importance * (1 if listing.made_up else _IMPORTANCE_AS_TEXT)
        )


def _examples(listing: Listing, method: Method, importance: float, alone: bool = False) -> Iterator[Example]:
    blocks, golds = _records(listing, method)
    placed = [(page.name, record.titled) for page in blocks for record in page.records]
    cards = priced_cards(blocks, read_stock([titled for _, titled in placed]), Settings())
    labelled = [
        (card, right)
        for (page, titled), card in zip(placed, cards, strict=True)
        if card.candidates and not titled.card.prices and (right := _labels(card, golds[page])) is not None
    ]
    for (card, right), weight in sampled(labelled, lambda pair: _shape(*pair)):
        if alone:
            compare_like_cards([card])
        shown = " | ".join(f"{one.value}{'*' * its}" for one, its in zip(card.candidates, right, strict=True))
        note = f"{listing.name}, {method}: {card.record.title[:30]}: {shown[:80]}"
        yield Example(listing.store, card.candidates, right, note, importance * weight, listing.made_up)


@cache
def _records(listing: Listing, method: Method) -> tuple[list[PageBlocks], Golds]:
    found, golds = contents(listing, method)
    return list(map(with_stated_offers, steps.make_blocks(found, packs(), method, "generic"))), golds


def _labels(card: PricedCard, golds: PageGold) -> list[bool] | None:
    """None where the card is not one gold offer's. Of a cash price and a card price, the first is taught."""
    rows = golds.titled(card.record.title)
    values = [float(one.value) for one in card.candidates]
    # Of offers that share a title, the card's own is the one whose price it shows.
    rows = [row for row in rows if not set(values).isdisjoint(row["prices"])] or rows
    if len({tuple(row["prices"]) for row in rows}) != 1 or (rows[0]["optional"] and not rows[0]["prices"]):
        return None
    right = [value in rows[0]["prices"] for value in values]
    is_cut_wrongly = card.record.card.kind == "text" and len(values) > _MOST_AMOUNTS_AS_TEXT
    if is_cut_wrongly or (rows[0]["prices"] and not any(right)):
        return None
    for_cash = [its and one.cue is Role.CASH for one, its in zip(card.candidates, right, strict=True)]
    return for_cash if any(for_cash) else right


def _shape(card: PricedCard, right: list[bool]) -> tuple:
    return (card.absence, *right, *((one.slot, one.cue, one.contends) for one in card.candidates))


TABLE = Table(
    "price",
    PRICE,
    examples,
    "The cards of pages/, web/, shops/ and cases/: as saved, with less markup, and as text. Made-up stores.",
    penalty=0.3,
)
