"""Run a user's SQL on the published database, which it cannot change."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.rows import BATCH_ROWS
from fiex_plugins.errors import FiexError


class QueryResult(NamedTuple):
    columns: list[str]  # made unique
    rows: Iterator[tuple[Any, ...]]


def sql(
    query: str, parameters: Sequence[object] = (), *, db: str | PathLike[str] = DEFAULT_DB
) -> list[dict[str, Any]]:
    """The rows of a read-only query. Each `?` in it stands for one of the parameters.

    Raises FiexError if the database cannot be opened or the query fails.
    """
    with ask(Path(db), query, parameters) as answer:
        return [dict(zip(answer.columns, row, strict=True)) for row in answer.rows]


@contextmanager
def ask(
    db: Path, query: str, parameters: Sequence[object] = (), warn: Callable[[str], None] | None = None
) -> Iterator[QueryResult]:
    """Stream a query's rows. `warn` hears if a partial run left tables out of date."""
    with open_read_only(db) as connection:
        if warn:
            warn_if_stale(connection, warn)
        try:
            if not connection.extract_statements(query):
                raise FiexError("the query is empty")
            connection.execute(query, parameters)
            names = unique_names([column[0] for column in connection.description or ()])
            batches = iter(lambda: connection.fetchmany(BATCH_ROWS), [])
            yield QueryResult(names, (row for batch in batches for row in batch))
        except duckdb.Error as error:
            advice = (
                "\nOpen the file with DuckDB itself to change it." if "read-only mode" in str(error) else ""
            )
            raise FiexError(f"{error}{advice}") from error


def warn_if_stale(connection: duckdb.DuckDBPyConnection, warn: Callable[[str], None]) -> None:
    if connection.execute("FROM stale_stages LIMIT 1").fetchall():
        warn("some results are out of date (see stale_stages). `fiex run` updates them")


def unique_names(names: Sequence[str]) -> list[str]:
    """
    >>> unique_names(["title", "price", "price"])
    ['title', 'price', 'price_1']
    """
    taken: list[str] = []
    for name in names:
        candidates = (name, *(f"{name}_{number}" for number in range(1, len(names) + 1)))
        taken.append(next(candidate for candidate in candidates if candidate not in taken))
    return taken
