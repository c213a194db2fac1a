"""Finds the table cells that stand under a header such as "Price (EUR)"."""

import re
from collections.abc import Iterator

from fiex_pipeline.model.page import Element, PageText
from fiex_pipeline.regions.siblings import children_of
from fiex_plugins.lexicon import phrases
from fiex_plugins.text import fold

_UNIT = re.compile(r" ?[(\[,:$€£].*")
_LONGEST_HEADER = 30


def under_price_headers(page: PageText) -> set[int]:
    """Their text nodes."""
    tables = [index for index, element in enumerate(page.elements) if element.tag == "table"]
    return {
        text_node
        for table in tables
        for cell in _price_cells(page, table)
        for text_node in range(cell.start, cell.end)
    }


def _price_cells(page: PageText, table: int) -> Iterator[Element]:
    elements, rows = page.elements, []
    for child in children_of(elements, table):
        rows += [child] if elements[child].tag == "tr" else children_of(elements, child)
    head = [elements[cell] for cell in children_of(elements, rows[0])] if rows else []
    places = {cell.place for cell in head if _says_price(page, cell)}
    # A first row with a figure is no header: "Price | 24.00" begins a table of one product's facts.
    if not places or any(
        page.text_nodes[cell.start].text[0].isdigit() for cell in head if cell.end > cell.start
    ):
        return
    for row in rows[1:]:
        cells = [elements[cell] for cell in children_of(elements, row)]
        if all("colspan" not in cell.attributes for cell in (*head, *cells)):
            yield from (cell for cell in cells if cell.place in places)


def _says_price(page: PageText, cell: Element) -> bool:
    text = page.text_nodes[cell.start].text if cell.end > cell.start else ""
    return len(text) < _LONGEST_HEADER and _UNIT.sub("", fold(text)) in phrases("price_label")
