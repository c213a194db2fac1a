"""`fiex sql`: query the database."""

import csv
import shutil
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption, FormatOption

MOST_ROWS_ON_A_TERMINAL = 1000

Rows = Iterable[Sequence[object]]


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="SQL in DuckDB's dialect.")],
    db: DbOption = DEFAULT_DB,
    format: FormatOption = "table",
) -> None:
    """Run a read-only query, such as: fiex sql "select title, price from offers"."""
    from fiex_pipeline.store.query import ask

    with ask(db, query, warn=console.warn) as answer:
        print_rows(format, answer.columns, answer.rows)


def print_rows(format: str, columns: Sequence[str], rows: Rows) -> None:
    {"table": _print_table, "csv": _print_csv, "jsonl": _print_jsonl}[format](columns, rows)


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    from fiex_pipeline.cli.table import format_table

    on_terminal, rest = sys.stdout.isatty(), iter(rows)
    shown = list(islice(rest, MOST_ROWS_ON_A_TERMINAL if on_terminal else None))
    numeric = {index for row in shown for index, value in enumerate(row) if _is_number(value)}
    cells = [columns, *([_text(value) for value in row] for row in shown)]
    print(
        format_table(cells, numeric, shutil.get_terminal_size().columns if on_terminal else None), flush=True
    )
    if next(rest, None) is not None:
        console.say(f"The first {len(shown):,} rows. For all, use --format csv or jsonl.")
    elif on_terminal:
        console.say(console.counted(len(shown), "row"))


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    from fiex_pipeline.formats import spreadsheet_text

    writer = csv.writer(sys.stdout)
    writer.writerow(map(spreadsheet_text, columns))
    for row in rows:
        writer.writerow(
            _text(value) if _is_number(value) else spreadsheet_text(_text(value)) for value in row
        )


def _print_jsonl(columns: Sequence[str], rows: Rows) -> None:
    from fiex_pipeline.formats import json_text

    for row in rows:
        print(json_text(dict(zip(columns, map(_plain, row), strict=True))))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _plain(value: object) -> object:
    """The value in JSON's types."""
    from fiex_pipeline.formats.rows import plain_amount

    match value:
        case None | str() | int() | float():
            return value
        case Decimal():
            return plain_amount(value)
        case list() | tuple():
            return [_plain(item) for item in value]
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case datetime():
            return value.isoformat(" ")
    return str(value)


def _text(value: object) -> str:
    from fiex_pipeline.formats import json_text

    match plain := _plain(value):
        case None:
            return ""
        case bool() | list() | dict():
            return json_text(plain)
    return str(plain)
