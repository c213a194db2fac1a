"""Finds the header that each cell of a price list stands under, such as "Price (EUR)" or "10+"."""

import re
from collections.abc import Iterator

from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import Element, PageText, join_text
from fiex_pipeline.prices.cues import Cue, cue_of_label
from fiex_pipeline.regions.siblings import children_of
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

_UNIT = re.compile(r" ?[(\[,:$€£].*")
_FIGURE = re.compile(r"\W?\d[\d.,]*(?![\d.,]* ?[+–-])")
_SEVERAL = re.compile(r"(?:[2-9]|[1-9]\d+) ?\+?")
_FOR_SEVERAL = Cue(Role.BULK, hint="tier")
_LONGEST_HEADER = 30


def column_cues(page: PageText) -> dict[int, Cue]:
    """What the header calls each text node, in the tables that have a column of prices."""
    tables = [index for index, element in enumerate(page.elements) if element.tag == "table"]
    return {
        text_node: cue
        for table in tables
        for cell, cue in _headed_cells(page, table)
        for text_node in range(cell.start, cell.end)
    }


def _headed_cells(page: PageText, table: int) -> Iterator[tuple[Element, Cue]]:
    elements, rows = page.elements, []
    for child in children_of(elements, table):
        rows += [child] if elements[child].tag == "tr" else children_of(elements, child)
    head = [elements[cell] for cell in children_of(elements, rows[0])] if rows[1:] else []
    texts = {one.place: join_text(page.text_nodes[one.start : min(one.end, one.start + 4)]) for one in head}
    cues = {place: cue for place, text in texts.items() if (cue := _cue_of_header(text))}
    counted = [place for place, text in texts.items() if fold(text).strip(" :.") in phrases("quantity")]
    # A first row with a figure is no header: "Price | 24.00" begins a table of one product's facts.
    is_a_price_list = counted or any(cue.role is Role.SELLING for cue in cues.values())
    if not is_a_price_list or any(map(_FIGURE.match, texts.values())):
        return
    if counted:  # Beside a quantity, a "unit price" is the price.
        cues = {place: cue for place, cue in cues.items() if cue.role is not Role.QUALIFIED or cue.per}
    for row in rows[1:]:
        cells = [elements[cell] for cell in children_of(elements, row)]
        if all("colspan" not in cell.attributes for cell in (*head, *cells)):
            is_a_tier = len(rows) == 2 and any(
                _is_several(page, cell) for cell in cells if cell.place in counted
            )
            for cell in cells:
                if cue := cues.get(cell.place) or (
                    _FOR_SEVERAL if is_a_tier and cell.place not in counted else None
                ):
                    yield cell, cue


def _is_several(page: PageText, cell: Element) -> bool:
    """Among several rows, arithmetic finds the tiers. A single row has only its quantity to go by."""
    return cell.end > cell.start and _SEVERAL.fullmatch(page.text_nodes[cell.start].text) is not None


def _cue_of_header(text: str) -> Cue | None:
    return cue_of_label(_UNIT.sub("", text)) if len(text) < _LONGEST_HEADER else None
