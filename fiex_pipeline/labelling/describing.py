"""From a collection's labelled titles, and what their pages say besides, to each offer's specs."""

from collections.abc import Sequence
from typing import NamedTuple

from fiex_pipeline.labelling.assembly import with_the_rest
from fiex_pipeline.labelling.brands import add_brands
from fiex_pipeline.labelling.conditions import add_conditions
from fiex_pipeline.labelling.details import fill_from_details
from fiex_pipeline.labelling.drafts import TitleDraft
from fiex_pipeline.labelling.index import index_of
from fiex_pipeline.labelling.labeller import known_values
from fiex_pipeline.labelling.sizing import add_net_content
from fiex_pipeline.labelling.surroundings import CardContext
from fiex_pipeline.model.offer import Condition, Value, values_by_attribute
from fiex_plugins.derived import all_specs
from fiex_plugins.pack import MORE_INFO, Pack, SpecValue


class Description(NamedTuple):
    spans: tuple[Value, ...]
    specs: dict[str, SpecValue]
    details: str
    condition: Condition | None


def describe(
    titles: Sequence[str],
    labelled: Sequence[Sequence[Value]],
    packs: Sequence[Pack],
    around: Sequence[CardContext],
) -> list[Description]:
    """Each offer's values and specs. The offers learn from one another, so they should be one shop's."""
    drafts = []
    for title, spans, pack, its in zip(titles, labelled, packs, around, strict=True):
        values = fill_from_details(spans, its.details, pack) if its.details else spans
        drafts.append(
            TitleDraft(title, pack, its, [v for v in values if v.attribute != MORE_INFO], its.details)
        )
        if its.variant:
            _add_variant_values(drafts[-1])
    add_net_content(drafts)
    add_conditions(drafts)
    add_brands(drafts)
    return list(map(_finished, drafts))


def _add_variant_values(draft: TitleDraft) -> None:
    found = [
        v for v in known_values(draft.around.variant, draft.pack) if v.attribute not in (MORE_INFO, "brand")
    ]
    known = {(value.attribute, value.text) for value in draft.values}
    found = [value for value in found if (value.attribute, value.text) not in known]
    overruled = {value.attribute for value in found}
    draft.values = [value for value in draft.values if value.attribute not in overruled]
    for value in found:
        draft.add(
            value.attribute, "details", draft.around.variant, (value.start, value.end), value.confidence
        )


def _finished(draft: TitleDraft) -> Description:
    in_title = sorted((v for v in draft.values if v.source == "title"), key=lambda value: value.start)
    has_rest = MORE_INFO in index_of(draft.pack).attributes
    spans = with_the_rest(draft.title, in_title) if has_rest else tuple(in_title)
    spans += tuple(value for value in draft.values if value.source != "title")
    specs = all_specs(draft.pack, values_by_attribute(spans)) | draft.specs
    return Description(spans, specs, draft.details, draft.condition)
