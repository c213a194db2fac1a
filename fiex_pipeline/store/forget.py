"""Remove all trace of a collection, of one of its snapshots, or of a pack."""

from collections.abc import Callable
from pathlib import Path

from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft, existing
from fiex_pipeline.store.history.correcting import delete_captures
from fiex_pipeline.store.history.folding import update_history
from fiex_pipeline.store.packs import copies, drop_pack
from fiex_pipeline.store.results import drop_unused_blobs
from fiex_pipeline.store.rows import SNAPSHOT, Connection
from fiex_pipeline.store.schema import tables_with_column
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

_COLLECTIONS = "SELECT collection FROM _fiex.collections UNION SELECT collection FROM page_errors"
_SNAPSHOTS = """
    SELECT snapshot FROM _fiex.captures WHERE collection = $1
    UNION SELECT snapshot FROM _fiex.files WHERE collection = $1
    UNION SELECT snapshot FROM _fiex.visit_records WHERE collection = $1
    UNION SELECT snapshot FROM page_errors WHERE collection = $1
"""
_UNDATED_DAYS = """
    SELECT DISTINCT strftime(captured_at, '%Y-%m-%d') FROM _fiex.captures
    WHERE collection = ? AND snapshot = ''
"""
_OF_UNDATED_DAY = "collection = ? AND snapshot = '' AND captured_at::DATE = ?::DATE"
# The next run reads the snapshot that is now the latest into the stages again, and checks it.
_MARK_STALE = """
    INSERT INTO stale_stages
    SELECT collection, snapshot, 'metrics' FROM _fiex.latest
    WHERE collection = ? AND collection NOT IN (SELECT collection FROM checks)
"""


def forget(db: Path, collection: str, notify: Callable[[str], None], snapshot: str | None = None) -> int:
    """Delete stored pages, offers and history, but no file. Returns how many observations went.

    `snapshot` is a snapshot's name or a day, which for undated pages is the day that they were saved.
    """
    with Draft(existing(db), notify) as draft, draft.explained_errors():
        refuse_if_unknown(draft, collection)
        if snapshot is None:
            observations = delete_captures(draft.writer, "collection = ?", collection)
            rows.delete(draft.writer, tables_with_column("collection"), ["collection"], [(collection,)])
        else:
            observations = _forget_snapshot(draft.writer, collection, snapshot)
        drop_unused_blobs(draft.writer)
        draft.publish(shrink=True)
    return observations


def forget_pack(db: Path, pack: str, notify: Callable[[str], None]) -> None:
    """Let a pack go that is missing on purpose."""
    with Draft(existing(db), notify) as draft, draft.explained_errors():
        if pack not in (known := copies(draft.reader)):
            raise FiexError(f"{db}: {unknown('pack', pack, known)}")
        drop_pack(draft.writer, pack)
        draft.publish()


def refuse_if_unknown(draft: Draft, collection: str) -> None:
    known = [name for (name,) in rows.fetch(draft.reader, _COLLECTIONS)]
    if collection not in known:
        raise FiexError(f"{draft.path}: {unknown('collection', collection, known)}")


def _forget_snapshot(connection: Connection, collection: str, wanted: str) -> int:
    dated = {name for (name,) in rows.fetch(connection, _SNAPSHOTS, collection) if name}
    days = {day for (day,) in rows.fetch(connection, _UNDATED_DAYS, collection)}
    of_day = sorted(name for name in dated if name.startswith(f"{wanted}T"))
    if wanted in dated or (len(of_day) == 1 and wanted not in days):
        name = wanted if wanted in dated else of_day[0]
        observations = delete_captures(connection, "collection = ? AND snapshot = ?", collection, name)
        rows.delete(connection, tables_with_column("snapshot"), SNAPSHOT, [(collection, name)])
    elif wanted in days:
        observations = _forget_undated_day(connection, collection, wanted)
    else:
        nearest = of_day or sorted(dated | days)[-10:]
        raise FiexError(
            f"'{collection}' has no snapshot '{wanted}'. It has, among others: {', '.join(nearest)}"
        )
    update_history(connection, collection, replay=True)
    connection.execute(_MARK_STALE, [collection])
    return observations


def _forget_undated_day(connection: Connection, collection: str, day: str) -> int:
    observations = delete_captures(connection, _OF_UNDATED_DAY, collection, day)
    runs = rows.fetch(
        connection, f"SELECT DISTINCT run FROM metrics_history WHERE {_OF_UNDATED_DAY}", collection, day
    )
    measured = [(collection, "", run) for (run,) in runs]
    rows.delete(connection, ["metrics_history", "_fiex.measurements"], [*SNAPSHOT, "run"], measured)
    query = f"SELECT collection, snapshot, page FROM _fiex.files WHERE {_OF_UNDATED_DAY}"
    if pages := rows.fetch(connection, query, collection, day):  # they are the ones in the stages
        tables = set(tables_with_column("page")).intersection(tables_with_column("snapshot")) - {
            "_fiex.captures"
        }
        rows.delete(connection, tables, rows.PAGE, pages)
        rows.delete(connection, ["metrics", "checks"], SNAPSHOT, [(collection, "")])
    return observations
