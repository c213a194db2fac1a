"""Gives each offer its labelled values and typed specs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fiex_pipeline.labelling import fill_from_details, label_titles
from fiex_pipeline.model.offer import Offer, Value, values_by_attribute
from fiex_pipeline.model.record import PageBlocks, Record
from fiex_pipeline.stages.notes import spec_list
from fiex_plugins.pack import Pack
from fiex_plugins.specs import typed_specs


def with_specs(
    offers: Sequence[Offer], pages: Sequence[PageBlocks], packs: Mapping[str, Pack]
) -> list[Offer]:
    records = [record for page in pages for record in page.records]
    labelled = []
    for offer, record, spans in zip(offers, records, _label(records, packs), strict=True):
        pack, details = packs[record.pack], spec_list(record.titled)
        spans = fill_from_details(spans, details, pack) if details else spans
        specs = typed_specs(pack, values_by_attribute(spans))
        labelled.append(replace(offer, pack=pack.name, spans=spans, specs=specs, details=details))
    return labelled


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
