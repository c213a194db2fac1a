"""The shapes in which the front end takes a query's result."""

from collections.abc import Sequence
from typing import Any

from duckdb import DuckDBPyConnection

Row = dict[str, Any]
Columns = dict[str, Sequence[Any]]


def named_columns(connection: DuckDBPyConnection, query: str, parameters: object = None) -> Columns:
    """For long results, of which a dictionary a row would take too much time and space."""
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    columns = list(zip(*result.fetchall(), strict=True)) or [()] * len(names)
    return dict(zip(names, columns, strict=True))
