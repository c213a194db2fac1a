"""The entries of a product's table of specs, as "label: value"."""

from collections.abc import Iterator
from itertools import islice, pairwise

from fiex_pipeline.extractors.landmarks import part_hints, shown_text
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.reading import ProductReading
from fiex_pipeline.extractors.wording import boilerplate_in, service_hits
from fiex_pipeline.model.page import CHROME, CONTROL, LINK, Element, PageText
from fiex_pipeline.regions.siblings import children_of
from fiex_pipeline.regions.somtree import item_of

_MOST_ENTRIES = 60
_MOST_NODES = 8  # in an entry
_LONGEST_LABEL, _LONGEST_VALUE = 45, 120
_NOT_SPECS = frozenset({"related", "cart", "breadcrumb", "surcharge", "reviews", "filter"})


def spec_entries(reading: ProductReading) -> list[str]:
    """A table in a closed tab counts too, so hidden entries are kept."""
    layout, place = reading.layout, reading.titles[0].start
    entries = (
        f"{label.rstrip(' :：')}: {value}"
        for label, value in _pairs(layout, place)
        if 1 < len(label) <= _LONGEST_LABEL and label[0].isalpha() and 0 < len(value) <= _LONGEST_VALUE
    )
    plain = (entry for entry in entries if not service_hits(entry) and not boilerplate_in(entry))
    return list(islice(dict.fromkeys(plain), _MOST_ENTRIES))


def _pairs(layout: Layout, title_place: int) -> Iterator[tuple[str, str]]:
    page, taken_until = layout.page, title_place
    for index, element in enumerate(page.elements):
        if (
            element.start < taken_until
            or element.flags & (CHROME | CONTROL)
            or layout.in_teaser[element.start]
        ):
            continue
        size = element.end - element.start
        if element.tag != "dl" and not (0 < size <= _MOST_NODES and element.tag in ("tr", "li", "div", "p")):
            continue
        if element.tag != "dl" and _offers_a_choice(page, index):
            continue
        cells = [page.elements[child] for child in children_of(page.elements, index)]
        cells = [cell for cell in cells if cell.end > cell.start]
        if found := [pair for pair in _read(layout, index, cells) if pair[0]]:
            above = (one for _, one in layout.ancestors(index) if one.start > title_place)
            has_price = layout.view.amounts[layout.view.amounts_in(item_of(page.elements, index))]
            if not any(one.sign for one in has_price) and not any(
                part_hints(one) & _NOT_SPECS for one in above
            ):
                yield from found
            taken_until = element.end


def _offers_a_choice(page: PageText, index: int) -> bool:
    """A row of options says what can be had, and not what this is."""
    element = page.elements[index]
    values = page.text_nodes[element.start + 1 : element.end]
    return any(node.flags & CONTROL for node in values) or sum(bool(node.flags & LINK) for node in values) > 1


def _read(layout: Layout, index: int, cells: list[Element]) -> Iterator[tuple[str, str]]:
    page = layout.page
    element = page.elements[index]
    if any(cell.tag == "dt" for cell in cells):
        terms = ((one, two) for one, two in pairwise(cells) if (one.tag, two.tag) == ("dt", "dd"))
        terms = (pair for pair in terms if not page.text_nodes[pair[1].start].flags & CONTROL)
        yield from ((shown_text(page, one), shown_text(page, two)) for one, two in terms)
    elif len(cells) == 2 and cells[0].start == element.start and _is_a_row(layout, index, cells):
        yield shown_text(page, cells[0]), shown_text(page, cells[1])
    elif element.tag in ("li", "p") and not page.text_nodes[element.start].flags & LINK:
        label, _, value = shown_text(page, element).replace("：", ": ").partition(": ")
        if value and ": " not in value:
            yield label, value


def _is_a_row(layout: Layout, index: int, cells: list[Element]) -> bool:
    """Two cells of a table, or two parts of which the first is a label."""
    label = layout.page.text_nodes[cells[0].start : cells[0].end]
    if len(label) > 2 or label[0].flags & LINK or all(cell.tag == "th" for cell in cells):
        return False
    if layout.page.elements[index].tag == "tr" or label[-1].text.endswith((":", "：")):
        return True
    is_in_specs = any("specs" in part_hints(one) for _, one in islice(layout.ancestors(index), 4))
    return is_in_specs and len(label) == 1 and cells[1].end - cells[1].start <= 2
