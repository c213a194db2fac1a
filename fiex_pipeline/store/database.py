"""Open a FIEX database, or say plainly why it cannot be opened."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from fiex_pipeline.store import migration, schema
from fiex_pipeline.store.memory import limit_resources
from fiex_plugins.errors import FiexError

_LOCK_HOLDER = re.compile(r"Conflicting lock is held in (.*?\(PID \d+\))")


class DatabaseBusy(FiexError):
    """Another process has the file open for writing."""


@contextmanager
def open_read_only(path: Path) -> Iterator[DuckDBPyConnection]:
    """The published database. A run that publishes meanwhile neither waits for it nor disturbs it."""
    if not path.is_file():
        raise FiexError(f"{path}: no such database. Make it with `fiex run`, or name another with --db.")
    with attach(path, "READ_ONLY") as connection:
        version = checked_version(connection, path)
        if version == 0:
            raise FiexError(f"{path}: not a FIEX database. Fill it with `fiex run`.")
        if version == schema.FORMAT:
            yield connection
        else:
            with _upgraded_copy(path) as copy:
                yield copy


@contextmanager
def _upgraded_copy(path: Path) -> Iterator[DuckDBPyConnection]:
    """An older file as a run would upgrade it, so that every reader knows one format."""
    with tempfile.TemporaryDirectory(prefix="fiex-") as folder:
        copy = Path(folder, path.name)
        for ending in ("", ".wal"):
            if (file := path.with_name(path.name + ending)).exists():
                shutil.copyfile(file, copy.with_name(file.name))
        with attach(copy, "READ_WRITE") as connection:
            limit_resources(connection, Path(folder))
            migration.upgrade(connection, lambda _notice: None)
        with attach(copy, "READ_ONLY") as connection:
            yield connection


def state_folder(path: Path) -> Path:
    """Where a database's lock, draft and run history live. It can be deleted between runs."""
    path = path.resolve()
    return path.parent / ".fiex" / path.name


def app_data_file(path: Path) -> Path:
    """What the app last read of a large database. It is deleted when the database is replaced."""
    return state_folder(path) / "app-data.msgpack"


def checked_version(connection: DuckDBPyConnection, path: Path) -> int:
    """The file's format, which this release must know."""
    version = schema.stored_version(connection)
    if version > schema.FORMAT:
        raise FiexError(
            f"{path}: made by a newer release of FIEX (format {version}; this one knows up to "
            f"{schema.FORMAT}). It was left untouched. Upgrade FIEX to use it."
        )
    return version


def attach(path: Path, options: str) -> DuckDBPyConnection:
    """A connection of its own to the file: `duckdb.connect(path)` would share one that may be outdated."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    try:
        connection.execute("SET enable_progress_bar = false")
        connection.execute(f"ATTACH {schema.literal(str(path.absolute()))} AS fiex (TYPE duckdb, {options})")
        connection.execute("USE fiex")
    except duckdb.Error as error:
        connection.close()
        raise _explain(error, path) from error
    return connection


def _explain(error: duckdb.Error, path: Path) -> FiexError:
    if holder := _LOCK_HOLDER.search(str(error)):
        return DatabaseBusy(
            f"{path} is open for writing in {holder[1]}. Close it there, or open it read-only, and try again."
        )
    if "already attached" in str(error):
        return FiexError(f"{path} is open for writing in this process. Close it, or open it read-only.")
    return FiexError(f"{path}: cannot be opened as a DuckDB database: {error}")
