"""Give back the room of deleted rows.

DuckDB keeps a deleted row until most of the 122,880 around it have gone too, and never shortens a file that
has room in its middle.
"""

from pathlib import Path

import duckdb

from fiex_pipeline.store import rows, schema
from fiex_pipeline.store.rows import Connection

_LEAST_DELETED = 4  # rows, for a table to be worth writing again; one may hold a whole page
# The share of a file that may be free. A large one is slow to write again, and the next day fills its room.
_SMALL_FILE_BYTES, _MOST_FREE_IF_SMALL, _MOST_FREE = 256 << 20, 0.1, 0.4
_LEAST_FREE_BYTES = 4 << 20  # less is not worth a copy of the database

_SIZES = """
    SELECT schema_name || '.' || table_name, estimated_size FROM duckdb_tables() WHERE database_name = 'fiex'
"""
_CATALOGUE = """
    SELECT schema_name, table_name, comment, sql FROM duckdb_tables() WHERE database_name = $1
    UNION ALL SELECT schema_name, view_name, comment, sql FROM duckdb_views() WHERE database_name = $1
    UNION ALL SELECT schema_name, index_name, comment, sql FROM duckdb_indexes() WHERE database_name = $1
    UNION ALL SELECT schema_name, table_name, comment, column_name FROM duckdb_columns()
        WHERE database_name = $1 AND comment IS NOT NULL
    ORDER BY ALL
"""


def purge_deleted_rows(connection: Connection) -> None:
    """Write again those of FIEX's tables that have lost a third of their rows. Ends with a checkpoint."""
    own = {name for each in schema.relations() for name in (each.name, f"main.{each.name}")}
    sparse = []
    for table, size in rows.fetch(connection, _SIZES):
        if table in own and size >= _LEAST_DELETED:
            [(count,)] = rows.fetch(connection, f"SELECT count(*) FROM {table}")
            if size - count >= max(_LEAST_DELETED, size / 3):
                sparse.append(table)
    for number, table in enumerate(sparse):
        connection.execute(f"CREATE TEMP TABLE kept_{number} AS FROM {table}; DELETE FROM {table}")
    connection.execute("CHECKPOINT fiex")
    for number, table in enumerate(sparse):
        connection.execute(f"INSERT INTO {table} FROM kept_{number}; DROP TABLE kept_{number}")
    connection.execute("CHECKPOINT fiex")


def is_worth_shrinking(connection: Connection) -> bool:
    query = """
        SELECT free_blocks * block_size, total_blocks * block_size FROM pragma_database_size()
        WHERE database_name = 'fiex'
    """
    [(free, total)] = rows.fetch(connection, query)
    share = _MOST_FREE_IF_SMALL if total - free < _SMALL_FILE_BYTES else _MOST_FREE
    return bool(free > max(total * share, _LEAST_FREE_BYTES))


def write_anew(connection: Connection, file: Path, options: str) -> bool:
    """Copy the database to a new file. False if something of the user's would not arrive there whole."""
    connection.execute(f"ATTACH {schema.literal(str(file))} AS anew (TYPE duckdb, {options})")
    try:
        connection.execute("COPY FROM DATABASE fiex TO anew; CHECKPOINT anew")
    except (duckdb.ProgrammingError, duckdb.IntegrityError, duckdb.NotSupportedError):
        return False
    return rows.fetch(connection, _CATALOGUE, "anew") == rows.fetch(connection, _CATALOGUE, "fiex")
