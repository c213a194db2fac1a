"""A first look at a table or view."""

from collections import defaultdict
from collections.abc import Sequence

from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection, Row
from fiex_pipeline.store.schema import identifier


def columns_by_table(connection: Connection) -> dict[str, list[Row]]:
    """Each column's name, type and comment. A table outside the main schema is named with its schema."""
    query = """
        SELECT if(schema_name = 'main', '', schema_name || '.') || table_name, column_name, data_type, comment
        FROM duckdb_columns() WHERE NOT internal ORDER BY column_index
    """
    found = defaultdict(list)
    for table, *column in rows.fetch(connection, query):
        found[table].append(tuple(column))
    return dict(found)


def count_and_first_rows(
    connection: Connection, table: str, columns: Sequence[str], most: int
) -> tuple[int, list[Row]]:
    [(count,)] = rows.fetch(connection, f"SELECT count(*) FROM {table}")
    selected = ", ".join(map(identifier, columns))
    return count, rows.fetch(connection, f"SELECT {selected} FROM {table} LIMIT {most}") if count else []
