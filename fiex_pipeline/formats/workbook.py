"""Writes tables as the sheets of an Excel workbook. Numbers are numbers, and text is never a formula."""

from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow as pa
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from fiex_pipeline.formats.rows import printable
from fiex_plugins.errors import FiexError

_MOST_ROWS = 2**20 - 1
_LONGEST_NAME = 31
_WIDTHS = {"title": 60, "name": 60, "url": 40, "collection": 22, "captured_at": 18}


def write_workbook(sheets: Iterable[tuple[str, pa.Table]], path: Path) -> None:
    try:
        with Workbook(path, {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
            for name, table in sheets:
                if len(table) > _MOST_ROWS:
                    raise FiexError(f"a sheet cannot hold the {len(table):,} rows of '{name}'. Use .parquet")
                _add_sheet(book, name, table)
    except FileCreateError as error:
        raise OSError(str(error)) from error


def _add_sheet(book: Any, name: str, table: pa.Table) -> None:
    names = (name[:_LONGEST_NAME] if n == 1 else f"{name[: _LONGEST_NAME - 4]} {n}" for n in count(1))
    sheet = book.add_worksheet(next(free for free in names if not book.get_worksheet_by_name(free)))
    money = book.add_format({"num_format": "#,##0.00##"})
    for place, column in enumerate(table.column_names):
        width = _WIDTHS.get(column, max(10, len(column) + 4))
        sheet.set_column(place, place, width, money if column.endswith("price") else None)
    sheet.write_row(0, 0, table.column_names, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), table.num_columns - 1)
    rows = (row for batch in table.to_batches(2048) for row in batch.to_pylist())
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row.values()):
            if isinstance(value, str):
                sheet.write_string(number, place, _text(value))
            elif isinstance(value, list):
                sheet.write_string(number, place, _text(" > ".join(value)))
            elif isinstance(value, int | float | datetime):
                sheet.write(number, place, value)


def _text(value: str) -> str:
    """XlsxWriter takes text between <r> and </r> for markup of its own."""
    return printable(value) + " " * value.endswith("</r>")
