"""Turns the variants of a page's products into records: the one that is shown, or all of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from msgspec.structs import replace as replace_fields

from fiex_pipeline.extractors.variant_choice import as_variant_of, named_by_address, only_one, priced_as
from fiex_pipeline.extractors.wording import boilerplate_in
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.model.record import PageBlocks, Record, TitleChoice
from fiex_pipeline.model.source import Variants

MAX_VARIANTS = 2_048  # of one product, which is also the most that Shopify allows


def with_variants(page: PageBlocks, wanted: Variants) -> PageBlocks:
    records, dropped = list[Record](), Counter(page.dropped)
    for record in page.records:
        record = _as_addressed(record, page)
        card = record.titled.card
        variants = [one for one in (card.stated and card.stated.variants) or () if one.price]
        if wanted == "all" and len(variants) > MAX_VARIANTS:
            dropped[f"one of more than {MAX_VARIANTS:,} variants"] += len(variants) - 1
        if wanted == "all" and 0 < len(variants) <= MAX_VARIANTS:
            records += (_with_card(record, each) for each in _cards(record.titled, variants))
        else:
            records.append(record)
    return replace(page, records=records, dropped=dict(dropped))


def _as_addressed(record: Record, page: PageBlocks) -> Record:
    """A response that is one product's data is about the variant that its address or the data names."""
    card = record.titled.card
    if (
        page.facts.page_type != "product"
        or card.extractor != "data"
        or not (card.stated and card.stated.variants)
    ):
        return record
    variants = card.stated.variants
    shown = named_by_address(variants, page.facts.page_url) or only_one(
        one for one in variants if one.is_selected
    )
    return _with_card(record, _card_of(record.titled, shown)) if shown and shown.price else record


def _cards(titled: TitleChoice, variants: list[StatedOffer]) -> Iterator[Card]:
    """The variant that the page shows keeps its card, which has its instalments and its unit price too."""
    card = titled.card
    product, prices = card.stated or StatedOffer(""), card.prices
    names = Counter(one.variant for one in variants)
    for one in variants:
        is_shown = one.variant == product.variant and (names[one.variant] == 1 or one.sku == product.sku)
        own = _card_of(titled, one)
        if is_shown and one.variant and prices and prices.price == Decimal(one.price or 0):
            own = replace(card, product_id=own.product_id, link=own.link)
        yield own


def _card_of(titled: TitleChoice, variant: StatedOffer) -> Card:
    card, product = titled.card, titled.card.stated or StatedOffer("")
    chosen = product.variant.split(" / ") if product.variant else []
    # The lines keep their places, but their links, options and notes on stock are the shown variant's.
    lines = [
        Line("", "", 0.0)
        if place != titled.line and (boilerplate_in(line.text) or line.text.partition(": ")[2] in chosen)
        else replace_fields(line, link=None if variant.url else line.link)
        for place, line in enumerate(card.lines)
    ]
    return replace(
        priced_as(card, variant),
        lines=lines,
        stated=as_variant_of(product, variant)._replace(price=None),  # a price does not confirm itself
        product_id=variant.sku or variant.variant_id,
        link=variant.url or card.link,
        image=variant.image or card.image,
    )


def _with_card(record: Record, card: Card) -> Record:
    return record._replace(titled=record.titled._replace(card=card))
