"""From a table of products to a pack's attributes and example titles."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from fiex_pipeline.authoring.columns import AttributeDraft, draft_attribute, with_stated_unit
from fiex_pipeline.authoring.vocabulary import is_among, vocabulary
from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_text
from fiex_plugins.kb import KB_COLUMNS, table_entries
from fiex_plugins.names import identifier
from fiex_plugins.specs import value_key
from fiex_plugins.tables import Table, find_table, guess_table

_PROSE_WORDS = 7  # a column whose cells are usually longer holds sentences, not values
_TYPE_WORDS = 4
_EXAMPLES = 3
_FIRST = ("product_type", "brand", "model")  # as titles have them

Column = tuple[str, list[str]]  # a header, and a cell for each row


@dataclass
class Catalogue:
    attributes: list[AttributeDraft] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # a few, for the pack's examples
    notes: list[str] = field(default_factory=list)  # what the user should know of how it was read


def read_catalogue(path: Path, pack_name: str) -> Catalogue:
    """The table has a column an attribute, or the columns `attribute` and `value`."""
    text = read_text(path)
    if table := find_table(text, path, KB_COLUMNS):
        catalogue = _from_columns(_kb_columns(table, path, pack_name))
    else:
        table = guess_table(text, path)
        catalogue = _from_columns(_table_columns(table, path))
    if not catalogue.attributes:
        why = "; ".join(catalogue.notes) or "it needs a column an attribute, such as brand"
        why = why if table.rows else "it has no rows under its header"
        raise FiexError(f"{path}:{table.header.line}: found no attribute's values: {why}")
    return catalogue


def _table_columns(table: Table, path: Path) -> list[Column]:
    """A row of units under the header joins the header, and a row of totals is dropped."""
    words, headers = vocabulary(), table.header.cells
    rows = [row.cells for row in table.rows if not is_among(next(filter(None, row.cells)), words.totals)]
    columns = [(header, [row[index] for row in rows]) for index, header in enumerate(headers)]
    if sum(header[:1].isdigit() or (header != "" and header in cells) for header, cells in columns) > 1:
        raise FiexError(f"{path}:{table.header.line}: the first row holds values. Add a header above it.")
    if len(rows) > 1 and _is_units_row(rows[0]):
        return [(with_stated_unit(header, cells[0].strip("()[]")), cells[1:]) for header, cells in columns]
    return columns


def _is_units_row(cells: list[str]) -> bool:
    units = [cell.strip("()[]") for cell in cells if cell.strip("-")]
    known = sum(vocabulary().unit(unit) is not None for unit in units)
    return 0 < len(units) <= 2 * known and not any(char.isdigit() for char in "".join(units))


def _kb_columns(table: Table, path: Path, pack_name: str) -> list[Column]:
    """Of a KB with several categories, the pack's own is taken."""
    entries = table_entries(table, path)
    own = {entry.category for entry in entries if identifier(entry.category) == pack_name}
    columns: dict[str, Column] = {}
    for entry in entries:
        if not own or not entry.category or entry.category in own:
            columns.setdefault(entry.attribute.casefold(), (entry.attribute, []))[1].append(entry.value)
    return list(columns.values())


def _from_columns(columns: list[Column]) -> Catalogue:
    catalogue, titles = Catalogue(), list[str]()
    for header, cells in columns:
        values = _values(cells)
        if values and is_among(header, vocabulary().titles):
            titles = titles or [cell for cell in cells if cell]
        elif reason := _why_no_attribute(header, values):
            if header or values:
                catalogue.notes.append(f"left out the column '{header}': {reason}")
        else:
            _add(catalogue, draft_attribute(header, values))
    _add_types_from_titles(catalogue, titles)
    if catalogue.attributes:
        named = {draft.name for draft in catalogue.attributes}
        catalogue.attributes += [
            AttributeDraft(name, "", []) for name in ("brand", "model") if name not in named
        ]
    catalogue.attributes.sort(
        key=lambda draft: _FIRST.index(draft.name) if draft.name in _FIRST else len(_FIRST)
    )
    catalogue.titles = _example_titles(titles, catalogue.attributes)
    catalogue.notes += [
        f"the column '{draft.header}' has numbers with no unit; add `units` if titles give one"
        for draft in catalogue.attributes
        if draft.type != "text" and not draft.units
    ]
    return catalogue


def _values(cells: list[str]) -> list[str]:
    parts = (part.strip() for cell in cells for part in re.split("[;|]", cell))
    return [part for part in parts if value_key(part) and not is_among(part, vocabulary().missing)]


def _why_no_attribute(header: str, values: list[str]) -> str | None:
    words = vocabulary()
    if not values:
        return "it is empty"
    if not header:
        return "it has no header"
    if any(is_among(word, words.not_attributes) for word in identifier(header).split("_")) or _is_money(
        values
    ):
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


def _add(catalogue: Catalogue, draft: AttributeDraft) -> None:
    """Two headers may come down to one name: the second then keeps its own, or gets a number."""
    taken = {name for other in catalogue.attributes for name in (other.name, other.column)}
    inherited = vocabulary().attributes.keys() | {"more_info"}
    if draft.name in taken or draft.column in taken or (draft.type != "text" and draft.name in inherited):
        stem = draft.column or draft.name
        names = (stem if number == 1 else f"{stem}_{number}" for number in range(1, len(taken) + 3))
        draft.name = draft.column = next(name for name in names if name not in taken | inherited)
    catalogue.attributes.append(draft)


def _add_types_from_titles(catalogue: Catalogue, titles: list[str]) -> None:
    """What several titles say before any other column's value is the kind of product."""
    known = {value_key(value.split()[0]) for draft in catalogue.attributes for value in draft.values}
    openings: Counter[str] = Counter()
    for title in titles:
        words = title.split()
        end = next((index for index, word in enumerate(words) if value_key(word) in known), 0)
        if 0 < end <= _TYPE_WORDS and not any(char.isdigit() for char in "".join(words[:end])):
            openings[" ".join(words[:end]).strip(" ,-")] += 1
    types = [opening for opening in openings.elements() if opening and openings[opening] > 1]
    if types and all(draft.name != "product_type" for draft in catalogue.attributes):
        catalogue.attributes.append(AttributeDraft("product_type", "", types))


def _example_titles(titles: list[str], attributes: list[AttributeDraft]) -> list[str]:
    """Without a column of titles, one is made of each attribute's first value."""
    made = " ".join(
        value for draft in attributes if draft.type == "text" or draft.units for value in draft.values[:1]
    )
    return list(dict.fromkeys(titles))[:_EXAMPLES] or ([made] if made else [])
