"""An asset's table as the Dagster UI shows it."""

from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from fiex_pipeline.formats.rows import plain_amount
from fiex_pipeline.store import rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.schema import identifier

PREVIEW_ROWS = 10
PREVIEW_CHARACTERS = 120

_PREVIEW_COLUMNS = {
    "raw_pages": ["collection", "snapshot", "page", "size", "page_url"],
    "labelled_records": ["collection", "title", "price", "currency", "pack", "specs"],
}
# What changes when a table's content does.
_VERSIONS = {
    "raw_pages": "SELECT digest, captured_at, settings FROM raw_pages NATURAL JOIN _fiex.files",
    "regular_regions": "SELECT fingerprint FROM _fiex.results WHERE stage = 'cleaned_text'",
    "knowledge_bases": "SELECT fingerprint FROM _fiex.packs",
    "metrics": "SELECT fingerprint, gold FROM _fiex.measurements WHERE is_current",
}


class Column(NamedTuple):
    name: str
    type: str
    comment: str


class Description(NamedTuple):
    row_count: int
    columns: list[Column]
    preview: list[dict[str, str]]
    version: str


def describe(connection: DuckDBPyConnection, table: str) -> Description:
    query = """
        SELECT column_name, data_type, comment FROM duckdb_columns()
        WHERE schema_name = 'main' AND table_name = ? ORDER BY column_index
    """
    columns = [Column(*row) for row in rows.fetch(connection, query, table)]
    [(count,)] = rows.fetch(connection, f"SELECT count(*) FROM {table}")
    shown = _PREVIEW_COLUMNS.get(table) or [column.name for column in columns]
    preview = rows.fetch(
        connection, f"SELECT {', '.join(map(identifier, shown))} FROM {table} LIMIT {PREVIEW_ROWS}"
    )
    versions = _VERSIONS.get(table, f"SELECT fingerprint FROM _fiex.results WHERE stage = '{table}'")
    return Description(
        count,
        columns,
        [dict(zip(shown, map(_cell, row), strict=True)) for row in preview],
        fingerprint(rows.fetch(connection, f"{versions} ORDER BY ALL")),
    )


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = " · ".join(value)
    elif isinstance(value, Decimal):
        value = plain_amount(value)
    elif isinstance(value, float):
        value = f"{round(value, 3):g}"
    return "" if value is None else str(value)[:PREVIEW_CHARACTERS]
