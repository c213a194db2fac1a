"""Reads users' tables as people save them: workbooks, CSV, JSON lines and XML feeds."""

import io
import json
import math
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from fiex_pipeline.model.source import PageError
from fiex_pipeline.sources.compression import MAX_FEED_BYTES, gunzip
from fiex_pipeline.sources.feeds import is_xml, read_feed
from fiex_pipeline.sources.feeds.records import records_in
from fiex_pipeline.sources.kinds import readable_start
from fiex_plugins.errors import FiexError
from fiex_plugins.files import decode_text
from fiex_plugins.names import identifier
from fiex_plugins.tables import Row, TextTable, find_table, guess_table
from fiex_plugins.text import compose

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive, and Office's older container
_HEADER_ROWS = 50  # how far down a header is looked for
# A heading, a comment or a Markdown fence may stand above the first object.
_JSON_LINES_START = re.compile(r'\s*+(?:[^\n,;\t]++\s++){0,3}?\{\s*["}]')
_JSON_ARRAY_START = re.compile(r'\s*\[\s*\{\s*"')
_JSON = json.JSONDecoder(strict=False, parse_float=Decimal, parse_constant=lambda _: None)
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]\ufeff]++|(?:#|//|```).*+)*+")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Number(str):
    """A cell that its file holds as a number, so that its point is surely a decimal point."""


def read_tables(path: Path, any_of: Collection[str] = ()) -> dict[str, TextTable]:
    """The file's table, or those of a workbook's visible sheets, each by the name that messages give it.

    The header is the first row with one of the columns `any_of` (spelt as `identifier` spells them), and
    a sheet without it is left out. With no `any_of` it is the first row that is filled in. `-` is stdin.
    In XML a row is a product, its `line` is its number, and a nested value's column is `shipping_price`.
    """
    name = "stdin" if str(path) == "-" else str(path)
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise FiexError(f"{name}: {error.strerror}") from error
    try:
        found = _tables_in(data, name, any_of)
    except PageError as error:
        raise FiexError(f"{name}: {error}") from None
    tables = {source: table for source, table in found.items() if table}
    if not tables:
        problem = f'no column is headed "{next(iter(any_of))}"' if any_of else "the file is empty"
        raise FiexError(f"{name}: {problem}")
    return tables


def _tables_in(data: bytes, name: str, any_of: Collection[str]) -> dict[str, TextTable | None]:
    if data.startswith(_WORKBOOK_STARTS):
        return {f"{name}[{sheet}]": _sheet_table(rows, any_of) for sheet, rows in _sheets(data, name)}
    if is_xml(readable_start(data).decode(errors="ignore")):
        table = _table_of(enumerate(records_in(read_feed(data, whole_texts=True)), 1))
        return {name: table if table.rows and (not any_of or _names_any(table.header, any_of)) else None}
    return {name: _text_table(decode_text(gunzip(data, MAX_FEED_BYTES), name), name, any_of)}


def _text_table(text: str, name: str, any_of: Collection[str]) -> TextTable | None:
    if not text.strip():
        raise FiexError(f"{name}: the file is empty")
    if _JSON_ARRAY_START.match(text) or _JSON_LINES_START.match(text):
        table = _table_of(_json_objects(text, name))
        return table if not any_of or _names_any(table.header, any_of) else None
    if not any_of:
        return guess_table(text, Path(name))
    # A title above the header may be one of the names, too: "Product".
    with suppress(FiexError):
        if _names_any((table := guess_table(text, Path(name))).header, any_of):
            return table
    return next(filter(None, (find_table(text, Path(name), [column]) for column in any_of)), None)


def _names_any(row: Row, names: Collection[str]) -> bool:
    return any(identifier(cell) in names for cell in row.cells)


def _sheets(data: bytes, name: str) -> list[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = [
                (sheet.name, workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
                for sheet in workbook.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except CalamineError as error:
        raise FiexError(f"{name}: not a workbook that can be read ({error}). Save it as CSV.") from error
    return [
        (sheet, [Row(line, [cell_text(value) for value in values]) for line, values in enumerate(grid, 1)])
        for sheet, grid in sheets
    ]


def _sheet_table(rows: list[Row], any_of: Collection[str]) -> TextTable | None:
    rows = [row for row in rows if any(row.cells)]
    top = rows[:_HEADER_ROWS]
    widest = max(map(_filled, top), default=0)
    wide = [row for row in top if _filled(row) >= min(widest, max(2, 0.6 * widest))]
    header = next((row for row in wide + top if not any_of or _names_any(row, any_of)), None)
    if header is None:
        return None
    return TextTable(header, [row for row in rows if row.line > header.line and row.cells != header.cells])


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _table_of(objects: Iterable[tuple[int, Mapping[str, object]]]) -> TextTable:
    columns: dict[str, int] = {}
    rows = []
    for line, fields in objects:
        by_column = {columns.setdefault(key.strip().lower(), len(columns)): fields[key] for key in fields}
        rows.append(Row(line, [cell_text(by_column.get(column)) for column in range(len(columns))]))
    for row in rows:
        row.cells.extend([""] * (len(columns) - len(row.cells)))
    return TextTable(Row(1, list(columns)), rows)


def _json_objects(text: str, name: str) -> Iterator[tuple[int, dict[str, object]]]:
    """Each object with its line, whether they stand a line each, are indented or are in an array."""
    line, counted, start = 1, 0, text.index("{")
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            fields, end = _JSON.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise FiexError(f"{name}:{line}: not valid JSON ({getattr(error, 'msg', error)})") from error
        if not isinstance(fields, dict):
            raise FiexError(f"{name}:{line}: not a JSON object")
        yield line, fields
        start = gap.end() if (gap := _BETWEEN_OBJECTS.match(text, end)) else end


def cell_text(value: object) -> str:
    """The text of a value of any type.

    >>> [cell_text(value) for value in (" TV  4K", 7891234567895.0, 0.1 + 0.2, True, None)]
    ['TV 4K', '7891234567895', '0.3', 'true', '']
    """
    if isinstance(value, str):
        text = " ".join(value.split())
        return text if text.isascii() else compose(_LONE_SURROGATE.sub("\ufffd", text))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):  # with as many digits as a spreadsheet shows
        return Number(f"{Decimal(f'{value:.15g}'):f}") if math.isfinite(value) else ""
    if isinstance(value, int | Decimal):
        return Number(value)
    return "" if value is None else cell_text(str(value))
