"""Joins each record to what its page's data says of the same product."""

from dataclasses import replace

from fiex_pipeline.extractors.data.identity import StatedIndex
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.model.record import PageBlocks, Record


def with_stated_offers(page: PageBlocks) -> PageBlocks:
    if not page.products:
        return page
    index = StatedIndex(page.products)
    return replace(page, records=[_joined(record, index) for record in _each_once(page.records)])


def _joined(record: Record, index: StatedIndex) -> Record:
    card = record.titled.card
    if card.extractor == "product":  # it has chosen among its variants already
        return record
    places = index.find(card, [record.titled.title])
    stated = index.stated_for(card, places)
    if stated:
        # A card stands for the whole product, even where only one variant has the price that it shows.
        variants = stated.variants or _listed_variants([index.offers[place] for place in places])
        stated = stated._replace(variant=card.stated.variant if card.stated else None, variants=variants)
    if stated and card.extractor == "data":  # a price does not confirm itself
        stated = stated._replace(price=None)
    return record._replace(titled=record.titled._replace(card=replace(card, stated=stated)))


def _listed_variants(offers: list[StatedOffer]) -> tuple[StatedOffer, ...] | None:
    """schema.org states each variant on its own."""
    named = {one.variant: one for one in offers if one.variant and one.price and one.source != "data"}
    return tuple(named.values()) if len(named) > 1 else None


def _each_once(records: list[Record]) -> list[Record]:
    """An offer in the data gives way to the same one in the text, whose price is the one that is shown."""
    from_data = [record for record in records if record.titled.card.extractor == "data"]
    from_text = [record.titled for record in records if record.titled.card.extractor == "text"]
    if not from_data or not from_text:
        return records
    index = StatedIndex([record.titled.card.stated for record in from_data if record.titled.card.stated])
    taken = {place for titled in from_text for place in index.find(titled.card, [titled.title])}
    shown = [record for record in records if record.titled.card.extractor != "data"]
    return shown + [record for place, record in enumerate(from_data) if place not in taken]
