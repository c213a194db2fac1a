"""What the database holds of the packs: `knowledge_bases`, and a wide view of the offers of each."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from fiex_pipeline.model.run import Listener
from fiex_pipeline.store import codec, rows, views
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.schema import column_comments, identifier, literal, public_names
from fiex_plugins.pack import PRICE, Pack

_SQL_TYPES = {"text": "VARCHAR", "integer": "BIGINT", "number": "DOUBLE"}


class _Column(NamedTuple):
    name: str
    expression: str
    comment: str
    is_text: bool = True


class FolderCopy(NamedTuple):
    name: str
    files: dict[str, bytes] | None  # None for a built-in pack


class PackCopy(NamedTuple):
    """A pack's files as they were when it last worked."""

    fingerprint: str
    origin: str
    is_asked_for: bool  # by its folder, and not found among the others
    folders: list[FolderCopy]  # those that it extends, and last its own. Format 1 kept none


def copies(connection: DuckDBPyConnection) -> dict[str, PackCopy]:
    query = """
        SELECT pack, copy, EXISTS (FROM _fiex.collections WHERE collections.pack LIKE '%_' || packs.pack)
        FROM _fiex.packs AS packs
    """
    return {
        name: codec.decode(copy, PackCopy) if copy else PackCopy("", "", is_asked_for, [])
        for name, copy, is_asked_for in rows.fetch(connection, query)
    }


def collections_with(connection: DuckDBPyConnection, pack: str) -> set[str]:
    """Those with offers that the pack labels."""
    query = "SELECT DISTINCT collection FROM _fiex.latest_records WHERE pack = ?"
    return {name for (name,) in rows.fetch(connection, query, pack)}


def update_packs(
    draft: Draft,
    packs: Mapping[str, Pack],
    copy_of: Callable[[Pack], PackCopy],
    lost: Collection[str],
    listener: Listener,
) -> int:
    """The `lost` ones stay as they are. Returns how many packs are new or changed."""
    stored = {
        (name, copy.fingerprint, copy.origin)
        for name, copy in copies(draft.reader).items()
        if name not in lost
    }
    wanted = {(name, pack.fingerprint, pack.origin) for name, pack in packs.items() if name not in lost}
    for name, *_ in stored - wanted:
        drop_pack(draft.writer, name)
    if changed := [packs[name] for name, *_ in sorted(wanted - stored)]:
        values = [
            (pack.name, attribute.name, value)
            for pack in changed
            for attribute in pack.attributes
            for value in dict.fromkeys(attribute.values)
        ]
        rows.insert(draft.writer, "knowledge_bases", values)
        made = _create_views(draft.writer, changed, listener)
        described = [
            (pack.name, pack.fingerprint, f"{pack.name}_offers" in made, codec.encode(copy_of(pack)))
            for pack in changed
        ]
        rows.insert(draft.writer, "_fiex.packs", described)
    if views.unpublished(draft.reader):  # a name is free again
        views.publish_own(draft.writer, lambda _notice: None)
    return len(wanted - stored)


def drop_pack(connection: DuckDBPyConnection, name: str) -> None:
    rows.delete(connection, ["knowledge_bases", "_fiex.packs"], ["pack"], [(name,)])
    views.withdraw(connection, [f"{name}_offers"])


def _create_views(connection: DuckDBPyConnection, packs: list[Pack], listener: Listener) -> set[str]:
    """Returns the names of those that were made."""
    shared = {
        name: _Column(name, identifier(name), comment)
        for name, comment in column_comments(connection, "_fiex.offers").items()
    }
    made = views.publish(connection, [_view(pack, shared) for pack in packs])
    for pack in packs:
        view = f"{pack.name}_offers"
        if view not in made:
            listener.warn(f"{view} is a table or view of your own, so the pack '{pack.name}' gets no view")
            continue
        if view in public_names():
            listener.warn(f"{view} is the view of the pack '{pack.name}', so FIEX's is _fiex.{view}")
        for name in sorted(shared.keys() & {column.name for column in spec_columns(pack)}):
            listener.warn(f"in {view}, the column {name} is the pack's own. FIEX's is in `offers`")
    return made


def _view(pack: Pack, shared: dict[str, _Column]) -> views.View:
    """A pack's own column takes the place of an offer's field of the same name."""
    columns = shared | {column.name: column for column in spec_columns(pack)}
    selected = ", ".join(f"{each.expression} AS {identifier(each.name)}" for each in columns.values())
    return views.View(
        f"{pack.name}_offers",
        f"SELECT {selected} FROM _fiex.latest_records WHERE pack = {literal(pack.name)}",
        f"The `offers` of the pack {pack.name}, a column an attribute.",
        {name: column.comment for name, column in columns.items()},
    )


def spec_columns(pack: Pack) -> list[_Column]:
    """What the pack's view adds to `offers`, as SQL over labelled_records."""
    columns: dict[str, _Column] = {}
    for column in (*_columns(pack), *_derived(pack)):
        columns.setdefault(column.name, column)
    return list(columns.values())


def _typed(name: str, kind: str, comment: str) -> _Column:
    expression = f"CAST(json_extract_string(specs, {literal(name)}) AS {_SQL_TYPES[kind]})"
    return _Column(name, expression, comment, kind == "text")


def _derived(pack: Pack) -> Iterator[_Column]:
    for each in pack.derived:
        yield _typed(each.name, each.type, each.description or f"Made from the {each.attribute}.")


def _columns(pack: Pack) -> Iterator[_Column]:
    """The typed specs, then the other names with their values as written."""
    attributes = [attribute for attribute in pack.attributes if attribute.name != PRICE]
    for each in attributes:
        if each.column:
            yield _typed(each.column, each.type, each.description or f"The offer's {each.name}, typed.")
    for each in attributes:
        texts = f"[span.text FOR span IN spans IF span.attribute = {literal(each.name)}]"
        comment = f"The offer's {each.name} as written; several values are joined by ', '."
        yield _Column(each.name, f"nullif(array_to_string({texts}, ', '), '')", comment)
