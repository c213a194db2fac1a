"""Keep and fetch each page's result of each stage, a few megabytes at a time.

A result is stored in pieces because DuckDB reads 2,048 rows at once: as whole pages, that is
hundreds of megabytes, and thirty times as slow.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from fiex_pipeline.store import codec, rows
from fiex_pipeline.store.rows import PAGE, Row, Writable

PIECE_BYTES = 4000  # DuckDB moves a longer value out of line
BATCH_BYTES = 16 << 20
BATCH_RESULTS = 1000

_USED_BLOBS = """
    FROM (SELECT blob FROM _fiex.results UNION ALL SELECT blob FROM _fiex.last_good_pages) WHERE blob NOT NULL
"""

PageKey = tuple[str, str, str]  # collection, snapshot, page


class Result(NamedTuple):
    fingerprint: str
    blob: int | None  # None if the page failed
    size: int


def stored_results(connection: DuckDBPyConnection, stage: str) -> dict[PageKey, Result]:
    """Of the snapshots that are not archived."""
    query = """
        SELECT * EXCLUDE stage FROM _fiex.results ANTI JOIN _fiex.archived USING (collection, snapshot)
        WHERE stage = ?
    """
    found = rows.fetch(connection, query, stage)
    return {(collection, snapshot, page): Result(*result) for collection, snapshot, page, *result in found}


def version_of(connection: DuckDBPyConnection, stage: str) -> str:
    """A hash of a stage's results for the latest snapshots. Archiving the others does not change it."""
    query = """
        SELECT fingerprint, collection, snapshot FROM _fiex.results
        WHERE stage = ? AND (collection = '' OR (collection, snapshot) IN (FROM _fiex.latest)) ORDER BY ALL
    """
    return codec.fingerprint(rows.fetch(connection, query, stage))


def expire(connection: DuckDBPyConnection, stage: str, pages: Iterable[PageKey]) -> None:
    """Have the next run make these results again."""
    expired = [(*page, stage, "") for page in pages]
    rows.update(connection, "_fiex.results", [*PAGE, "stage"], ["fingerprint"], expired)


def read_blobs(draft: Writable, results: Iterable[Result]) -> Iterator[bytes]:
    """The encoded results, lazily and in order."""
    batch: list[Result] = []
    size = 0
    for result in results:
        batch.append(result)
        size += result.size
        if size >= BATCH_BYTES or len(batch) >= BATCH_RESULTS:
            yield from _read_batch(draft.reader, batch)
            batch, size = [], 0
    if batch:
        yield from _read_batch(draft.reader, batch)


def _read_batch(connection: DuckDBPyConnection, batch: Sequence[Result]) -> list[bytes]:
    numbers = [result.blob for result in batch if result.blob is not None]
    query = f"""
        SELECT blob, piece, bytes FROM _fiex.blobs
        WHERE blob BETWEEN {min(numbers)} AND {max(numbers)} AND blob IN ({", ".join(map(str, numbers))})
    """
    pieces = defaultdict(list)
    for number, _, piece in sorted(rows.fetch(connection, query)):
        pieces[number].append(piece)
    return [b"".join(pieces[number]) for number in numbers]


def drop_unused_blobs(connection: DuckDBPyConnection) -> None:
    connection.execute(f"DELETE FROM _fiex.blobs WHERE blob NOT IN ({_USED_BLOBS})")


class ResultWriter:
    """Gathers one stage's results and rows, and writes them in batches. End with `flush`."""

    def __init__(self, draft: Writable, stage: str, tables: Sequence[str]) -> None:
        self._draft = draft
        self._stage = stage
        self._tables = tables
        self._dropped: list[PageKey] = []
        [(self._last_blob,)] = rows.fetch(draft.reader, f"SELECT coalesce(max(blob), 0) FROM ({_USED_BLOBS})")
        self._rows: dict[str, list[Row]] = defaultdict(list)
        self._batches: dict[str, list[pa.Table]] = defaultdict(list)
        self._size = 0

    def drop(self, pages: Iterable[PageKey]) -> None:
        """Remove all that the stage made of these pages before."""
        self._dropped += pages

    def add(self, page: PageKey, fingerprint: str, blob: bytes) -> None:
        self._last_blob += 1
        self.add_row("_fiex.results", (*page, self._stage, fingerprint, self._last_blob, len(blob)))
        for piece in enumerate(codec.pieces(blob, PIECE_BYTES)):
            self.add_row("_fiex.blobs", (self._last_blob, *piece))
        self._grow(len(blob))

    def add_failure(self, page: PageKey, fingerprint: str, path: str, cause: str | None) -> None:
        """There is no cause to record where an earlier stage has named it."""
        self.add_row("_fiex.results", (*page, self._stage, fingerprint, None, 0))
        if cause is not None:
            self.add_row("page_errors", (*page, path, self._stage, cause))

    def add_row(self, table: str, row: Row) -> None:
        self._rows[table].append(row)

    def add_batch(self, table: str, batch: pa.Table) -> None:
        self._batches[table].append(batch)
        self._grow(batch.nbytes)

    def flush(self) -> None:
        if self._dropped:
            self._delete_dropped(self._draft.writer)
        for table, gathered in self._rows.items():
            rows.insert(self._draft.writer, table, gathered)
        for table, batches in self._batches.items():
            rows.insert_arrow(self._draft.writer, table, batches)
        self._rows.clear()
        self._batches.clear()
        self._size = 0

    def _delete_dropped(self, connection: DuckDBPyConnection) -> None:
        rows.delete(connection, self._tables, PAGE, self._dropped)
        in_stage = [(*page, self._stage) for page in self._dropped]
        rows.delete(connection, ["_fiex.results", "page_errors"], [*PAGE, "stage"], in_stage)
        drop_unused_blobs(connection)
        self._dropped.clear()

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size >= BATCH_BYTES:
            self.flush()
