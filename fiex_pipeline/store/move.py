"""Tell the database that a collection's pages now lie in another folder."""

from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path

from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.scan import folder_identity, scan
from fiex_pipeline.store import collections, rows
from fiex_pipeline.store.collections import Options
from fiex_pipeline.store.draft import Draft, existing
from fiex_pipeline.store.forget import refuse_if_unknown
from fiex_pipeline.store.history.correcting import delete_captures
from fiex_pipeline.store.history.folding import update_history
from fiex_pipeline.store.results import drop_unused_blobs
from fiex_pipeline.store.rows import Connection
from fiex_pipeline.store.schema import tables_with_column
from fiex_pipeline.store.snapshots import MOVED, has_files
from fiex_plugins.errors import FiexError

# Each capture of $2 that $1 has too. A copy of a dated page may have lost its time of day.
_DUPLICATES = """
    CREATE OR REPLACE TEMP TABLE duplicates AS
    SELECT new.capture, max(old.capture) AS original FROM _fiex.captures AS new JOIN _fiex.captures AS old
        ON new.digest = old.digest AND new.page = old.page
        AND if(new.snapshot = '', new.captured_at::VARCHAR, new.snapshot)
            = if(old.snapshot = '', old.captured_at::VARCHAR, old.snapshot)
    WHERE old.collection = $1 AND new.collection = $2 GROUP BY 1
"""
# What $2 has from the time of $1. The events that its first run muted go too, since they may be news.
_REPEATS = (
    """DELETE FROM _fiex.visit_records WHERE collection = $2
    AND (watch, started_at) IN (SELECT watch, started_at FROM _fiex.visit_records WHERE collection = $1)""",
    *(
        f"""DELETE FROM {table} WHERE collection = $2
        AND (muted OR captured_at <= (SELECT max(captured_at) FROM _fiex.visits WHERE collection = $1))"""
        for table in ("_fiex.events", "_fiex.watch_events")
    ),
)
# A collection's pages become new ones, to be linked to the offers of the collection that takes them over.
_UNFOLD = (
    """UPDATE _fiex.observations SET offer_key = NULL
    WHERE capture IN (SELECT capture FROM _fiex.captures WHERE collection = ?)""",
    "UPDATE _fiex.captures SET batch = NULL, is_changed = true WHERE collection = ?",
    "UPDATE _fiex.visit_records SET batch = NULL, is_changed = true WHERE collection = ?",
)
_OVERLAPPING = """
    FROM _fiex.captures ANTI JOIN duplicates USING (capture)
    WHERE collection = $2
        AND captured_at < (SELECT max(captured_at) FROM _fiex.captures WHERE collection = $1)
        AND (snapshot = '' OR snapshot < (SELECT max(snapshot) FROM _fiex.captures WHERE collection = $1))
    LIMIT 1
"""
_SUSPECTS = """
    WITH pages AS (
        SELECT capture, digest FROM _fiex.captures SEMI JOIN _fiex.observations USING (capture)
        WHERE collection = $1
    )
    SELECT collection FROM _fiex.captures JOIN pages USING (digest) WHERE list_contains($2, collection)
    GROUP BY 1 HAVING 2 * count(DISTINCT pages.capture) >= (SELECT count(*) FROM pages)
    ORDER BY count(DISTINCT pages.capture) DESC, 1
"""
_NAMESAKES = """
    WITH last AS (
        FROM _fiex.captures JOIN _fiex.readings USING (capture, reading)
        WHERE list_contains($2, collection) AND offers > 0
        QUALIFY batch = max(batch) OVER (PARTITION BY collection)
    )
    SELECT collection FROM last JOIN _fiex.observations USING (capture, reading) GROUP BY 1
    HAVING count(*)
        < 2 * count(*) FILTER (title IN (SELECT title FROM labelled_records WHERE collection = $1))
    ORDER BY count(*) DESC, 1
"""
_HISTORY = (
    "_fiex.captures",
    "_fiex.visit_records",
    "_fiex.events",  # so that each keeps its id, and none is sent again
    "_fiex.watch_events",
    "_fiex.undercuts",
    "_fiex.checked_events",
    "_fiex.alerts",
    "_fiex.last_good_pages",
    "_fiex.last_good_records",
    "metrics_history",
    "_fiex.measurements",
)


