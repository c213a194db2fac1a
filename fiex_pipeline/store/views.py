"""The views outside the schema `_fiex`. Their names are the user's to take, and a pack's before FIEX's."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from fiex_pipeline.store import rows
from fiex_pipeline.store.schema import comment_on, identifier, public_names

# Replacing a view loses its comment, which is how one that the user has replaced is told.
_OWN = """
    SELECT name FROM _fiex.public_views AS own
    SEMI JOIN duckdb_views() AS views
        ON schema_name = 'main' AND view_name = name AND views.comment = own.comment
"""
_TAKEN = """
    SELECT lower(table_name) FROM information_schema.tables
    WHERE table_catalog = current_database() AND table_schema = 'main'
"""


class View(NamedTuple):
    name: str
    query: str
    comment: str
    column_comments: Mapping[str, str]


def publish(connection: DuckDBPyConnection, views: Collection[View]) -> set[str]:
    """Make or replace the views, and return the names of those made. The others' names are the user's."""
    withdraw(connection, [view.name for view in views])
    taken = _names(connection, _TAKEN)
    free = [view for view in views if view.name.lower() not in taken]
    for view in free:
        connection.execute(f"CREATE VIEW {identifier(view.name)} AS {view.query}")
        comment_on(connection, "VIEW", identifier(view.name), view.comment, view.column_comments)
    rows.insert(connection, "_fiex.public_views", [(view.name, view.comment) for view in free])
    return {view.name for view in free}


def withdraw(connection: DuckDBPyConnection, names: Collection[str]) -> None:
    """Drop those of the views that are FIEX's."""
    for name in _names(connection, _OWN).intersection(names):
        connection.execute(f"DROP VIEW {identifier(name)}")
    rows.delete(connection, ["_fiex.public_views"], ["name"], [(name,) for name in names])


def unpublished(connection: DuckDBPyConnection) -> set[str]:
    """The names of FIEX's own views that nothing has."""
    return public_names().keys() - _names(connection, _TAKEN)


def publish_own(connection: DuckDBPyConnection, notify: Callable[[str], None]) -> None:
    """Show each public relation of `_fiex` under its bare name, if that is free."""
    free = unpublished(connection)
    wanted = {
        name: View(name, f"FROM {relation.name}", relation.comment, relation.column_comments)
        for name, relation in public_names().items()
    }
    publish(connection, [view for name, view in wanted.items() if name in free])
    for name in sorted(wanted.keys() - free):
        notify(f"{name} is a table or view of your own, and is kept. FIEX's is _fiex.{name}")


def _names(connection: DuckDBPyConnection, query: str) -> set[str]:
    return {name for (name,) in connection.execute(query).fetchall()}
