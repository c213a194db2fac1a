"""Keeps the user's catalogue, the history of its prices, and the exchange rates."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec

from fiex_pipeline.model.catalogue import Catalogue, CatalogueRow
from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import Connection
from fiex_plugins.errors import FiexError
from fiex_plugins.names import unknown

_FOUR_DECIMALS = Decimal("0.0001")
# A store's id names a product only if no other offer of the store has it.
_OWN_OFFERS = """
    WITH distinct_offers AS (
        FROM _fiex.latest_records WHERE collection = $1
        QUALIFY row_number() OVER (PARTITION BY offer_key ORDER BY confidence DESC, price, page, position) = 1
    )
    SELECT
        coalesce(if(count(*) OVER (PARTITION BY product_id) = 1, product_id, NULL), offer_key) AS sku, title,
        if(confidence >= $2 AND price > 0 AND NOT stale, price, NULL), coalesce(currency, currency_raw),
        NULL, json_extract_string(specs, 'brand'), gtin, mpn, variant, condition, url, seen_at
    FROM distinct_offers ORDER BY sku
"""
_PRICES_NOW = """
    FROM _fiex.my_price_history QUALIFY row_number() OVER (PARTITION BY sku ORDER BY since DESC) = 1
"""


class CatalogueSource(NamedTuple):
    """The row of _fiex.catalogue_source."""

    source: str
    own_collection: str | None
    settings_folder: str
    columns_used: str
    warnings: str
    saved_at: datetime


def stored_source(connection: Connection) -> CatalogueSource | None:
    return next(map(CatalogueSource._make, rows.fetch(connection, "FROM _fiex.catalogue_source")), None)


def stored_rows(connection: Connection) -> list[CatalogueRow]:
    found = rows.fetch(connection, "FROM _fiex.catalogue ORDER BY sku")
    return [CatalogueRow._make([*row, msgspec.json.decode(cells)]) for *row, cells in found]


def catalogue_of_collection(connection: Connection, collection: str) -> Catalogue:
    """The user's own store as a catalogue. Raises FiexError if it has no offers."""
    found = rows.fetch(connection, _OWN_OFFERS, collection, UNSURE_BELOW)
    if not found:
        known = [name for (name,) in rows.fetch(connection, "SELECT DISTINCT collection FROM _fiex.offers")]
        raise FiexError(f"catalogue: {unknown('collection', collection, known)}")
    products = [CatalogueRow._make([*row, {}]) for *row, _ in found]
    seen_at = max(row[-1] for row in found)
    return Catalogue(collection, products, seen_at, "the collection's offers", own_collection=collection)


def stores_currencies(connection: Connection) -> set[str]:
    query = "SELECT DISTINCT currency FROM _fiex.latest_records WHERE currency IS NOT NULL"
    return {code for (code,) in rows.fetch(connection, query)}


def store_catalogue(draft: Draft, catalogue: Catalogue, folder: Path) -> int:
    """Returns how many prices are new or changed. Nothing is written if nothing has changed."""
    products = [
        row._replace(my_price=_stored(row.my_price), cost=_stored(row.cost)) for row in catalogue.rows
    ]
    source = CatalogueSource(
        catalogue.source,
        catalogue.own_collection,
        str(folder),
        catalogue.columns_used,
        "\n".join(catalogue.warnings),
        catalogue.saved_at,
    )
    rows.synchronise(draft, "_fiex.catalogue_source", [source])
    rows.synchronise(draft, "_fiex.catalogue", [(*row[:-1], _json(row.cells)) for row in products])
    before = {sku: tuple(rest) for sku, *rest in rows.fetch(draft.reader, _PRICES_NOW)}
    now: dict[str, tuple[Decimal | None, str | None]] = dict.fromkeys(before, (None, None))
    now |= {row.sku: (row.my_price, row.currency) for row in products if row.my_price is not None}
    # A file's time may lie in the future, or before the last one's when an old copy is put back.
    saved_at = min(catalogue.saved_at, datetime.now(UTC).replace(tzinfo=None))
    since = max([saved_at, *(last[2] + timedelta(microseconds=1) for last in before.values())])
    moved = [(sku, *price, since) for sku, price in now.items() if before.get(sku, ())[:2] != price]
    if moved:
        rows.insert(draft.writer, "_fiex.my_price_history", moved)
    return len(moved)


def clear_catalogue(draft: Draft) -> None:
    """The history of its prices stays, in case the catalogue is named again."""
    for table in ("catalogue_source", "catalogue"):
        rows.synchronise(draft, f"_fiex.{table}", [])


def catalogue_digest(connection: Connection) -> str:
    source = stored_source(connection)
    digest = rows.fetch(connection, "SELECT sum(hash(catalogue)) FROM _fiex.catalogue")
    return f"{digest} {source and source.own_collection}"


def days_with_prices(connection: Connection) -> list[date]:
    query = """
        SELECT captured_at::DATE FROM _fiex.visits UNION SELECT seen_at::DATE FROM _fiex.latest_records
    """
    return [day for (day,) in rows.fetch(connection, query)]


def store_rates(draft: Draft, target: str | None, worths: Mapping[date, Mapping[str, float]]) -> int:
    """Returns the number of days. A file with only the latest days leaves the earlier days' rates."""
    query = "FROM _fiex.rates WHERE compared_currency = ? AND day < ?"
    earlier = rows.fetch(draft.reader, query, target, min(worths, default=date.max))
    given = [(day, code, worth, target) for day, row in worths.items() for code, worth in row.items()]
    rows.synchronise(draft, "_fiex.rates", [*earlier, *given])
    return len(worths)


def rates_digest(connection: Connection) -> str:
    return str(rows.fetch(connection, "SELECT sum(hash(rates)) FROM _fiex.rates"))


def _stored(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else amount.quantize(_FOUR_DECIMALS)


def _json(cells: Mapping[str, str]) -> str:
    return msgspec.json.encode({header: str(text) for header, text in cells.items()}).decode()
