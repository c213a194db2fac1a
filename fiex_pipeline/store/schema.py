"""Make the tables and views, comment them, and bring an older file up to this release's format."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files

from duckdb import DuckDBPyConnection

# MIGRATIONS[n] is the SQL that turns format n + 1 into n + 2. To change a table, edit tables.sql and
# append the same change here.
MIGRATIONS: list[str] = []

_STATEMENT = re.compile(r"^-- (.+)\nCREATE (?:OR REPLACE )?(TABLE|VIEW) (\S+)((?s:.*?));$", re.MULTILINE)
_COMMENTED_COLUMN = {
    "TABLE": re.compile(r"^ +(\w+) .* -- (.+)$", re.MULTILINE),
    "VIEW": re.compile(r"(\w+),? -- (.+)$", re.MULTILINE),
}
_PRIVATE = "Private: "


def current_version() -> int:
    return len(MIGRATIONS) + 1


def stored_version(connection: DuckDBPyConnection) -> int:
    """The file's format, or 0 if FIEX has never written to it."""
    if not connection.execute(
        "FROM duckdb_tables() WHERE schema_name = 'main' AND table_name = 'fiex_format'"
    ).fetchall():
        return 0
    return int(connection.execute("SELECT coalesce(max(version), 0) FROM fiex_format").fetchall()[0][0])


def upgrade(connection: DuckDBPyConnection) -> None:
    """Create the schema, or migrate it to the current format."""
    version = stored_version(connection)
    if version == current_version():
        return
    connection.begin()
    for script in MIGRATIONS[version - 1 :] if version else [_script("tables.sql")]:
        connection.execute(script)
    views = _script("views.sql")
    # In a file that is new to FIEX, a view of the same name is the user's.
    connection.execute(views if version else views.replace("CREATE OR REPLACE", "CREATE"))
    connection.execute(f"DELETE FROM fiex_format; INSERT INTO fiex_format VALUES ({current_version()})")
    for kind, name, description, columns in _comments():
        comment_on(connection, kind, name, description, columns)
    connection.commit()


def comment_on(
    connection: DuckDBPyConnection, kind: str, name: str, description: str, columns: Mapping[str, str]
) -> None:
    """Comment a TABLE or VIEW and each of its columns."""
    prefix = _PRIVATE if description.startswith(_PRIVATE) else ""
    statements = [f"COMMENT ON {kind} {name} IS {literal(description)}"]
    statements += [
        f"COMMENT ON COLUMN {name}.{identifier(column)} IS {literal(prefix + columns[column])}"
        for column in connection.sql(f"FROM {name}").columns
    ]
    connection.execute(";".join(statements))


def column_comments(connection: DuckDBPyConnection, name: str) -> dict[str, str]:
    """The columns of a table or view, in order, with their comments."""
    query = """
        SELECT column_name, comment FROM duckdb_columns()
        WHERE schema_name = 'main' AND table_name = ? ORDER BY column_index
    """
    return dict(connection.execute(query, [name]).fetchall())


def tables_with_column(column: str) -> list[str]:
    """Of FIEX's own tables, never a user's."""
    statements = _STATEMENT.findall(_script("tables.sql"))
    return [name for _, _, name, body in statements if f"\n    {column} " in body]


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Text for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def _comments() -> Iterator[tuple[str, str, str, dict[str, str]]]:
    inherited: dict[str, str] = {}
    for description, kind, name, body in _STATEMENT.findall(_script("tables.sql") + _script("views.sql")):
        own = dict(_COMMENTED_COLUMN[kind].findall(body))
        inherited = own | inherited
        yield kind, name, description, inherited | own


def _script(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
