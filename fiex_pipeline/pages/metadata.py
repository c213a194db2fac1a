"""All that a page's metadata says of products."""

from collections.abc import Sequence
from typing import Any

from fiex_pipeline.model.page import PageText, StatedOffer
from fiex_pipeline.pages.jsonld import read_json_ld
from fiex_pipeline.pages.microdata import read_page_microdata
from fiex_pipeline.pages.open_graph import read_open_graph

# These describe one price, so they come from one source.
_WITH_THE_PRICE = ("list_price", "max_price")


def read_products(page: PageText) -> list[StatedOffer]:
    """One result for each source, product and variant. The most exact source comes first."""
    return [*read_json_ld(page.scripts, page.saved_on), *read_page_microdata(page), *read_open_graph(page)]


def combined(sources: Sequence[StatedOffer]) -> StatedOffer:
    """What several sources say of one offer. The first to state a field decides it."""
    first = sources[0]
    for other in sources[1:]:
        other_price = first.price and other.price and float(first.price) != float(other.price)
        missing: dict[str, Any] = {
            field: theirs
            for field, ours, theirs in zip(first._fields, first, other, strict=True)
            if ours in (None, "") and not (other_price and field in _WITH_THE_PRICE)
        }
        first = first._replace(**missing)
    return first


def common_to(variants: Sequence[StatedOffer]) -> StatedOffer:
    """What holds whichever of these variants is meant. A product is in stock if one of them is."""
    first = variants[0]
    differing: dict[str, Any] = {
        field: None
        for field, values in zip(first._fields, zip(*variants, strict=True), strict=True)
        if StatedOffer._field_defaults.get(field, "") is None and len(set(values)) > 1
    }
    if any(variant.in_stock for variant in variants):
        differing["in_stock"] = True
    return first._replace(**differing)
