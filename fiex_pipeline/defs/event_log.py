"""Dagster's SQLite event log, with its connections kept open for the length of one `fiex run`.

Dagster makes an engine, compiles the SQL and opens the file anew for every event. A run has about a hundred
events, and that took more time than the rest of a small run. The files are the same, so the UI reads them.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import sqlalchemy
from dagster._core.storage.event_log import SqlEventLogStorageTable, SqliteEventLogStorage
from sqlalchemy import Connection, Engine

_BUSY_SECONDS = 30  # how long to wait for the UI or another run to finish a write


class ConnectedEventLog(SqliteEventLogStorage):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._engines: dict[str, Engine] = {}
        self._turn = threading.Lock()
        super().__init__(*arguments, **options)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> "ConnectedEventLog":
        return cls(inst_data=inst_data, **config_value)

    def run_connection(self, run_id: str | None = None) -> AbstractContextManager[Connection]:
        assert run_id is not None
        return self._transaction(run_id)

    def index_connection(self) -> AbstractContextManager[Connection]:
        return self._transaction("index")

    def dispose(self) -> None:
        for engine in self._engines.values():
            engine.dispose()
        super().dispose()

    @contextmanager
    def _transaction(self, shard: str) -> Iterator[Connection]:
        with self._turn:
            if shard not in self._engines:
                self._engines[shard] = self._open(shard)
        with self._engines[shard].begin() as connection:
            yield connection

    def _open(self, shard: str) -> Engine:
        """A run's file needs only this table. Dagster adds the rest when the UI first opens it."""
        engine = sqlalchemy.create_engine(
            self.conn_string_for_shard(shard), connect_args={"timeout": _BUSY_SECONDS}
        )
        sqlalchemy.event.listen(engine, "connect", _sync_at_checkpoints)
        SqlEventLogStorageTable.create(engine, checkfirst=True)
        return engine


def _sync_at_checkpoints(connection: Any, _record: object) -> None:
    """With a write-ahead log, a power cut may then lose the last events, but cannot damage the file."""
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
