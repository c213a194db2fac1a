"""Everything that the report and the app show, read from one published state of the database.

Times are in milliseconds since 1970. An offer's `id` is a short hash of its collection and key, so its
address in the front end stays the same from run to run.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from fiex_pipeline.store import migration
from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.memory import limit_resources
from fiex_pipeline.store.overview import comparison, health, history, offers
from fiex_pipeline.store.overview.reading import Columns, Row
from fiex_plugins.errors import FiexError

_MACROS = "CREATE TEMP MACRO offer_id(collection, offer_key) AS md5(collection || chr(0) || offer_key)[:14]"


@dataclass(frozen=True)
class Summary:
    """What the first views need, which is quick to read."""

    collections: list[Row]
    troubled_pages: list[Row]
    watches: list[Row]
    changes: Columns  # the newest first
    my_catalogue: Row | None
    my_products: Columns  # the most undercut first
    my_rivals: Columns
    price_index: list[Row]

    @property
    def offers(self) -> int:
        return sum(collection["offers"] for collection in self.collections)


@dataclass(frozen=True)
class OverviewDetails:
    medians: list[Row]  # each collection's median price over time
    histories: list[str]  # in the order of the ids that they begin with
    pages: Columns  # those that have offers
    offers: Columns
    products: Columns  # those in most stores first
    bests: Columns
    former_offers: Columns
    rates: list[Row]  # of each currency that `compare_in` converts, by day
    candidates: list[Row]  # the matches to review


def read_summary(db: Path | None) -> Summary:
    with _connected(db) as connection:
        return _summary(connection)


def read_overview(db: Path | None) -> tuple[Summary, OverviewDetails]:
    with _connected(db) as connection:
        return _summary(connection), _details(connection)


@contextmanager
def _connected(db: Path | None) -> Iterator[duckdb.DuckDBPyConnection]:
    """Without a database, it is to an empty one."""
    with (
        tempfile.TemporaryDirectory(prefix="fiex-") as spill,
        open_read_only(db) if db else duckdb.connect() as connection,
    ):
        limit_resources(connection, Path(spill))
        if db is None:
            migration.upgrade(connection, lambda _notice: None)
        connection.execute(_MACROS)
        try:
            yield connection
        except duckdb.OutOfMemoryException as error:
            raise FiexError(f"{db}: too large to show. Use `fiex sql` or `fiex export`.") from error


def _summary(connection: duckdb.DuckDBPyConnection) -> Summary:
    history.choose_changes(connection)
    return Summary(
        collections=health.collections(connection),
        troubled_pages=health.troubled_pages(connection),
        watches=health.watches(connection),
        changes=history.changes(connection),
        my_catalogue=comparison.my_catalogue(connection),
        my_products=comparison.my_products(connection),
        my_rivals=comparison.my_rivals(connection),
        price_index=comparison.price_index(connection),
    )


def _details(connection: duckdb.DuckDBPyConnection) -> OverviewDetails:
    offers.prepare(connection)
    history.prepare(connection)
    return OverviewDetails(
        medians=history.medians(connection),
        histories=history.histories(connection),
        pages=offers.pages(connection),
        offers=offers.offers(connection),
        products=offers.products(connection),
        bests=offers.bests(connection),
        former_offers=offers.former_offers(connection),
        rates=comparison.rates(connection),
        candidates=comparison.candidates(connection),
    )