def suspect_origin(connection: Connection, collection: str, older: Collection[str]) -> str | None:
    """Which of the `older` collections a new one seems to be a copy of, or to have been renamed from."""
    copied = [name for (name,) in rows.fetch(connection, _SUSPECTS, collection, list(older))]
    vanished = [name for name in older if not has_files(connection, name)]
    found = sorted(copied, key=lambda name: name not in vanished)
    if vanished and not found:
        found = [name for (name,) in rows.fetch(connection, _NAMESAKES, collection, vanished)]
    rows.insert(connection, "_fiex.suspected_moves", [(collection, name) for name in found])
    return next(iter(found), None)


def move(db: Path, collection: str, folder: Path, notify: Callable[[str], None]) -> str | None:
    """No file is moved. Returns the collection that the folder had become, which is now part of this one."""
    with Draft(existing(db), notify) as draft, draft.explained_errors():
        refuse_if_unknown(draft, collection)
        known = {each.collection: each for each in collections.stored(draft.reader)}
        old = known.get(collection, Options(collection, ""))
        identity = _identity(folder, old.folder)
        if identity == old.folder:
            return None
        heir = next((name for name, each in known.items() if each.folder == identity), None)
        is_left_behind = has_files(draft.reader, collection)
        draft.writer.execute("UPDATE _fiex.files SET stamp = ? WHERE collection = ?", [MOVED, collection])
        if heir is not None:
            _merge(draft.writer, collection, heir, folder)
            del known[heir]
        known[collection] = old._replace(folder=identity)
        if is_left_behind:  # its folder would ask for the same name again
            name = next(name for n in count(2) if (name := f"{collection} ({n})") not in known)
            known[name] = Options(name, old.folder)
            notify(f"{old.folder} still has pages. If a run meets them, they are the collection '{name}'")
        collections.store(draft, known.values())
        draft.publish()
    return heir


def _identity(folder: Path, old: str) -> str:
    if not folder.is_dir():
        raise FiexError(f"{printable(folder)}: no such folder")
    identity, pages = folder_identity(folder), scan([folder]).pages
    of_hosts = {
        page.folder for page in pages if page.entry is not None and str(Path(page.folder).parent) == identity
    }
    if (of_host := str(Path(identity, Path(old).name))) in of_hosts:
        return of_host
    if not of_hosts and all(page.folder != identity for page in pages):
        raise FiexError(f"{printable(folder)}: no saved pages there. Name the folder that holds the pages")
    return identity


def _merge(connection: Connection, collection: str, heir: str, folder: Path) -> None:
    """Take over a collection that runs have made of the same pages, and of those that followed them."""
    connection.execute(_DUPLICATES, [collection, heir])
    is_suspected = rows.fetch(
        connection, "FROM _fiex.suspected_moves WHERE collection = ? AND origin = ?", heir, collection
    )
    has_history = rows.fetch(connection, "FROM _fiex.captures WHERE collection = ? LIMIT 1", heir)
    if has_history and (not is_suspected or rows.fetch(connection, _OVERLAPPING, collection, heir)):
        raise FiexError(
            f"{printable(folder)} is the collection '{heir}', which has a history of its own, so nothing was "
            f"changed. To delete that history first: fiex forget {heir}"
        )
    connection.execute("""
        UPDATE _fiex.files AS files SET capture = original
        FROM duplicates WHERE files.capture = duplicates.capture
    """)
    delete_captures(connection, "capture IN (SELECT capture FROM duplicates)")
    for statement in _REPEATS:
        connection.execute(statement, [collection, heir])
    for statement in _UNFOLD:
        connection.execute(statement, [heir])
    theirs = rows.fetch(
        connection, "SELECT DISTINCT ?, snapshot FROM _fiex.files WHERE collection = ?", collection, heir
    )
    by_snapshot = [table for table in tables_with_column("snapshot") if table not in _HISTORY]
    rows.delete(connection, by_snapshot, rows.SNAPSHOT, theirs)
    rows.delete(connection, ["checks"], ["collection"], [(collection,)])
    rows.update(
        connection, "_fiex.measurements", rows.SNAPSHOT, ["is_current"], [(*key, False) for key in theirs]
    )
    for table in {*by_snapshot, *_HISTORY}:
        connection.execute(f"UPDATE {table} SET collection = ? WHERE collection = ?", [collection, heir])
    rows.delete(connection, tables_with_column("collection"), ["collection"], [(heir,)])
    update_history(connection, collection, replay=True)
    drop_unused_blobs(connection)
