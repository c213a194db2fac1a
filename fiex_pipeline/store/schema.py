"""The tables and views that a database should have, read from the files in sql/.

To add some, write a file there and name it in SCRIPTS. `migration` gives them to new and older databases.

- The line above a statement and the one beside a column become SQL comments. A column without one takes
  the comment of the first column of its name.
- New things go in the schema `_fiex`, and FIEX's queries read them there. One whose comment does not begin
  with "Private:" is also shown under its bare name, unless the user has taken that.
- `{offer_columns}` and `{offer_fields}` stand for an offer's fields, which `Offer` declares.
  `{unsure_below}` stands for the confidence under which a price is unsure.
- A column that is added to a table may be null, and an upgraded file has it last. So insert by name.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from fiex_pipeline.model.fields import OFFER_FIELDS, PUBLIC_FIELDS
from fiex_pipeline.model.offer import UNSURE_BELOW

FORMAT = 3
# A view may read what stands before it, and any table.
SCRIPTS = (
    "tables.sql",
    "views.sql",
    "history.sql",
    "watches.sql",
    "products.sql",
    "comparison.sql",
    "alerts.sql",
)

_STATEMENT = re.compile(r"^-- (.+)\nCREATE (TABLE|VIEW) (\S+)((?s:.*?));$", re.MULTILINE)
_COMMENTED_COLUMN = {
    "TABLE": re.compile(r"^ +(\w+) .* -- (.+)$", re.MULTILINE),
    "VIEW": re.compile(r"(\w+),? -- (.+)$", re.MULTILINE),
}
_PRIVATE = "Private: "


class Relation(NamedTuple):
    kind: str  # TABLE or VIEW
    name: str
    body: str  # what follows the name in its CREATE statement
    comment: str
    column_comments: Mapping[str, str]  # of every column that it may have


@cache
def relations() -> list[Relation]:
    text = "\n".join(files(__package__).joinpath("sql", name).read_text("utf-8") for name in SCRIPTS)
    text = text.replace("{offer_columns}", _offer_columns())
    text = text.replace("{offer_fields}", ", ".join(PUBLIC_FIELDS))
    text = text.replace("{unsure_below}", str(UNSURE_BELOW))
    inherited: dict[str, str] = {}
    found = []
    for comment, kind, name, body in _STATEMENT.findall(text):
        own = dict(_COMMENTED_COLUMN[kind].findall(body))
        inherited = own | inherited
        found.append(Relation(kind, name, body, comment, inherited | own))
    return found


def _offer_columns() -> str:
    return "\n    ".join(
        f"{each.name} {each.sql_type}{'' if each.is_optional else ' NOT NULL'}, -- {each.meaning}"
        for each in OFFER_FIELDS
    )


def public_names() -> dict[str, Relation]:
    """What lies in `_fiex` and is shown outside it too, by its bare name."""
    return {
        each.name.removeprefix("_fiex."): each
        for each in relations()
        if each.name.startswith("_fiex.") and not each.comment.startswith(_PRIVATE)
    }


def tables_with_column(column: str) -> list[str]:
    """Of FIEX's own tables, never a user's."""
    return [each.name for each in relations() if each.kind == "TABLE" and f"\n    {column} " in each.body]


def stored_version(connection: DuckDBPyConnection) -> int:
    """The file's format, or 0 if FIEX has never written to it."""
    if not connection.execute(
        "FROM duckdb_tables() WHERE schema_name = 'main' AND table_name = 'fiex_format'"
    ).fetchall():
        return 0
    return int(connection.execute("SELECT coalesce(max(version), 0) FROM fiex_format").fetchall()[0][0])


def comment_on(
    connection: DuckDBPyConnection, kind: str, name: str, description: str, columns: Mapping[str, str]
) -> None:
    """Comment a TABLE or VIEW and each of its columns."""
    prefix = _PRIVATE if description.startswith(_PRIVATE) else ""
    statements = [f"COMMENT ON {kind} {name} IS {literal(description)}"]
    statements += [
        f"COMMENT ON COLUMN {name}.{identifier(column)} IS {literal(prefix + columns[column])}"
        for column in connection.sql(f"FROM {name}").columns
        if column in columns
    ]
    connection.execute(";".join(["BEGIN", *statements, "COMMIT"]))


def column_comments(connection: DuckDBPyConnection, name: str) -> dict[str, str]:
    """The columns of a table or view, in order, with their comments."""
    query = """
        SELECT column_name, comment FROM duckdb_columns()
        WHERE ? IN (schema_name || '.' || table_name, if(schema_name = 'main', table_name, NULL))
        ORDER BY column_index
    """
    return dict(connection.execute(query, [name]).fetchall())


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Text for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
