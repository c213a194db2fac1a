"""How each watch is doing."""

from pathlib import Path
from typing import Any

from fiex_pipeline.fetching.state import last_visit
from fiex_pipeline.fetching.watches import DEFAULT_ROOT, StrPath, find_watches
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.watches import written_duration

COLUMNS = ("url", "collection", "status", "last_success", "offers", "price", "error")

_STATUSES = {
    Ending.LAST_PAGE: "ok",
    Ending.NOT_FOUND: "removed",
    Ending.BLOCKED: "blocked",
    Ending.DISALLOWED: "blocked",
    Ending.ERROR: "failed",
}


def list_watches(path: StrPath = DEFAULT_ROOT, *, db: StrPath = "fiex.duckdb") -> list[dict[str, Any]]:
    """The rows of `fiex watch list`, each with its `folder` and `every` too."""
    return [_row(watch) for watch in find_watches(path)]


def _row(watch: Watch) -> dict[str, Any]:
    row: dict[str, Any] = dict.fromkeys(COLUMNS)
    row |= {"url": watch.url, "collection": Path(watch.folder).name, "status": "new"}
    if last := last_visit(watch):
        status = _STATUSES.get(last.result.code, "partial")
        success = last.last_success.replace(tzinfo=None, microsecond=0) if last.last_success else None
        row |= {"status": status, "last_success": success, "offers": last.result.offers}
        row["error"] = last.result.ending if last.result.needs_attention else None
    if watch.paused:
        row["status"] = "paused"
    return row | {"folder": watch.folder, "every": written_duration(watch.every) if watch.every else None}
