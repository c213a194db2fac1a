"""A run's private copy of the database, which replaces the published file in one step or not at all.

DuckDB lets two processes share a file only if both only read it. So runs take turns by a lock file
and write to a copy, while the published file stays open read-only, which keeps other writers out.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection
from filelock import FileLock, Timeout

from fiex_pipeline.store import migration, schema, space
from fiex_pipeline.store.database import DatabaseBusy, app_data_file, attach, checked_version, state_folder
from fiex_pipeline.store.memory import limit_resources, release_memory
from fiex_plugins.errors import FiexError

WAIT_VARIABLE = "FIEX_WRITER_WAIT"
DEFAULT_WAIT_SECONDS = 5.0

# The oldest client, and blocks of a quarter of the usual size, since every table takes at least one.
_NEW_FILE = "STORAGE_VERSION 'v1.4.0', BLOCK_SIZE 65536"
_STORAGE_ERRORS = (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException)


class Draft:
    """Read through `reader` and write through `writer`. The first write makes the copy."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.path = path.resolve()
        self._notify = notify
        self._folder = state_folder(self.path) / "draft"
        self._file = self._folder / "draft.duckdb"
        self._original: DuckDBPyConnection | None = None
        self._copy: DuckDBPyConnection | None = None
        self._held = ExitStack()
        self._handles = ExitStack()  # on the published file

    def __enter__(self) -> "Draft":
        try:
            with self.explained_errors():
                self._lock()
                self._held.enter_context(self._handles)
                self._held.callback(self._discard)
                self._discard()  # what a killed run left
                self._original = self._hold_original()
                if self._original is None or schema.stored_version(self._original) < schema.FORMAT:
                    self._upgrade()
        except BaseException:
            self._held.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    @property
    def reader(self) -> DuckDBPyConnection:
        return self._copy or self._original or self.writer

    @property
    def writer(self) -> DuckDBPyConnection:
        if self._copy is None:
            self._copy = self._make_copy()
        return self._copy

    def release_memory(self) -> None:
        """Call between two pieces of work that each need much."""
        if self._copy is not None:
            release_memory(self._copy)

    def publish(self, shrink: bool = False) -> bool:
        """Replace the published file, if anything was written. The draft cannot be used afterwards."""
        if self._copy is None:
            return False
        with self.explained_errors():
            space.purge_deleted_rows(self._copy)
            smaller = self._folder / "smaller.duckdb"
            if (shrink or space.is_worth_shrinking(self._copy)) and space.write_anew(
                self._copy, smaller, _NEW_FILE
            ):
                self._file = smaller
            self._copy.close()
            _flush(self._file)
            if self._original is None and _has_content(self.path):
                raise FiexError(f"{self.path} was created by another program during the run. Run again.")
            if self.path.exists():
                shutil.copymode(self.path, self._file)
            if self._original and 0 < (version := schema.stored_version(self._original)) < schema.FORMAT:
                self._keep_older_format(version)
            _wal(self.path).unlink(missing_ok=True)  # only a deleted database's can be here by now
            if os.name == "nt":  # Windows replaces no file that is open
                self._handles.close()
            self._file.replace(self.path)
            app_data_file(self.path).unlink(missing_ok=True)
        with suppress(OSError):  # not every file system can flush a folder
            _flush(self.path.parent)
        return True

    @contextmanager
    def explained_errors(self) -> Iterator[None]:
        """Turn a full disk and its like into a message."""
        try:
            yield
        except _STORAGE_ERRORS as error:
            cause = str(error).partition("\n")[0]
            raise FiexError(f"{self.path} could not be written, and is as it was before: {cause}") from error

    def _lock(self) -> None:
        if self.path.is_dir():
            raise FiexError(f"{self.path}: is a folder, not a DuckDB file")
        self._folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._folder.parent / "lock", thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            self._notify(f"waiting for another run on {self.path} to finish")
            lock.acquire()
        self._held.callback(lock.release)

    def _hold_original(self) -> DuckDBPyConnection | None:
        if not _has_content(self.path):
            return None
        deadline = time.monotonic() + _wait_seconds()
        while True:
            try:
                return self._handles.enter_context(_open_without_log(self.path))
            except DatabaseBusy:
                if time.monotonic() >= deadline:
                    raise
                time.sleep(0.2)

    def _upgrade(self) -> None:
        try:
            migration.upgrade(self.writer, self._notify)
        except duckdb.CatalogException as error:
            raise FiexError(f"{self.path}: one of its tables has a name that FIEX needs: {error}") from error

    def _make_copy(self) -> DuckDBPyConnection:
        self._folder.mkdir(exist_ok=True)
        if self._original is not None:
            self._copy_original(self._file)
        connection = attach(self._file, "READ_WRITE" if self._original else _NEW_FILE)
        limit_resources(connection, self._folder)
        return connection

    def _copy_original(self, file: Path) -> None:
        # Closing any descriptor of a file drops the process's lock on it, so this one stays open.
        source = self._handles.enter_context(self.path.open("rb"))
        with file.open("wb") as target:
            shutil.copyfileobj(source, target, 1 << 20)

    def _keep_older_format(self, version: int) -> None:
        """The release that wrote the file refuses the upgraded one, so going back needs this copy."""
        copy = self._folder / "older.duckdb"
        self._copy_original(copy)
        shutil.copymode(self.path, copy)
        _flush(copy)
        endings = (f"format-{version}" + (f"-{number}" if number > 1 else "") for number in count(1))
        names = (self.path.with_stem(f"{self.path.stem}.{ending}") for ending in endings)
        kept = copy.rename(next(name for name in names if not os.path.lexists(name)))
        self._notify(
            f"{self.path} is now of format {schema.FORMAT}. The file as it was is kept as {kept.name}"
        )

    def _discard(self) -> None:
        if self._copy is not None:
            with suppress(duckdb.Error):
                self._copy.execute("PRAGMA disable_checkpoint_on_shutdown")
            self._copy.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def existing(path: Path) -> Path:
    """For the commands that would have nothing to do in a new database."""
    if not path.is_file():
        raise FiexError(f"{path}: no such database")
    return path


def _open_without_log(path: Path) -> DuckDBPyConnection:
    """Open read-only, once what a crashed writer left in its log is in the file, where a copy finds it."""
    if _wal(path).exists():
        with attach(path, "READ_ONLY") as connection:
            checked_version(connection, path)
        with attach(path, "READ_WRITE") as connection:
            connection.execute("CHECKPOINT fiex")
    with ExitStack() as on_error:
        connection = on_error.enter_context(attach(path, "READ_ONLY"))
        checked_version(connection, path)
        on_error.pop_all()
    return connection


def _wait_seconds() -> float:
    setting = os.environ.get(WAIT_VARIABLE) or DEFAULT_WAIT_SECONDS
    try:
        return float(setting)
    except ValueError:
        raise FiexError(f"{WAIT_VARIABLE} must be a number of seconds, not {setting!r}") from None


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _wal(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
