"""Titles in, values and typed specs out."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from fiex_pipeline.labelling.choice import choose_packs
from fiex_pipeline.labelling.describing import Description, describe
from fiex_pipeline.labelling.labeller import block_and_label
from fiex_pipeline.labelling.surroundings import CardContext
from fiex_pipeline.model.offer import Condition, Value, values_by_attribute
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
    condition: Condition | None = None


def segment(
    titles: Sequence[str],
    packs: Mapping[str, Pack],
    pack: str | None = None,
    categories: Sequence[str | None] | None = None,
    label: TitleLabeller = block_and_label,
) -> list[Segmented]:
    """Labels each title with `pack`, else with the pack that its category names, else as its text chooses."""
    titles = list(map(compose, titles))
    names = [pack] * len(titles) if pack else _packs_of(titles, packs, categories)
    rows_by_pack = defaultdict(list)
    for row, name in enumerate(names):
        rows_by_pack[name].append(row)
    by_row: dict[int, tuple[Value, ...]] = {}
    for name, rows in rows_by_pack.items():
        by_row.update(zip(rows, label([titles[row] for row in rows], packs[name]), strict=True))
    labelled, chosen = [by_row[row] for row in range(len(titles))], [packs[name] for name in names]
    if label is block_and_label:
        described = describe(titles, labelled, chosen, [CardContext()] * len(titles))
    else:  # a baseline is shown as it is
        described = [
            Description(spans, typed_specs(its, values_by_attribute(spans)), "", None)
            for spans, its in zip(labelled, chosen, strict=True)
        ]
    return [
        Segmented(name, spans, values_by_attribute(spans), specs, condition)
        for name, (spans, specs, _, condition) in zip(names, described, strict=True)
    ]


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
