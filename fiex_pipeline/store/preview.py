"""A first look at a table or view."""

from collections.abc import Sequence

from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection, Row
from fiex_pipeline.store.schema import identifier


def columns_of(connection: Connection, table: str) -> list[Row]:
    """Each one's name, type and comment. Empty if there is no such table."""
    query = """
        SELECT column_name, data_type, comment FROM duckdb_columns()
        WHERE ? IN (schema_name || '.' || table_name, if(schema_name = 'main', table_name, NULL))
        ORDER BY column_index
    """
    return rows.fetch(connection, query, table)


def count_and_first_rows(
    connection: Connection, table: str, columns: Sequence[str], most: int
) -> tuple[int, list[Row]]:
    [(count,)] = rows.fetch(connection, f"SELECT count(*) FROM {table}")
    selected = ", ".join(map(identifier, columns))
    return count, rows.fetch(connection, f"SELECT {selected} FROM {table} LIMIT {most}")
