"""Gives each offer its labelled values, typed specs and condition, and the unit price that they imply."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from fiex_pipeline.extraction.notes import spec_list
from fiex_pipeline.labelling import label_titles
from fiex_pipeline.labelling.describing import Description, describe
from fiex_pipeline.labelling.surroundings import CardContext, OtherLine
from fiex_pipeline.model.offer import Offer, PageFacts, Unit, Value
from fiex_pipeline.model.page import CONTROL, HIDDEN, SPOKEN, tidy
from fiex_pipeline.model.record import PageBlocks, Record, TitleChoice
from fiex_plugins.pack import NET_CONTENT, Pack

_LONGEST_LINE = 80  # characters; a longer one is prose
_UNIT_PRICE_STEP = Decimal("0.0001")


def with_specs(
    offers: Sequence[Offer], pages: Sequence[PageBlocks], packs: Mapping[str, Pack]
) -> list[Offer]:
    placed = [(record, page.facts) for page in pages for record in page.records]
    records = [record for record, _ in placed]
    chosen = [packs[record.pack] for record in records]
    around = [_surroundings(offer, *its) for offer, its in zip(offers, placed, strict=True)]
    described = describe([record.titled.title for record in records], _label(records, packs), chosen, around)
    return list(map(_described, offers, chosen, described))


def _label(records: Sequence[Record], packs: Mapping[str, Pack]) -> list[tuple[Value, ...]]:
    by_pack = defaultdict(list)
    for place, record in enumerate(records):
        by_pack[record.pack].append(place)
    spans: dict[int, tuple[Value, ...]] = {}
    for name, places in by_pack.items():
        titles = [records[place].titled.title for place in places]
        blocks = [records[place].blocks for place in places]
        spans.update(zip(places, label_titles(titles, blocks, packs[name]), strict=True))
    return [spans[place] for place in range(len(records))]


def _surroundings(offer: Offer, record: Record, facts: PageFacts) -> CardContext:
    stated = record.titled.card.stated
    is_measured = offer.unit in ("kg", "l")
    return CardContext(
        _other_lines(record.titled),
        spec_list(record.titled),
        tidy(stated.brand) if stated and stated.brand else None,
        offer.condition,
        facts.heading,
        facts.brands,
        offer.price / offer.unit_price if is_measured and offer.price and offer.unit_price else None,
        offer.variant or "",
    )


def _other_lines(titled: TitleChoice) -> list[OtherLine]:
    others, seen, before = [], Counter[str](), ""
    for place, line in enumerate(titled.card.lines):
        is_shown = not line.flags & (HIDDEN | SPOKEN | CONTROL)
        if is_shown and len(line.text) <= _LONGEST_LINE and line.text == line.name and place != titled.line:
            seen[line.slot] += 1
            if line.text != titled.title:
                others.append(OtherLine(line.text, f"{seen[line.slot]} {line.slot}", before))
        before = line.text
    return others


def _described(offer: Offer, pack: Pack, description: Description) -> Offer:
    spans, specs, details, condition = description
    offer = replace(offer, pack=pack.name, spans=spans, specs=specs, details=details, condition=condition)
    if (
        offer.unit_price is None
        and offer.price
        and offer.max_price is None
        and (content := _content(offer, pack))
    ):
        amount, unit = content
        return replace(offer, unit_price=(offer.price / amount).quantize(_UNIT_PRICE_STEP), unit=unit)
    return offer


def _content(offer: Offer, pack: Pack) -> tuple[Decimal, Unit] | None:
    """How many kilos, litres or pieces the price buys."""
    weight, volume, pieces = (
        Decimal(str(offer.specs[column.name]))
        if column.name in offer.specs and column in pack.derived
        else None
        for column in NET_CONTENT
    )
    if size := weight or volume:
        return size * (pieces or 1) / 1000, "kg" if weight else "l"
    return (pieces, "piece") if pieces and pieces > 1 else None
