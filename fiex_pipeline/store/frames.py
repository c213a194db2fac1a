"""The offers, or a query's rows, as an Arrow table or a data frame."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

import duckdb
import pyarrow as pa

from fiex_pipeline.formats.flat import flattened
from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.query import unique_names
from fiex_pipeline.store.rows import Connection
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

Library = Literal["arrow", "pandas", "polars"]

OFFERS_WITH_SPECS = """
    SELECT offers.*, records.specs
    FROM _fiex.offers AS offers JOIN _fiex.latest_records AS records USING (collection, page, position)
"""
PAGE_ORDER = "ORDER BY collection, page, position"


def table(
    query: str | None = None,
    parameters: Sequence[object] = (),
    *,
    db: str | PathLike[str] = DEFAULT_DB,
    library: Library = "arrow",
) -> Any:
    """The offers, or a read-only query's rows, with money as floats and a column a spec.

    `library` chooses an Arrow table, a pandas frame or a Polars frame. Raises FiexError as `sql` does.
    """
    if library not in get_args(Library):
        raise FiexError(unknown("library", library, get_args(Library)))
    if library != "arrow" and not find_spec(library):
        raise FiexError(f"{library} is not installed: pip install {library}")
    with open_read_only(Path(db)) as connection:
        found = flat_rows(connection, query or f"{OFFERS_WITH_SPECS} {PAGE_ORDER}", parameters)
    if library == "polars":
        return import_module("polars").from_arrow(found)
    return found.to_pandas() if library == "pandas" else found


def flat_rows(connection: Connection, query: str, parameters: Sequence[object] = ()) -> pa.Table:
    try:
        found = pa.table(connection.sql(query, params=list(parameters) or None))
    except duckdb.Error as error:
        raise FiexError(str(error)) from error
    return flattened(found.rename_columns(unique_names(found.column_names)))
