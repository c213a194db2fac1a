"""Writes tables as the sheets of an Excel workbook. Numbers are numbers, and text is never a formula."""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from fiex_pipeline.formats.rows import printable
from fiex_plugins.errors import FiexError

MONEY = "#,##0.00##"

_DAY, _TIME = "yyyy-mm-dd", "yyyy-mm-dd hh:mm"
_CELL = {"valign": "vcenter"}
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#2F4156", "text_wrap": True}
_LINE_POINTS = 15
_MOST_ROWS = 2**20 - 1
_LONGEST_NAME = 31
_WIDTHS = {"title": 60, "name": 60, "url": 40, "collection": 22, "captured_at": 19}
# Excel's limits on the hyperlinks of one sheet.
_MOST_LINKS, _LONGEST_LINK = 65_530, 2079


class ColumnStyle(NamedTuple):
    width: int | None = None
    number_format: str | None = None
    is_link: bool = False
    is_wrapped: bool = False
    is_hidden: bool = False


class Sheet(NamedTuple):
    name: str
    table: pa.Table
    styles: Mapping[str, ColumnStyle] = {}  # by column
    frozen_columns: int = 0
    caption: str = ""  # heads each printed page
    finish: Callable[[Any, Any], None] | None = None  # is given XlsxWriter's workbook and worksheet


def write_workbook(sheets: Iterable[Sheet], path: Path) -> None:
    try:
        with Workbook(path, {"constant_memory": True}) as book:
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
    looks = _lay_out(book, grid, sheet, styles)
    link = book.add_format(_CELL | {"font_color": "#1F56B3", "underline": 1, "indent": 1})
    wrapped = [(place, style.width or 1) for place, style in enumerate(styles) if style.is_wrapped]
    links = {place for place, style in enumerate(styles) if style.is_link and len(table) < _MOST_LINKS // 2}
    rows = (row for batch in table.to_batches(2048) for row in zip(*batch.to_pydict().values(), strict=True))
    for number, row in enumerate(rows, 1):
        if wrapped:  # Not every spreadsheet fits a row to its wrapped text by itself.
            grid.set_row(number, _height((row[place] or "", width) for place, width in wrapped))
        for place, value in enumerate(row):
            if value is None:
                continue
            if isinstance(value, list):
                value = " > ".join(value)
            if not isinstance(value, str):
                grid.write(number, place, value, looks[place])
            elif place in links and _is_link(value):
                grid.write_url(number, place, value, link)
            else:
                grid.write_string(number, place, _text(value))
    if sheet.finish:
        sheet.finish(book, grid)


def _lay_out(book: Any, grid: Any, sheet: Sheet, styles: Sequence[ColumnStyle]) -> list[Any]:
    """Writes the header, sets the sheet up for the screen and for paper, and returns each column's format."""
    table, looks = sheet.table, []
    widths = [
        style.width or max(10, len(column) + 4)
        for column, style in zip(table.column_names, styles, strict=True)
    ]
    grid.set_row(0, _height(zip(table.column_names, [width - 2 for width in widths], strict=True)) + 4)
    for place, (field, style) in enumerate(zip(table.schema, styles, strict=True)):
        is_number = pa.types.is_integer(field.type) or pa.types.is_floating(field.type)
        look = _CELL | {"align": "right" if is_number else "left", "indent": 1}
        usual = _DAY if pa.types.is_date(field.type) else _TIME if pa.types.is_timestamp(field.type) else None
        cell = look | {"num_format": style.number_format or usual or "General", "text_wrap": style.is_wrapped}
        looks.append(book.add_format(cell))
        grid.set_column(place, place, widths[place], looks[-1], {"hidden": style.is_hidden})
        grid.write_string(0, place, _text(field.name), book.add_format(look | _HEADING))
    grid.freeze_panes(1, sheet.frozen_columns)
    grid.autofilter(0, 0, len(table), table.num_columns - 1)
    grid.set_landscape()
    grid.set_margins(0.4, 0.4, 0.8, 0.6)
    grid.set_header(f"&L&B{sheet.caption or '&A'}")
    grid.set_footer("&RPage &P of &N")
    grid.fit_to_pages(1, 0)
    grid.repeat_rows(0)
    if linked := [place for place, style in enumerate(styles) if style.is_link]:
        grid.print_area(0, 0, len(table), linked[0] - 1)  # On paper, links would only shrink the rest.
    return looks


def _height(cells: Iterable[tuple[str, int]]) -> int:
    """In points, for a row of texts that are wrapped to their columns' widths."""
    return 3 + _LINE_POINTS * max(1, *(len(textwrap.wrap(text, max(width - 1, 1))) for text, width in cells))


def rule_rows(book: Any, grid: Any, table: pa.Table, where: str = "TRUE") -> None:
    """Draws a line above each row for which the formula holds, to lead the eye across a wide sheet."""
    line = {
        "type": "formula",
        "criteria": f"={where}",
        "format": book.add_format({"top": 1, "top_color": "#C9D0D9"}),
    }
    grid.conditional_format(1, 0, max(len(table), 1), table.num_columns - 1, line)


def _usual_style(column: str) -> ColumnStyle:
    return ColumnStyle(_WIDTHS.get(column), MONEY if column.endswith("price") else None)


def _is_link(text: str) -> bool:
    """XlsxWriter measures a link once it has escaped it, which can triple its length."""
    return text.startswith(("https://", "http://")) and text.isprintable() and 3 * len(text) < _LONGEST_LINK


def _text(value: str) -> str:
    """XlsxWriter takes text between <r> and </r> for markup of its own."""
    return printable(value) + " " * value.endswith("</r>")
