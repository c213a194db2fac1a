"""The views outside the schema `_fiex`. Their names are the user's to take, and a pack's before FIEX's."""

from collections.abc import Callable, Mapping

from duckdb import DuckDBPyConnection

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


def publish(
    connection: DuckDBPyConnection, name: str, query: str, comment: str, columns: Mapping[str, str]
) -> bool:
    """Make or replace a view. False if the name is the user's."""
    withdraw(connection, name)
    if name.lower() in _names(connection, _TAKEN):
        return False
    connection.execute(f"CREATE VIEW {identifier(name)} AS {query}")
    comment_on(connection, "VIEW", identifier(name), comment, columns)
    connection.execute("INSERT INTO _fiex.public_views VALUES (?, ?)", [name, comment])
    return True


def withdraw(connection: DuckDBPyConnection, name: str) -> None:
    """Drop a view, if it is FIEX's."""
    if name in _names(connection, _OWN):
        connection.execute(f"DROP VIEW {identifier(name)}")
    connection.execute("DELETE FROM _fiex.public_views WHERE name = ?", [name])


def unpublished(connection: DuckDBPyConnection) -> set[str]:
    """The names of FIEX's own views that nothing has."""
    return public_names().keys() - _names(connection, _TAKEN)


def publish_own(connection: DuckDBPyConnection, notify: Callable[[str], None]) -> None:
    """Show each public relation of `_fiex` under its bare name, if that is free."""
    free = unpublished(connection)
    for name, relation in public_names().items():
        if name in free:
            publish(connection, name, f"FROM {relation.name}", relation.comment, relation.column_comments)
        else:
            notify(f"{name} is a table or view of your own, and is kept. FIEX's is {relation.name}")


def _names(connection: DuckDBPyConnection, query: str) -> set[str]:
    return {name for (name,) in connection.execute(query).fetchall()}
