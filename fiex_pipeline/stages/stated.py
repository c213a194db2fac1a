"""Joins each record to what its page's data says of the same product."""

from dataclasses import replace

from fiex_pipeline.extractors.data.identity import StatedIndex
from fiex_pipeline.model.record import PageBlocks, Record


def with_stated_offers(page: PageBlocks) -> PageBlocks:
    if not page.products:
        return page
    index = StatedIndex(page.products)

    def joined(record: Record) -> Record:
        card = record.titled.card
        linked = replace(card, link=card.lines[record.titled.line].link or card.link)
        stated = index.stated_for(card, index.find(linked, [record.titled.title]))
        return record._replace(titled=record.titled._replace(card=replace(card, stated=stated)))

    return replace(page, records=list(map(joined, page.records)))
