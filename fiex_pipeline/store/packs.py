"""What the database holds of the packs: `knowledge_bases`, and a wide view of the offers of each."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from fiex_pipeline.model.run import Listener
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.schema import column_comments, comment_on, identifier, literal
from fiex_plugins.pack import PRICE, Pack

_SQL_TYPES = {"text": "VARCHAR", "integer": "BIGINT", "number": "DOUBLE"}


class _Column(NamedTuple):
    name: str
    expression: str
    comment: str


def update_packs(draft: Draft, packs: Mapping[str, Pack], listener: Listener) -> int:
    """Returns how many packs are new or changed."""
    stored = rows.fetch(draft.reader, "SELECT pack, fingerprint, has_view FROM _fiex.packs")
    wanted = {(name, pack.fingerprint) for name, pack in packs.items()}
    outdated = [row for row in stored if row[:2] not in wanted]
    new = sorted(name for name, _ in wanted - {row[:2] for row in stored})
    for name, _, has_view in outdated:
        rows.delete(draft.writer, ["knowledge_bases", "_fiex.packs"], ["pack"], [(name,)])
        if has_view:
            draft.writer.execute(f"DROP VIEW IF EXISTS {_view_name(name)}")
    for name in new:
        pack = packs[name]
        values = [
            (name, each.name, value) for each in pack.attributes for value in dict.fromkeys(each.values)
        ]
        rows.insert(draft.writer, "knowledge_bases", values)
        rows.insert(
            draft.writer,
            "_fiex.packs",
            [(name, pack.fingerprint, _create_view(draft.writer, pack, listener))],
        )
    return len(new)


def _view_name(pack: str) -> str:
    return identifier(f"{pack}_offers")


def _create_view(connection: DuckDBPyConnection, pack: Pack, listener: Listener) -> bool:
    comments = column_comments(connection, "offers")
    selected = [identifier(name) for name in comments]
    for column in _columns(pack):
        if column.name not in comments:
            comments[column.name] = column.comment
            selected.append(f"{column.expression} AS {identifier(column.name)}")
    view = _view_name(pack.name)
    query = f"SELECT {', '.join(selected)} FROM _fiex.latest_records WHERE pack = {literal(pack.name)}"
    try:
        connection.execute(f"CREATE VIEW {view} AS {query}")
    except duckdb.CatalogException:
        listener.warn(f"{view} is a table or view of your own, so the pack '{pack.name}' gets no view")
        return False
    comment_on(
        connection, "VIEW", view, f"The `offers` of the pack {pack.name}, a column an attribute.", comments
    )
    return True


def _columns(pack: Pack) -> Iterator[_Column]:
    """The typed specs, then the other names with their values as written."""
    attributes = [attribute for attribute in pack.attributes if attribute.name != PRICE]
    for each in attributes:
        if each.column:
            expression = (
                f"CAST(json_extract_string(specs, {literal(each.column)}) AS {_SQL_TYPES[each.type]})"
            )
            yield _Column(each.column, expression, each.description or f"The offer's {each.name}, typed.")
    for each in attributes:
        texts = f"[span.text FOR span IN spans IF span.attribute = {literal(each.name)}]"
        comment = f"The offer's {each.name} as written; several values are joined by ', '."
        yield _Column(each.name, f"nullif(array_to_string({texts}, ', '), '')", comment)
