"""The pages and files that could not be read."""

from collections.abc import Collection
from typing import NamedTuple

from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection


class ErrorRow(NamedTuple):
    collection: str
    snapshot: str
    page: str
    path: str
    stage: str
    cause: str


def stored(connection: Connection) -> list[ErrorRow]:
    return [
        ErrorRow(*row) for row in rows.fetch(connection, "FROM page_errors ORDER BY collection, path, page")
    ]


def of_bad_files(connection: Connection) -> list[ErrorRow]:
    """Of files that yielded no page at all."""
    query = (
        "FROM page_errors ANTI JOIN _fiex.files USING (collection, snapshot, page) WHERE stage = 'raw_pages'"
    )
    return [ErrorRow(*row) for row in rows.fetch(connection, query)]


def replace(connection: Connection, old: Collection[ErrorRow], new: Collection[ErrorRow]) -> None:
    rows.delete(connection, ["page_errors"], ErrorRow._fields, {*old, *new})
    rows.insert(connection, "page_errors", sorted(new))
