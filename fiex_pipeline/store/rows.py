"""Move rows in bulk. Arrow inserts some forty times as fast as a statement a row."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import pyarrow as pa
from duckdb import DuckDBPyConnection

Row = tuple[Any, ...]

Connection = DuckDBPyConnection
SnapshotKey = tuple[str, str]  # collection, snapshot

BATCH_ROWS = 2048  # as many as DuckDB hands over at once

SNAPSHOT = ("collection", "snapshot")
PAGE = ("collection", "snapshot", "page")


class Writable(Protocol):
    """A database that is copied on its first write, as a `Draft` is."""

    @property
    def reader(self) -> Connection: ...

    @property
    def writer(self) -> Connection: ...


def fetch(connection: DuckDBPyConnection, query: str, *parameters: object) -> list[Row]:
    return connection.execute(query, parameters).fetchall()


def fetch_compactly(connection: DuckDBPyConnection, query: str) -> list[Row]:
    """Equal texts become one object, which saves much where many rows are kept."""
    result, texts = connection.execute(query), dict[str, str]()

    def compact(value: Any) -> Any:
        if type(value) is str:
            return texts.setdefault(value, value)
        return type(value)(map(compact, value)) if type(value) in (list, tuple) else value

    return [compact(row) for batch in iter(lambda: result.fetchmany(BATCH_ROWS), []) for row in batch]


def fetch_records(connection: Connection, sql: str, *values: object, **named: object) -> list[dict[str, Any]]:
    result = connection.execute(sql, named or values)
    names = [column[0] for column in result.description or ()]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def insert(connection: DuckDBPyConnection, table: str, rows: Collection[Row]) -> None:
    """Each row has the table's columns, in order."""
    if rows:
        with _registered(
            connection, "given", _as_arrow(rows, [f"c{n}" for n in range(len(next(iter(rows))))])
        ):
            connection.execute(f"INSERT INTO {table} FROM given")


def insert_arrow(connection: DuckDBPyConnection, table: str, batches: Sequence[pa.Table]) -> None:
    """Columns are matched by name. A batch's column may lack a type, where all its values are null."""
    rows = pa.concat_tables(batches, promote_options="permissive").combine_chunks()
    with _registered(connection, "given", rows):
        connection.execute(f"INSERT INTO {table} BY NAME FROM given")


def delete(
    connection: DuckDBPyConnection, tables: Iterable[str], columns: Sequence[str], keys: Collection[Row]
) -> None:
    """Delete the rows whose `columns` equal one of the `keys`."""
    if keys:
        match = " AND ".join(f"target.{column} = given.{column}" for column in columns)
        with given(connection, columns, keys):
            for table in tables:
                connection.execute(f"DELETE FROM {table} AS target USING given WHERE {match}")


def update(
    connection: DuckDBPyConnection,
    table: str,
    key: Sequence[str],
    columns: Sequence[str],
    rows: Collection[Row],
) -> None:
    """Each row has the values of the `key`, and then the new ones of the `columns`."""
    if rows:
        changes = ", ".join(f"{column} = given.{column}" for column in columns)
        match = " AND ".join(f"target.{column} = given.{column}" for column in key)
        with given(connection, [*key, *columns], rows):
            connection.execute(f"UPDATE {table} AS target SET {changes} FROM given WHERE {match}")


def synchronise(draft: Writable, table: str, rows: Collection[Row]) -> None:
    """Make a small table hold these rows, with no write if it does already."""
    if set(fetch(draft.reader, f"FROM {table}")) != set(rows):
        draft.writer.execute(f"DELETE FROM {table}")
        insert(draft.writer, table, rows)


@contextmanager
def given(connection: DuckDBPyConnection, columns: Sequence[str], rows: Collection[Row]) -> Iterator[None]:
    """Let queries read some rows, at least one, as the table `given`."""
    with _registered(connection, "given", _as_arrow(rows, columns)):
        yield


def _as_arrow(rows: Collection[Row], columns: Sequence[str]) -> pa.Table:
    return pa.table([list(column) for column in zip(*rows, strict=True)], names=list(columns))


@contextmanager
def _registered(connection: DuckDBPyConnection, name: str, rows: pa.Table) -> Iterator[None]:
    connection.register(name, rows)
    yield
    connection.unregister(name)
