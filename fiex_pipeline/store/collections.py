"""Each collection's folder and options."""

from collections.abc import Collection
from typing import NamedTuple

from fiex_pipeline.model.offer import Method
from fiex_pipeline.model.source import Variants
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import Connection


class Options(NamedTuple):
    """A row of _fiex.collections."""

    collection: str
    folder: str
    method: Method = "auto"
    pack: str | None = None
    variants: Variants | None = None


def stored(connection: Connection) -> list[Options]:
    return [Options(*row) for row in rows.fetch(connection, "FROM _fiex.collections")]


def store(draft: Draft, collections: Collection[Options]) -> None:
    rows.synchronise(draft, "_fiex.collections", collections)
