"""CSV files as spreadsheets save them: any delimiter, a title above the header, empty rows."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fiex_plugins.errors import FiexError
from fiex_plugins.names import identifier

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 50
_FORMULA_STARTS = ("'=", "'+", "'-", "'@")


class Row(NamedTuple):
    line: int
    cells: list[str]


class TableLayout(NamedTuple):
    delimiter: str
    header: Row


@dataclass(frozen=True)
class TextTable:
    """Every row is as wide as the header."""

    header: Row
    rows: list[Row]

    def column(self, name: str) -> int | None:
        names = [identifier(cell) for cell in self.header.cells]
        return names.index(name) if name in names else None


def find_table(text: str, path: Path, columns: Collection[str]) -> TextTable | None:
    """The table under the first row that names all of `columns`, in any order and letter case."""
    layout = find_layout(text, lambda cells: set(columns) <= set(map(identifier, cells)))
    return _read(text, path, layout) if layout else None


def find_layout(text: str, is_header: Callable[[list[str]], bool]) -> TableLayout | None:
    """The delimiter and header, where one of the first rows passes the test. The widest header wins."""
    found = [
        TableLayout(delimiter, row)
        for delimiter in _DELIMITERS
        for row in _sample(text, delimiter)
        if is_header(row.cells)
    ]
    return max(found, key=lambda layout: _filled(layout.header), default=None)


def guess_table(text: str, path: Path) -> TextTable:
    """A table whose columns are not known beforehand. Its header is the first row that is filled in."""
    samples = {delimiter: _sample(text, delimiter) for delimiter in _DELIMITERS}
    if not samples[","]:
        raise FiexError(f"{path}: the file is empty")
    delimiter = max(_DELIMITERS, key=lambda delimiter: _regularity(samples[delimiter]))
    rows = samples[delimiter]
    widest = max(_filled(row) for row in rows)
    header = next(row for row in rows if _filled(row) >= min(widest, max(2, 0.6 * widest)))
    return _read(text, path, TableLayout(delimiter, header))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows have the commonest width above one, and that width."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _sample(text: str, delimiter: str) -> list[Row]:
    head = "\n".join(islice((line.rstrip("\n") for line in io.StringIO(text)), 20 * _SAMPLE_ROWS))
    try:
        return list(islice(_rows(io.StringIO(head), delimiter), _SAMPLE_ROWS))
    except csv.Error:
        return []


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        row = Row(line, [_clean(cell) for cell in cells])
        line = reader.line_num + 1
        if any(row.cells) and not (row.line == 1 and row.cells[0].lower().startswith("sep=")):
            yield row


def _clean(cell: str) -> str:
    """Drop stray spaces, and the apostrophe that guards against a formula."""
    cell = " ".join(cell.split())
    return cell[1:] if cell.startswith(_FORMULA_STARTS) else cell


def _read(text: str, path: Path, layout: TableLayout) -> TextTable:
    return TextTable(layout.header, list(rows_under(lambda: io.StringIO(text), path, layout)))


def rows_under(lines: Callable[[], Iterable[str]], path: Path, layout: TableLayout) -> Iterator[Row]:
    """The rows below the header, each as wide as it. `lines` is called twice, and starts at the top."""
    delimiter, header = layout
    _check_quotes(lines(), path, delimiter)
    width = len(header.cells)
    for line, cells in _rows(lines(), delimiter):
        if line <= header.line or cells == header.cells or _is_comment(cells):
            continue
        if any(cells[width:]):
            raise FiexError(
                f"{path}:{line}: {len(cells)} cells under a header of {width}. "
                f'Put a value that holds {delimiter!r} in "double quotes".'
            )
        yield Row(line, cells[:width] + [""] * (width - len(cells)))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (cells[0].startswith("#") and not any(cells[1:]))


def _check_quotes(lines: Iterable[str], path: Path, delimiter: str) -> None:
    """An unclosed quote would silently swallow the rows below it."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            if next(reader, None) is None:
                return
        except csv.Error as error:
            if reader.line_num > line or "expected after" not in str(error):
                raise FiexError(
                    f"{path}:{line}: a quote is opened and never closed, or a cell is huge"
                ) from error
