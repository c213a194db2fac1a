"""Everything that the report shows, read from one published state of the database."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from fiex_pipeline.store.database import limit_resources, open_read_only
from fiex_pipeline.store.overview import history, offers, trust
from fiex_pipeline.store.overview.reading import Row


@dataclass(frozen=True)
class Overview:
    """The long lists hold a JSON array an item, since 100,000 offers must make a small file, and quickly."""

    collections: list[Row]
    errors: list[Row]
    pages: list[Row]  # those that have offers
    attributes: list[str]  # the commonest first
    offers: list[str]  # the least confident first
    products: list[str]
    changes: list[Row]  # the newest first
    histories: list[str]  # offers and changes name theirs by its place here
    medians: list[Row]  # each collection's median price over time


def read_overview(db: Path) -> Overview:
    with tempfile.TemporaryDirectory(prefix="fiex-") as spill, open_read_only(db) as connection:
        limit_resources(connection, Path(spill))
        history.number_histories(connection)
        offers.number_offers(connection)
        attributes = offers.attributes(connection)
        return Overview(
            collections=trust.collections(connection),
            errors=trust.errors(connection),
            pages=offers.pages(connection),
            attributes=attributes,
            offers=offers.offers(connection, attributes),
            products=offers.products(connection),
            changes=history.changes(connection),
            histories=history.histories(connection),
            medians=history.medians(connection),
        )
