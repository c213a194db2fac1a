"""Correct the facts of history. `folding` then corrects what follows from them."""

from collections.abc import Mapping
from datetime import datetime

from fiex_pipeline.store import rows
from fiex_pipeline.store.results import PageKey
from fiex_pipeline.store.rows import SNAPSHOT, Connection, SnapshotKey
from fiex_pipeline.store.schema import tables_with_column

MEASURES = ("metrics", "metrics_history", "_fiex.measurements")


def redate(connection: Connection, old: SnapshotKey, places: Mapping[int, tuple[PageKey, datetime]]) -> None:
    """Move some captures to the pages that their files have become, which are yet to be labelled."""
    moved = [(capture, snapshot, page, when, True) for capture, ((_, snapshot, page), when) in places.items()]
    rows.update(
        connection, "_fiex.captures", ["capture"], ["snapshot", "page", "captured_at", "is_changed"], moved
    )
    if old[1]:  # no such day ever was
        rows.delete(connection, MEASURES, SNAPSHOT, [old])


def delete_captures(connection: Connection, condition: str, *parameters: object) -> int:
    """Delete the captures that meet an SQL condition. Returns how many rows of price_history went."""
    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE doomed AS FROM _fiex.captures WHERE {condition}", parameters
    )
    [(count,)] = rows.fetch(
        connection, "SELECT count(*) FROM _fiex.observations JOIN doomed USING (capture, reading)"
    )
    connection.execute("UPDATE _fiex.files SET capture = NULL WHERE capture IN (SELECT capture FROM doomed)")
    for table in {*tables_with_column("capture"), "_fiex.last_good_records"} - {"_fiex.files"}:
        connection.execute(f"DELETE FROM {table} WHERE capture IN (SELECT capture FROM doomed)")
    return int(count)
