"""`fiex changes`: what fell, rose, appeared, sold out or came back."""

from datetime import UTC, datetime
from itertools import chain, islice
from typing import Annotated

import typer

from fiex_pipeline.cli import console
from fiex_pipeline.cli.options import DEFAULT_DB, DbOption, FormatOption
from fiex_pipeline.cli.sql import print_rows
from fiex_plugins.errors import FiexError

_TABLE_COLUMNS = 8  # a terminal has no room for the time, the link and the key


def changes(
    since: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Such as 2026-03-01, in UTC. Default: each collection's latest visits."
        ),
    ] = None,
    db: DbOption = DEFAULT_DB,
    format: FormatOption = "table",
) -> None:
    """Print what fell, rose, appeared, went, sold out or came back."""
    from fiex_pipeline.store.changes import changes_query
    from fiex_pipeline.store.query import ask

    with ask(db, *changes_query(_moment(since) if since else None), warn=console.warn) as answer:
        first = list(islice(answer.rows, 1))
        shown = slice(_TABLE_COLUMNS if format == "table" else None)
        if first or format != "table":
            print_rows(format, answer.columns[shown], (row[shown] for row in chain(first, answer.rows)))
        if not first:
            console.say(f"No changes since {since or 'the snapshot before the latest'}.")


def _moment(written: str) -> datetime:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        raise FiexError(f"--since must be a date such as 2026-03-01, not '{written}'") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
