"""Runs the conditions of alert rules on a sandboxed connection, which can reach no table, file or host."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, Self

import duckdb
import pyarrow as pa

from fiex_pipeline.store import migration
from fiex_pipeline.store.alerts import unchecked_changes
from fiex_pipeline.store.packs import spec_columns
from fiex_pipeline.store.schema import identifier, literal
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack

_SANDBOX: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "threads": 1,
}

# No spec may hide these, or every rule would change its meaning.
_OF_THE_CHANGE = ("event", "old_price", "new_price", "change", "change_percent", "product", "stores")


class Conditions:
    """A table of changes, with each pack's typed specs as further columns."""

    def __init__(self, changes: pa.Table, packs: Iterable[Pack]) -> None:
        self._changes = changes
        self._connection = duckdb.connect(config=_SANDBOX)
        self._connection.execute("SET TimeZone = 'UTC'")
        self._connection.register(
            "given", changes.append_column("_place", pa.array(range(len(changes)), pa.int64()))
        )
        texts = [each.name for each in changes.schema if pa.types.is_string(each.type)]
        self._connection.execute(f"CREATE TABLE changes AS {_with_specs(packs, changes.column_names, texts)}")
        self._met: dict[str, dict[str, list[dict[str, Any]]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def met_by(self, condition: str, collection: str | None = None) -> list[dict[str, Any]]:
        """The collection's changes that meet the condition. Raises FiexError if it cannot be run."""
        if condition not in self._met:
            try:
                found = self._connection.table("changes").filter(duckdb.SQLExpression(condition))
                places = sorted(place for (place,) in found.select("_place").fetchall())
            except duckdb.Error as error:
                cause = " ".join(str(error).partition("\n\n")[0].split())
                raise FiexError(f"`when` cannot be run: {cause}") from None
            self._met[condition] = defaultdict(list)
            for change in self._changes.take(pa.array(places, pa.int64())).to_pylist():
                self._met[condition][change["collection"]].append(change)
        return self._met[condition][collection or ""]


def no_changes() -> pa.Table:
    """The columns that a rule may read, for checking it before there is a database."""
    with duckdb.connect() as connection:
        migration.upgrade(connection, lambda _notice: None)
        return unchecked_changes(connection, [])


def _with_specs(packs: Iterable[Pack], taken: Collection[str], texts: Collection[str]) -> str:
    """A spec that is text in any pack is text in all. As in a pack's view, it takes a field's place."""
    by_name = defaultdict(list)
    for pack in packs:
        for column in spec_columns(pack):
            by_name[column.name].append((pack.name, column))
    selected = {name: identifier(name) for name in (*taken, "_place")}
    for name, its in by_name.items():
        is_text = any(column.is_text for _, column in its)
        cast = "::VARCHAR" if is_text else ""
        cases = " ".join(f"WHEN {literal(pack)} THEN {column.expression}{cast}" for pack, column in its)
        otherwise = f" ELSE {identifier(name)}" if is_text and name in texts else ""
        if name not in _OF_THE_CHANGE:
            selected[name] = f"CASE pack {cases}{otherwise} END"
    return (
        f"SELECT {', '.join(f'{value} AS {identifier(name)}' for name, value in selected.items())} FROM given"
    )
