"""Limits DuckDB's memory, and gives back what is not in use.

DuckDB, Arrow and the C library each keep freed memory for themselves. So without `release_memory`, the peak
of a large run would be the sum of its stages' peaks.
"""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from fiex_pipeline.store.schema import literal

_LIMIT = "SET memory_limit = '500MB'"
_LOW_LIMIT = "SET memory_limit = '32MB'"


def limit_resources(connection: DuckDBPyConnection, folder: Path) -> None:
    """DuckDB would take most of the machine's memory as a cache. Past the limit it spills to the folder.

    An ordered DISTINCT ON cannot spill. So a query over all offers keeps one row of several with QUALIFY.
    """
    connection.execute(f"{_LIMIT}; SET threads = 2; SET checkpoint_threshold = '128MB'")
    connection.execute(f"SET temp_directory = {literal(str(folder / 'spill'))}")


def release_memory(connection: DuckDBPyConnection) -> None:
    """The connection must have had `limit_resources`."""
    with suppress(duckdb.OutOfMemoryException):  # a lower limit empties the cache, as far as it can
        connection.execute(_LOW_LIMIT)
    connection.execute(_LIMIT)
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
