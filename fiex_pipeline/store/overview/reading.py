"""The two shapes in which the report takes a query's result."""

from typing import Any

from duckdb import DuckDBPyConnection

Row = dict[str, Any]


def named_rows(connection: DuckDBPyConnection, query: str, parameters: object = None) -> list[Row]:
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def texts(connection: DuckDBPyConnection, query: str, parameters: object = None) -> list[str]:
    return [text for (text,) in connection.execute(query, parameters).fetchall()]
