"""Writes tables as the sheets of an Excel workbook. Numbers are numbers, and text is never a formula."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from fiex_pipeline.formats.rows import printable
from fiex_plugins.errors import FiexError

MONEY = "#,##0.00##"

_MOST_ROWS = 2**20 - 1
_LONGEST_NAME = 31
_WIDTHS = {"title": 60, "name": 60, "url": 40, "collection": 22, "captured_at": 18}
# Excel's limits on the hyperlinks of one sheet.
_MOST_LINKS, _LONGEST_LINK = 65_530, 2079


class ColumnStyle(NamedTuple):
    width: int | None = None
    number_format: str | None = None
    is_link: bool = False
    is_wrapped: bool = False


class Sheet(NamedTuple):
    name: str
    table: pa.Table
    styles: Mapping[str, ColumnStyle] = {}  # by column
    frozen_columns: int = 0
    finish: Callable[[Any, Any], None] | None = None  # is given XlsxWriter's workbook and worksheet


def write_workbook(sheets: Iterable[Sheet], path: Path) -> None:
    try:
        with Workbook(path, {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
            for sheet in sheets:
                if len(sheet.table) > _MOST_ROWS:
                    raise FiexError(
                        f"a sheet cannot hold the {len(sheet.table):,} rows of '{sheet.name}'. Use .parquet"
                    )
                _add_sheet(book, sheet)
    except FileCreateError as error:
        raise OSError(str(error)) from error


def _add_sheet(book: Any, sheet: Sheet) -> None:
    name, table = sheet.name, sheet.table
    names = (name[:_LONGEST_NAME] if n == 1 else f"{name[: _LONGEST_NAME - 4]} {n}" for n in count(1))
    grid = book.add_worksheet(next(free for free in names if not book.get_worksheet_by_name(free)))
    styles = [sheet.styles.get(column) or _usual_style(column) for column in table.column_names]
    heading = book.add_format({"bold": True, "bg_color": "#E8ECF2", "bottom": 1})
    for place, (column, style) in enumerate(zip(table.column_names, styles, strict=True)):
        look = {
            "num_format": style.number_format or "General",
            "text_wrap": style.is_wrapped,
            "valign": "top",
        }
        grid.set_column(place, place, style.width or max(10, len(column) + 4), book.add_format(look))
        grid.write_string(0, place, _text(column), heading)
    grid.freeze_panes(1, sheet.frozen_columns)
    grid.autofilter(0, 0, len(table), table.num_columns - 1)
    grid.set_landscape()
    grid.fit_to_pages(1, 0)
    grid.repeat_rows(0)
    day = book.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
    links = {place for place, style in enumerate(styles) if style.is_link and len(table) < _MOST_LINKS // 2}
    rows = (row for batch in table.to_batches(2048) for row in zip(*batch.to_pydict().values(), strict=True))
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row):
            if value is None:
                continue
            if isinstance(value, list):
                value = " > ".join(value)
            if not isinstance(value, str):
                grid.write(number, place, value, day if type(value) is date else None)
            elif place in links and _is_link(value):
                grid.write_url(number, place, value)
            else:
                grid.write_string(number, place, _text(value))
    if sheet.finish:
        sheet.finish(book, grid)


def _usual_style(column: str) -> ColumnStyle:
    return ColumnStyle(_WIDTHS.get(column), MONEY if column.endswith("price") else None)


def _is_link(text: str) -> bool:
    """XlsxWriter measures a link once it has escaped it, which can triple its length."""
    return text.startswith(("https://", "http://")) and text.isprintable() and 3 * len(text) < _LONGEST_LINK


def _text(value: str) -> str:
    """XlsxWriter takes text between <r> and </r> for markup of its own."""
    return printable(value) + " " * value.endswith("</r>")
