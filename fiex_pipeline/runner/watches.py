"""How each watch is doing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fiex_pipeline.fetching.state import last_visit
from fiex_pipeline.fetching.watches import DEFAULT_ROOT, StrPath, find_watches, own_watches
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.model.source import Scan
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.runner.survey import lies_under, roots_of
from fiex_pipeline.sources.kinds import printable
from fiex_pipeline.sources.scan import folder_identity
from fiex_pipeline.sources.watches import written_duration
from fiex_pipeline.store import rows
from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.draft import Draft

COLUMNS = ("url", "collection", "status", "last_success", "offers", "price", "error")

_STATUSES = {
    Ending.LAST_PAGE: "ok",
    Ending.NOT_FOUND: "removed",
    Ending.BLOCKED: "blocked",
    Ending.DISALLOWED: "blocked",
    Ending.ERROR: "failed",
}


def store_watches(draft: Draft, paths: Sequence[Path], found: Scan) -> None:
    """Make the `watches` view list what the fiex.yaml files under the paths now say."""
    roots, waiting = roots_of(paths), [printable(bad.path) for bad in found.bad if bad.has_bad_settings]
    stored = rows.fetch(draft.reader, "FROM _fiex.watch_settings")
    kept = {row[:2]: row for row in stored if not lies_under(row[0], roots) or lies_under(row[0], waiting)}
    for folder in found.folders_with_settings:
        identity = folder_identity(folder)
        kept |= {(identity, each.url): (identity, each.url, each.paused) for each in own_watches(folder)}
    rows.synchronise(draft, "_fiex.watch_settings", list(kept.values()))


def list_watches(path: StrPath = DEFAULT_ROOT, *, db: StrPath = DEFAULT_DB) -> list[dict[str, Any]]:
    """The rows of `fiex watch list`, each with its `folder` and `every` too.

    They are those of the `watches` view, with what has been added, paused or fetched since the last run.
    """
    stored = {}
    if Path(db).exists():
        with open_read_only(Path(db)) as connection:
            records = rows.fetch_records(connection, "FROM _fiex.watch_status")
        stored = {(record["folder"], record["url"]): record for record in records}
    return [
        _row(watch, stored.get((folder_identity(Path(watch.folder)), watch.url), {}))
        for watch in find_watches(path)
    ]


def _row(watch: Watch, stored: dict[str, Any]) -> dict[str, Any]:
    row = {column: stored.get(column) for column in COLUMNS}
    row |= {"url": watch.url, "collection": row["collection"] or Path(watch.folder).name}
    row["status"] = stored.get("visit_status", "new")
    last, read_at = last_visit(watch), stored.get("captured_at")
    if last and (not read_at or last.started_at.replace(tzinfo=None, microsecond=0) > read_at):
        result, status = last.result, _STATUSES.get(last.result.code, "partial")
        row["status"] = "failed" if status in ("ok", "partial") and not result.offers else status
        row["error"] = result.ending if result.needs_attention else None
        if result.offers and result.code is not Ending.NOT_FOUND:
            row |= {
                "last_success": last.started_at.replace(tzinfo=None),
                "offers": result.offers,
                "price": None,
            }
    if row["last_success"]:
        row["last_success"] = row["last_success"].replace(microsecond=0)
    if watch.paused:
        row["status"] = "paused"
    return row | {"folder": watch.folder, "every": written_duration(watch.every) if watch.every else None}
