"""Knowledge bases as CSV: a row a value, under the header `attribute,value`."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from fiex_plugins.errors import FiexError
from fiex_plugins.files import read_text
from fiex_plugins.pack import Attribute, Pack
from fiex_plugins.tables import TextTable, find_table

KB_COLUMNS = ("attribute", "value")


class KbEntry(NamedTuple):
    """One value of a knowledge base, and where it is written."""

    attribute: str
    value: str
    spelling: str  # empty unless the value is a synonym
    path: Path
    line: int = 0  # 0 in YAML, whose lines are looked up only for a message
    category: str = ""


def parse_entries(text: str, path: Path) -> list[KbEntry]:
    """The rows of a KB. `spelling` and `category` are optional, and other columns are ignored."""
    table = find_table(text, path, KB_COLUMNS)
    if table is None:
        raise FiexError(f"{path}:1: no header with the columns 'attribute' and 'value'")
    return table_entries(table, path)


def table_entries(table: TextTable, path: Path) -> list[KbEntry]:
    columns = [table.column(name) for name in (*KB_COLUMNS, "spelling", "category")]
    entries = []
    for line, cells in table.rows:
        attribute, value, spelling, category = ("" if index is None else cells[index] for index in columns)
        if value and not attribute:
            raise FiexError(f"{path}:{line}: the value '{value}' has no attribute")
        if value:
            entries.append(KbEntry(attribute, value, spelling, path, line, category))
    return entries


def read_kb(path: Path | str) -> dict[str, Pack]:
    """A bare KB as a pack a category. Rows with no category are under "", and belong to every other too."""
    entries = parse_entries(read_text(path), Path(path))
    if not entries:
        raise FiexError(f"{path}: no values under the header")
    by_category: dict[str, list[KbEntry]] = {}
    for entry in entries:
        by_category.setdefault(entry.category, []).append(entry)
    shared = by_category.get("", [])
    return {
        category: _bare_pack(category or Path(path).stem, own + shared if category else own, str(path))
        for category, own in by_category.items()
    }


def _bare_pack(name: str, entries: list[KbEntry], origin: str) -> Pack:
    names: dict[str, str] = {}  # "Brand" and "brand" are one attribute, named as it first appears
    values: dict[str, list[str]] = {}
    for entry in entries:
        attribute = names.setdefault(entry.attribute.casefold(), entry.attribute)
        values.setdefault(attribute, []).append(entry.value)
    attributes = tuple(Attribute(attribute, tuple(known)) for attribute, known in values.items())
    return Pack(name, attributes, hashlib.sha256(repr((name, values)).encode()).hexdigest(), origin=origin)
