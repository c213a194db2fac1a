"""The published method's first and last steps (Porto 2015): the diff, and its records read as offers."""

import re
from collections.abc import Mapping, Sequence
from statistics import fmean

from fiex_pipeline.labelling import choose_packs
from fiex_pipeline.model.card import Card, Line, PageContent
from fiex_pipeline.model.offer import Offer, PageOffers, Value, values_by_attribute
from fiex_pipeline.model.page import BREAK, PageText, TextNode
from fiex_pipeline.model.record import PageBlocks, Record, TitleChoice
from fiex_pipeline.model.source import Settings
from fiex_pipeline.prices.amounts import find_amounts
from fiex_pipeline.prices.money import currency_code, to_decimal
from fiex_pipeline.thesis.diff import new_lines
from fiex_pipeline.thesis.labelling import label_page, ngram_blocks
from fiex_plugins.pack import GENERIC, Pack
from fiex_plugins.specs import typed_specs

_TITLE_LIKE = re.compile(r"(?:\S+ ){4}")


def find_content(pages: Sequence[PageText]) -> list[PageContent]:
    kept = new_lines([page.text.splitlines() for page in pages])
    return [
        PageContent(page.name, stretch=Card("", [Line(line, line, 0.0) for line in lines], []))
        for page, lines in zip(pages, kept, strict=True)
    ]


def make_blocks(
    contents: Sequence[PageContent], packs: Mapping[str, Pack], name: str | None
) -> list[PageBlocks]:
    """The method is given one category a collection: the one that most of the longer lines fit."""
    texts = [content.text for content in contents]
    if name is None:
        lines = [line for text in texts for line in text.splitlines() if _TITLE_LIKE.match(line)]
        fits = [chosen for chosen in choose_packs(lines, packs) if chosen != GENERIC]
        name = max(sorted(set(fits)), key=fits.count, default=GENERIC)
    return [
        PageBlocks(
            content.name,
            [Record(TitleChoice(Card("", [], []), 0, text, 0.0), name, ngram_blocks(text, packs[name]))],
        )
        for content, text in zip(contents, texts, strict=True)
    ]


def build_offers(
    pages: Sequence[PageBlocks], packs: Mapping[str, Pack], collection: str, settings: Settings
) -> list[PageOffers]:
    results = []
    for page in pages:
        ((titled, name, blocks),) = page.records
        records = [values for values in label_page(titled.title, blocks, packs[name]) if values]
        offers: list[Offer] = []
        for values in records:
            place = Offer(collection, page.name, len(offers) + 1, "", pack=name)
            if offer := _as_offer(place, titled.title, values, packs[name], settings):
                offers.append(offer)
        unpriced = len(records) - len(offers)
        results.append(PageOffers(page.name, tuple(offers), {"no price": unpriced} if unpriced else {}))
    return results


def _as_offer(
    place: Offer, text: str, values: Sequence[Value], pack: Pack, settings: Settings
) -> Offer | None:
    """A record is a name and a price: its title is the text before its first price."""
    start = values[0].start
    record = text[start : values[-1].end].replace("\n", " ")
    amounts = find_amounts(PageText("", [TextNode(record, 0, BREAK, 0)]))
    title = record[: amounts[0].start].rstrip() if amounts else ""
    if not title:
        return None
    spans = tuple(
        value._replace(
            text=title[value.start - start : value.end - start],
            start=value.start - start,
            end=value.end - start,
        )
        for value in values
        if value.end - start <= len(title)
    )
    return Offer(
        place.collection,
        place.page,
        place.position,
        title,
        price=to_decimal(amounts[0].number),
        currency=currency_code(amounts[0].sign, settings.currency),
        currency_raw=amounts[0].sign,
        pack=pack.name,
        confidence=round(fmean(value.confidence for value in values), 3),
        spans=spans,
        specs=typed_specs(pack, values_by_attribute(spans)),
    )
