"""Remove all trace of a collection."""

from collections.abc import Callable
from pathlib import Path

from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.results import drop_unused_blobs
from fiex_pipeline.store.schema import tables_with_column
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

_KNOWN = "SELECT collection FROM _fiex.collections UNION SELECT collection FROM page_errors"
_OBSERVATIONS = (
    "_fiex.observations WHERE capture IN (SELECT capture FROM _fiex.captures WHERE collection = ?)"
)


def forget(db: Path, collection: str, notify: Callable[[str], None]) -> int:
    """Delete its stored pages, offers and history, but no file. Returns how many observations went."""
    if not db.is_file():
        raise FiexError(f"{db}: no such database")
    with Draft(db, notify) as draft, draft.explained_errors():
        known = [name for (name,) in rows.fetch(draft.reader, _KNOWN)]
        if collection not in known:
            raise FiexError(f"{db}: {unknown('collection', collection, known)}")
        [(observations,)] = rows.fetch(draft.writer, f"DELETE FROM {_OBSERVATIONS}", collection)
        rows.delete(draft.writer, tables_with_column("collection"), ["collection"], [(collection,)])
        drop_unused_blobs(draft.writer)
        draft.publish()
    return int(observations)
