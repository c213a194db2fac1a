"""Everything that the report and the app show, read from one published state of the database.

Times are in milliseconds since 1970. An offer's `id` is a short hash of its collection and key, so its
address in the front end stays the same from run to run.
"""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from fiex_pipeline.store.database import limit_resources, open_read_only
from fiex_pipeline.store.overview import health, history, offers
from fiex_pipeline.store.overview.reading import Columns, Row

_MACROS = "CREATE TEMP MACRO offer_id(collection, offer_key) AS md5(collection || chr(0) || offer_key)[:14]"

_UNTIL_HISTORY = """
    CREATE TEMP VIEW price_series AS SELECT *, 0 AS series FROM _fiex.price_history WHERE NOT ambiguous;
    CREATE TEMP VIEW latest_records AS
    SELECT *, captured_at AS seen_at, false AS stale FROM _fiex.latest_records;
"""


@dataclass(frozen=True)
class Overview:
    collections: list[Row]
    troubled_pages: list[Row]
    watches: list[Row]
    changes: Columns  # the newest first
    medians: list[Row]  # each collection's median price over time
    histories: list[str]  # in the order of the ids that they begin with
    pages: Columns  # those that have offers
    offers: Columns
    products: Columns  # those in most stores first
    bests: Columns
    former_offers: Columns


def read_overview(db: Path) -> Overview:
    with tempfile.TemporaryDirectory(prefix="fiex-") as spill, open_read_only(db) as connection:
        limit_resources(connection, Path(spill))
        connection.execute(_MACROS)
        connection.execute(_UNTIL_HISTORY)
        offers.prepare(connection)
        history.prepare(connection)
        return Overview(
            collections=health.collections(connection),
            troubled_pages=health.troubled_pages(connection),
            watches=[],
            changes=history.changes(connection),
            medians=history.medians(connection),
            histories=history.histories(connection),
            pages=offers.pages(connection),
            offers=offers.offers(connection),
            products=offers.products(connection),
            bests=offers.bests(connection),
            former_offers=offers.former_offers(connection),
        )
