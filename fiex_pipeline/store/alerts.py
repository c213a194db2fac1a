"""What alerts read from the database, and the sealed room in which a user's condition is run."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import duckdb
import pyarrow as pa

from fiex_pipeline.store import rows
from fiex_pipeline.store.schema import identifier, literal
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack

_SQL_TYPES = {"text": "VARCHAR", "integer": "BIGINT", "number": "DOUBLE"}

_CHANGES = """
    SELECT
        changes.*,
        new_price - old_price AS change,
        offers.* EXCLUDE (collection, offer_key, title, currency, captured_at, url, specs),
        product, product_name, stores, best_price, best_store,
        specs
    FROM _fiex.all_changes AS changes
    LEFT JOIN (
        SELECT DISTINCT ON (offer_key) offers.*, specs
        FROM _fiex.offers AS offers JOIN _fiex.latest_records USING (collection, page, position)
        WHERE collection = $1
        ORDER BY offers.confidence
    ) AS offers USING (collection, offer_key)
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
    WHERE changes.collection = $1 AND changes.captured_at >= $2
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
    """Each change with its offer and its product, oldest first."""
    return pa.table(connection.sql(_CHANGES, params=[collection, since]))


def matching_rows(changes: pa.Table, condition: str, packs: Iterable[Pack]) -> list[int]:
    """The places of the changes that meet the condition, which can reach no table, file or host."""
    types: dict[str, str] = {}
    for attribute in (each for pack in packs for each in pack.attributes):
        if attribute.column and attribute.column not in changes.column_names:
            own = _SQL_TYPES[attribute.type]
            types[attribute.column] = own if types.get(attribute.column, own) == own else "DOUBLE"
    specs = "".join(
        f", TRY_CAST(json_extract_string(specs, {literal(name)}) AS {kind}) AS {identifier(name)}"
        for name, kind in types.items()
    )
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
