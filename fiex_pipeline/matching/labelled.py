"""Gives titles that come without a page their pack, typed specs and model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fiex_pipeline.labelling import segment
from fiex_pipeline.matching.items import MatchItem
from fiex_plugins.pack import Pack

_BATCH = 5000  # titles that are held in memory, and learn from one another


def labelled(items: Sequence[MatchItem], packs: Mapping[str, Pack]) -> list[MatchItem]:
    """What an item already says of its specs, such as its brand, stays."""
    titles = sorted({item.full_title for item in items})
    known = {}
    for start in range(0, len(titles), _BATCH):
        batch = titles[start : start + _BATCH]
        for title, found in zip(batch, segment(batch, packs), strict=True):
            values = tuple((name, text) for name, texts in found.values.items() for text in texts)
            known[title] = MatchItem(
                title, condition=found.condition, pack=found.pack, specs=found.specs, values=values
            )
    return [_completed(item, known[item.full_title]) for item in items]


def _completed(item: MatchItem, read: MatchItem) -> MatchItem:
    specs = {**read.specs, **item.specs} if item.specs else read.specs
    condition = item.condition or read.condition
    return replace(item, pack=read.pack, specs=specs, condition=condition, values=read.values)
