"""From a table of products to a pack's attributes and example titles."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from fiex_pipeline.authoring.columns import AttributeDraft, draft_attribute
from fiex_pipeline.authoring.kinds import PRODUCT_TYPE, add_kinds
from fiex_pipeline.authoring.measures import cell_amount
from fiex_pipeline.authoring.sheets import Column, read_sheet
from fiex_pipeline.authoring.vocabulary import is_among, vocabulary
from fiex_plugins.errors import FiexError
from fiex_plugins.names import identifier
from fiex_plugins.pack import MORE_INFO, NET_CONTENT
from fiex_plugins.specs import value_key

_PROSE_WORDS = 7  # a column whose cells are usually longer holds sentences, not values
_EXAMPLES = 3
_FIRST = (PRODUCT_TYPE, "brand", "model")  # as titles have them
_BETWEEN_QUANTITIES = re.compile(r", |(?<=\D)[,/] ?")


@dataclass
class CatalogueSummary:
    attributes: list[AttributeDraft] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # a few, for the pack's examples
    notes: list[str] = field(default_factory=list)  # what the user should know of how it was read


def read_catalogue(path: Path, pack_name: str) -> CatalogueSummary:
    sheet = read_sheet(path, identifier(pack_name))
    catalogue, titles = _from_columns(sheet.columns, pack_name)
    attributes = catalogue.attributes
    if not attributes:
        why = "; ".join(catalogue.notes) or "it needs a column an attribute, such as brand"
        raise FiexError(f"{sheet.place}: found no attribute's values: {why}")
    named = {draft.name for draft in attributes}
    attributes += [AttributeDraft(name, "", []) for name in ("brand", "model") if name not in named]
    attributes.sort(key=lambda draft: _FIRST.index(draft.name) if draft.name in _FIRST else len(_FIRST))
    if not add_kinds(attributes, titles, pack_name):
        catalogue.notes.append(
            f"no column names the kind of product. If shops do not call it '{attributes[0].values[0]}', "
            "add what they do call it to values.csv as product_type"
        )
    catalogue.titles = _example_titles(titles, attributes)
    catalogue.notes += sheet.notes + [
        f"the column '{draft.header}' has numbers with no unit; add `unit` if titles give one"
        for draft in attributes
        if draft.type != "text" and not draft.unit_name and not draft.patterns
    ]
    return catalogue


def _from_columns(columns: list[Column], pack_name: str) -> tuple[CatalogueSummary, list[str]]:
    """The attributes, and the first column of titles."""
    catalogue, titles = CatalogueSummary(), list[str]()
    brands = next((cells for header, cells in columns if vocabulary().attribute_of(header) == "brand"), [])
    for header, cells in columns:
        values = _values(cells)
        is_named_so = is_among(header, [*vocabulary().titles, pack_name])
        if values and (is_named_so or (not titles and _holds_titles(header, cells, brands))):
            titles = titles or [cell for cell in cells if cell]
        elif reason := _why_no_attribute(header, values):
            if header or values:
                catalogue.notes.append(f"left out the column '{header}': {reason}")
        else:
            draft = draft_attribute(header, values)
            draft.in_first_row = bool(_values(cells[:1]))
            _add(catalogue, draft)
    return catalogue, titles


def _holds_titles(header: str, cells: list[str], brands: list[str]) -> bool:
    """Whatever its header, a column that mostly says the row's brand and more is one of titles."""
    holding = sum(
        bool(brand) and brand in cell and len(cell.split()) > len(brand.split()) + 1
        for cell, brand in zip(cells, brands, strict=False)
    )
    return 2 * holding > len(cells) and not vocabulary().attribute_of(header)


def _values(cells: list[str]) -> list[str]:
    parts = (part for cell in cells for part in _parts(cell))
    return [part for part in parts if value_key(part) and not is_among(part, vocabulary().missing)]


def _parts(cell: str) -> list[str]:
    """
    >>> _parts("Red; Blue"), _parts("70cl, 750ml, 1L"), _parts("10,5 kg"), _parts("Acme, Inc.")
    (['Red', 'Blue'], ['70cl', '750ml', '1L'], ['10,5 kg'], ['Acme, Inc.'])
    """
    parts = [part.strip() for part in _BETWEEN_QUANTITIES.split(cell)]
    if len(parts) == 1 or not all(map(cell_amount, parts)):
        parts = [part.strip() for part in re.split("[;|]", cell)]
    return parts if len(parts) > 1 else [cell]  # a cell that is a Number stays one


def _why_no_attribute(header: str, values: list[str]) -> str | None:
    words = vocabulary()
    if not values:
        return "it is empty"
    if not header:
        return "it has no header"
    if any(is_among(word, words.not_attributes) for word in re.split(r"[\W_]+", header)) or _is_money(values):
        return "it is about the sale, not the product"
    if all(is_among(value, words.answers) for value in values):
        return "titles do not say yes or no"
    if median(len(value.split()) for value in values) > _PROSE_WORDS or "://" in values[0]:
        return "it holds sentences or links"
    return None


def _is_money(values: list[str]) -> bool:
    return 2 * sum(any(unicodedata.category(char) == "Sc" for char in value) for value in values) > len(
        values
    )


def _add(catalogue: CatalogueSummary, draft: AttributeDraft) -> None:
    """Two headers may come down to one name: the second then keeps its own, or gets a number."""
    taken = {name for other in catalogue.attributes for name in (other.name, other.column)}
    inherited = vocabulary().attributes.keys() | {MORE_INFO}
    if draft.name in taken or draft.column in taken or (draft.type != "text" and draft.name in inherited):
        stem = draft.column or draft.name
        names = (stem if number == 1 else f"{stem}_{number}" for number in range(1, len(taken) + 3))
        draft.name = draft.column = next(name for name in names if name not in taken | inherited)
    if any(draft.column == each.name for each in NET_CONTENT) and draft.unit:
        draft.column = draft.name  # `net_content` fills volume_ml itself, and the unit price rests on that
    catalogue.attributes.append(draft)


def _example_titles(titles: list[str], attributes: list[AttributeDraft]) -> list[str]:
    """Without a column of titles, one is made of the first row's values."""
    told = [d for d in attributes if d.name != MORE_INFO and (d.type == "text" or d.unit_name or d.patterns)]
    made = " ".join(value for draft in told if draft.in_first_row for value in draft.values[:1])
    return list(dict.fromkeys(titles))[:_EXAMPLES] or [made]
