"""The columns of a user's spreadsheet."""

from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.authoring.columns import with_stated_unit
from fiex_pipeline.authoring.measures import known_unit
from fiex_pipeline.authoring.vocabulary import is_among, vocabulary
from fiex_pipeline.formats.tables import read_tables
from fiex_plugins.errors import FiexError
from fiex_plugins.kb import KB_COLUMNS, table_entries
from fiex_plugins.names import identifier
from fiex_plugins.specs import value_key
from fiex_plugins.tables import TextTable

Column = tuple[str, list[str]]  # a header, and a cell for each row


class CatalogueSheet(NamedTuple):
    place: str  # of its header, for messages
    columns: list[Column]
    notes: list[str]


def read_sheet(path: Path, pack_name: str) -> CatalogueSheet:
    """The table has a column an attribute, or the columns `attribute` and `value`."""
    tables = _tables(path)
    named = [source for source in tables if identifier(source.removeprefix(str(path))) == pack_name]
    source = named[0] if named else max(tables, key=lambda source: _promise(tables[source]))
    table = tables[source]
    # Sheets with one header are one table, as when each brand has a sheet.
    alike = [source] if named else [other for other in tables if _headers(tables[other]) == _headers(table)]
    table = TextTable(table.header, [row for other in alike for row in tables[other].rows])
    notes = [f"left out {other}: read {source}" for other in tables if other not in alike]
    place = f"{source}:{table.header.line}"
    if not table.rows:
        raise FiexError(f"{place}: found no attribute's values: it has no rows under its header")
    if all(table.column(name) is not None for name in KB_COLUMNS):
        return CatalogueSheet(place, _kb_columns(table, path, pack_name), notes)
    return CatalogueSheet(place, _table_columns(table, place), notes)


def _tables(path: Path) -> dict[str, TextTable]:
    """A header that every catalogue has marks the table best. Without one, it is the first full row."""
    usual = [identifier(header) for headers in vocabulary().attributes.values() for header in headers]
    try:
        return read_tables(path, [KB_COLUMNS[0], *filter(None, usual)])
    except FiexError:
        return read_tables(path)


def _promise(table: TextTable) -> tuple[int, int]:
    """A sheet of notes or of drop-down lists has fewer columns than the products', or fewer rows."""
    return (sum(map(bool, table.header.cells)) if table.rows else 0), len(table.rows)


def _headers(table: TextTable) -> list[str]:
    return list(map(value_key, table.header.cells))


def _table_columns(table: TextTable, place: str) -> list[Column]:
    """A row of units under the header joins the header. Totals, footnotes and subheadings are dropped."""
    words, headers = vocabulary(), table.header.cells
    rows = [row.cells for row in table.rows if not is_among(next(filter(None, row.cells), ""), words.totals)]
    columns = [(header, [row[index] for row in rows]) for index, header in enumerate(headers)]
    if sum(header[:1].isdigit() or (header != "" and header in cells) for header, cells in columns) > 1:
        raise FiexError(f"{place}: the first row holds values. Add a header above it.")
    if len(rows) > 1 and _is_units_row(rows[0]):
        units = rows.pop(0)
        headers = [
            with_stated_unit(header, units[index].strip("()[]")) for index, header in enumerate(headers)
        ]
    rows = _products(rows)
    return [(header, [row[index] for row in rows]) for index, header in enumerate(headers)]


def _products(rows: list[list[str]]) -> list[list[str]]:
    """Where nearly every row has several cells, one with a single cell is a remark."""
    full = [row for row in rows if sum(map(bool, row)) > 1]
    is_dense = bool(full) and all(sum(map(bool, row)) > 2 for row in full) and 2 * len(full) > len(rows)
    return full if is_dense else rows


def _is_units_row(cells: list[str]) -> bool:
    units = [cell.strip("()[]") for cell in cells if cell.strip("-")]
    known = sum(known_unit(unit) is not None for unit in units)
    return 0 < len(units) <= 2 * known and not any(char.isdigit() for char in "".join(units))


def _kb_columns(table: TextTable, path: Path, pack_name: str) -> list[Column]:
    """Of a KB with several categories, the pack's own is taken."""
    entries = table_entries(table, path)
    own = {entry.category for entry in entries if identifier(entry.category) == pack_name}
    columns: dict[str, Column] = {}
    for entry in entries:
        if not own or not entry.category or entry.category in own:
            columns.setdefault(entry.attribute.casefold(), (entry.attribute, []))[1].append(entry.value)
    return list(columns.values())
