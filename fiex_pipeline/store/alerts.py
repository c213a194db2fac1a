"""What alerts read from the database, and the sealed room in which a user's condition is run."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

import duckdb
import pyarrow as pa

from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.store import rows
from fiex_pipeline.store.packs import spec_columns
from fiex_pipeline.store.schema import identifier, literal
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack

# An offer that has gone is described by the last page that had it.
_CHANGES = """
    SELECT
        changes.*,
        new_price - old_price AS change,
        new_price AS price,
        records.* EXCLUDE (collection, offer_key, title, price, currency, captured_at, url),
        product, product_name, stores, best_price, best_store
    FROM _fiex.all_changes AS changes
    LEFT JOIN _fiex.alert_doubts USING (collection, offer_key)
    LEFT JOIN (
        SELECT DISTINCT ON (offer_key) *
        FROM (FROM _fiex.latest_records UNION ALL BY NAME SELECT * EXCLUDE (capture) FROM _fiex.spare_records)
        WHERE collection = $1
        ORDER BY captured_at DESC, confidence
    ) AS records USING (collection, offer_key)
    LEFT JOIN (
        SELECT DISTINCT ON (mine.offer_key)
            mine.offer_key, mine.product, products.name AS product_name, products.stores,
            best.price AS best_price, best.store AS best_store
        FROM _fiex.product_offers AS mine
        JOIN _fiex.products AS products USING (product)
        LEFT JOIN _fiex.best_prices AS best
            ON best.product = mine.product AND best.currency IS NOT DISTINCT FROM mine.currency
        WHERE mine.collection = $1 AND level = 'same'
    ) USING (offer_key)
    WHERE changes.collection = $1 AND changes.captured_at >= least($2, held_since)
    ORDER BY changes.captured_at, change_percent NULLS LAST, changes.title
"""


class Standing(NamedTuple):
    """A collection, as its latest pages leave it."""

    collection: str
    folder: str
    seen_until: datetime
    failure: str | None  # what its failed checks say


def read_standings(connection: rows.Connection) -> list[Standing]:
    query = """
        SELECT collection, folder, coalesce(seen_until, TIMESTAMP '1970-01-01'), failure
        FROM _fiex.collections
        LEFT JOIN (
            SELECT collection, max(captured_at) AS seen_until FROM _fiex.captures GROUP BY 1
        ) USING (collection)
        LEFT JOIN (
            SELECT collection, string_agg(message, '; ' ORDER BY name) AS failure
            FROM checks WHERE NOT passed GROUP BY 1
        ) USING (collection)
    """
    return [Standing(*row) for row in rows.fetch(connection, query)]


def read_changes(connection: rows.Connection, collection: str, since: datetime) -> pa.Table:
    """Each change with its offer and its product, oldest first: those since a time, and those held back."""
    return pa.table(connection.sql(_CHANGES, params=[collection, since]))


def read_sureness(connection: rows.Connection, collection: str) -> dict[str, bool]:
    """By key, for each offer that has a price, whether to act on it."""
    query = """
        SELECT offer_key, min(confidence) >= ? FROM _fiex.offers
        WHERE collection = ? AND price IS NOT NULL GROUP BY 1
    """
    return dict(rows.fetch(connection, query, UNSURE_BELOW, collection))


def matching_rows(changes: pa.Table, condition: str, packs: Iterable[Pack]) -> list[int]:
    """The places of the changes that meet the condition, which can reach no table, file or host."""
    specs = _specs(packs, changes.column_names)
    settings: dict[str, str | bool | int | float | list[str]] = {
        "enable_external_access": False,
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        "threads": 1,
    }
    with duckdb.connect(config=settings) as room:
        room.register("given", changes.append_column("_place", pa.array(range(len(changes)), pa.int64())))
        try:
            found = room.sql(f"SELECT *{specs} FROM given").filter(duckdb.SQLExpression(condition))
            return sorted(place for (place,) in found.select("_place").fetchall())
        except duckdb.Error as error:
            raise FiexError(" ".join(str(error).partition("\n\n")[0].split())) from None


def _specs(packs: Iterable[Pack], taken: Collection[str]) -> str:
    """The columns of all the packs' views. One that is text in any pack is text in all."""
    by_name = defaultdict(list)
    for pack in packs:
        for column in spec_columns(pack):
            by_name[column.name].append((pack.name, column))
    selected = ""
    for name, its in by_name.items():
        cast = "::VARCHAR" if any(column.is_text for _, column in its) else ""
        cases = " ".join(f"WHEN {literal(pack)} THEN {column.expression}{cast}" for pack, column in its)
        selected += f", CASE pack {cases} END AS {identifier(name)}" * (name not in taken)
    return selected
