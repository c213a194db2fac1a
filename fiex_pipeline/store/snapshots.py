"""The files that the pages came from, and which snapshots are archived: out of the stages, and in history."""

import os
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from fiex_pipeline.store import rows
from fiex_pipeline.store.results import PageKey, drop_unused_blobs
from fiex_pipeline.store.rows import PAGE, SNAPSHOT, Connection, SnapshotKey

MOVED = ""  # the stamp of a file whose collection now lies elsewhere

# Not those by which a scan names others: a collection's first, and a day's first while that day goes on.
# Nor those with a file that is damaged, or that holds another snapshot too.
_TO_PASS_OVER = """
    WITH files AS (
        SELECT DISTINCT collection, snapshot, path, regexp_replace(stamp, ':[^:]*$', '') AS stamp
        FROM _fiex.files
    ), needed AS (
        SELECT path FROM files GROUP BY path HAVING count(*) > 1
        UNION SELECT path FROM page_errors ANTI JOIN _fiex.files USING (collection, snapshot, page)
    ), old AS (
        FROM _fiex.snapshots
        QUALIFY snapshot <> '' AND captured_at > min(captured_at) OVER (PARTITION BY collection)
            AND bool_and(is_archived) OVER (PARTITION BY collection, snapshot[:10])
    )
    SELECT collection, snapshot, list(path), list(stamp) FROM files SEMI JOIN old USING (collection, snapshot)
    GROUP BY ALL HAVING NOT bool_or(path IN (FROM needed))
"""


class File(NamedTuple):
    """Where and when a page was found."""

    path: str
    stamp: str
    captured_at: datetime
    settings: str
    digest: str | None = None  # once it is read
    capture: int | None = None  # once it is labelled
    requested_url: str | None = None  # if redirects led to it


class Snapshot(NamedTuple):
    captured_at: datetime
    is_archived: bool
    is_format_1: bool


def stored_snapshots(connection: Connection) -> dict[SnapshotKey, Snapshot]:
    """Those that have been labelled."""
    return {(row[0], row[1]): Snapshot(*row[2:]) for row in rows.fetch(connection, "FROM _fiex.snapshots")}


def latest_snapshots(connection: Connection) -> dict[str, str]:
    """By collection."""
    return dict(rows.fetch(connection, "FROM _fiex.latest"))


def stored_files(connection: Connection, archived: Collection[SnapshotKey] = ()) -> dict[PageKey, File]:
    """Of the snapshots that are not archived, and of the `archived` ones."""
    found = rows.fetch(connection, "FROM _fiex.files ANTI JOIN _fiex.archived USING (collection, snapshot)")
    if archived:
        with rows.given(connection, SNAPSHOT, archived):
            found += rows.fetch(connection, "FROM _fiex.files SEMI JOIN given USING (collection, snapshot)")
    return {(row[0], row[1], row[2]): File(*row[3:]) for row in found}


def replace_files(connection: Connection, files: dict[PageKey, File], gone: Iterable[PageKey]) -> None:
    rows.delete(connection, ["_fiex.files"], PAGE, [*files, *gone])
    rows.insert(connection, "_fiex.files", [(*key, *file) for key, file in files.items()])


def archived_paths(connection: Connection) -> dict[SnapshotKey, str]:
    """One file of each archived snapshot."""
    query = """
        SELECT collection, snapshot, min(path)
        FROM _fiex.files SEMI JOIN _fiex.archived USING (collection, snapshot) GROUP BY ALL
    """
    return {(collection, snapshot): path for collection, snapshot, path in rows.fetch(connection, query)}


def files_to_pass_over(connection: Connection) -> Iterator[tuple[SnapshotKey, dict[str, str]]]:
    """The archived snapshots that a scan may leave out if they are intact, with their files' stamps."""
    result = connection.execute(_TO_PASS_OVER)
    while batch := result.fetchmany(256):
        for collection, snapshot, paths, stamps in batch:
            yield (collection, snapshot), dict(zip(paths, stamps, strict=True))


def archived_settings(connection: Connection) -> list[tuple[str, str, str]]:
    """Each archived snapshot, with the settings that its pages were read with."""
    query = """
        SELECT DISTINCT collection, snapshot, settings
        FROM _fiex.files SEMI JOIN _fiex.archived USING (collection, snapshot)
    """
    return rows.fetch(connection, query)


def has_files(connection: Connection, collection: str) -> bool:
    """Whether any file that it was read from is still there."""
    query = "SELECT DISTINCT path FROM _fiex.files WHERE collection = ? AND stamp <> ?"
    return any(os.path.lexists(path) for (path,) in rows.fetch(connection, query, collection, MOVED))


def stale(connection: Connection) -> list[tuple[str, str, str]]:
    """The rows of stale_stages."""
    return rows.fetch(connection, "FROM stale_stages")


def archive(connection: Connection, snapshots: Collection[SnapshotKey]) -> None:
    _set(connection, "is_archived", snapshots, True)


def revive(
    connection: Connection, snapshots: Collection[SnapshotKey], emptied: Collection[SnapshotKey]
) -> None:
    """Hand archived snapshots back to the stages: to be read again or, the `emptied` ones, cleared away."""
    _set(connection, "is_archived", snapshots, False)
    rows.delete(connection, ["_fiex.snapshots"], SNAPSHOT, emptied)
    with rows.given(connection, SNAPSHOT, [*snapshots, *emptied]):
        dropped = """
            SELECT collection, snapshot, page FROM _fiex.files SEMI JOIN given USING (collection, snapshot)
            ANTI JOIN _fiex.results USING (collection, snapshot, page)
        """
        for table in ("page_errors", "_fiex.files"):
            connection.execute(f"DELETE FROM {table} WHERE (collection, snapshot, page) IN ({dropped})")


def drop_stages(connection: Connection, snapshots: Collection[SnapshotKey], tables: Iterable[str]) -> None:
    """Delete these snapshots' results, and their rows of the stages' `tables`."""
    rows.delete(connection, [*tables, "_fiex.results"], SNAPSHOT, snapshots)
    drop_unused_blobs(connection)


def release_format_1(connection: Connection) -> None:
    """From now on, treat the snapshots of that format like any other."""
    connection.execute("UPDATE _fiex.snapshots SET is_format_1 = false")


def _set(connection: Connection, column: str, snapshots: Collection[SnapshotKey], value: bool) -> None:
    rows.update(connection, "_fiex.snapshots", SNAPSHOT, [column], [(*key, value) for key in snapshots])
