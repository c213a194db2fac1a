"""Fills the attributes that a title lacks from the spec list beside it."""

from collections.abc import Sequence

from fiex_pipeline.labelling.labeller import known_values
from fiex_pipeline.offer import Value
from fiex_plugins.pack import MORE_INFO, Pack


def fill_from_details(spans: Sequence[Value], details: str, pack: Pack) -> tuple[Value, ...]:
    """The title's values, then those of `details` (a line an entry) whose attribute the title lacks."""
    if not details:
        return tuple(spans)
    present = {value.attribute for value in spans} | {MORE_INFO}
    found = [value for value in known_values(details, pack) if value.attribute not in present]
    return (*spans, *(value._replace(source="details") for value in found))
