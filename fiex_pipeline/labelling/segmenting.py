"""Titles in, values and typed specs out."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from fiex_pipeline.labelling.choice import choose_packs
from fiex_pipeline.labelling.labeller import block_and_label
from fiex_pipeline.model.offer import Value, values_by_attribute
from fiex_plugins.pack import Pack, SpecValue
from fiex_plugins.specs import typed_specs
from fiex_plugins.text import compose

TitleLabeller = Callable[[Sequence[str], Pack], list[tuple[Value, ...]]]


@dataclass(frozen=True, slots=True)
class Segmented:
    """One title's labelled values, and their typed forms."""

    pack: str
    spans: tuple[Value, ...]
    values: dict[str, list[str]]  # each attribute's, as written
    specs: dict[str, SpecValue]


def segment(
    titles: Sequence[str],
    packs: Mapping[str, Pack],
    pack: str | None = None,
    categories: Sequence[str | None] | None = None,
    label: TitleLabeller = block_and_label,
) -> list[Segmented]:
    """Labels each title with `pack`, else with the pack that its category names, else as its text chooses."""
    titles = list(map(compose, titles))
    rows_by_pack = defaultdict(list)
    for row, name in enumerate([pack] * len(titles) if pack else _packs_of(titles, packs, categories)):
        rows_by_pack[name].append(row)
    results = {}
    for name, rows in rows_by_pack.items():
        chosen = packs[name]
        texts = [titles[row] for row in rows]
        labelled = label(texts, chosen)
        for row, spans in zip(rows, labelled, strict=True):
            values = values_by_attribute(spans)
            results[row] = Segmented(name, spans, values, typed_specs(chosen, values))
    return [results[row] for row in range(len(titles))]


def _packs_of(
    titles: Sequence[str], packs: Mapping[str, Pack], categories: Sequence[str | None] | None
) -> list[str]:
    by_category = {name.casefold(): name for name in packs}
    named = [
        by_category.get((category or "").strip().casefold()) for category in categories or [""] * len(titles)
    ]
    unnamed = [title for title, name in zip(titles, named, strict=True) if name is None]
    chosen = iter(choose_packs(unnamed, packs) if unnamed else ())
    return [next(chosen) if name is None else name for name in named]
