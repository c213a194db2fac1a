"""Everything that the report shows, read from one published state of the database."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from fiex_pipeline.store.database import open_read_only
from fiex_plugins.pack import MORE_INFO

UNSURE_BELOW = 0.7
RECENT_ROWS = 5000

Row = dict[str, Any]

_ATTRIBUTES = (
    "SELECT attribute FROM _fiex.offer_values WHERE attribute <> ? GROUP BY 1 ORDER BY count(*) DESC, 1"
)

# A list, not an object, an offer: 100,000 of them must make a small file. offers.js names the fields.
_OFFERS = """
    WITH valued AS (
        SELECT *, [span FOR span IN spans IF list_contains($attributes, span.attribute)] AS shown
        FROM _fiex.latest_records
    )
    SELECT json_array(
        list_position($collections, collection) - 1, page, position, title, round(confidence, 3),
        price::DOUBLE, list_price::DOUBLE, max_price::DOUBLE, coalesce(currency, currency_raw, ''),
        in_stock::INTEGER, sponsored::INTEGER, pack, url,
        flatten([
            [list_position($attributes, span.attribute) - 1, span.start, span."end"]
            FOR span IN shown IF span.source = 'title'
        ]),
        [
            json_array(list_position($attributes, span.attribute) - 1, span.text)
            FOR span IN shown IF span.source <> 'title'
        ]
    )
    FROM valued
    ORDER BY confidence, collection, page, position
"""

_COLLECTIONS = """
    WITH names AS (
        SELECT collection FROM _fiex.latest
        UNION SELECT collection FROM checks
        UNION SELECT collection FROM page_errors
    ), offered AS (
        SELECT
            collection, any_value(store) AS store, strftime(max(captured_at), '%Y-%m-%d') AS captured,
            count(*) AS offers, count(price) AS priced,
            count(*) FILTER (price IS NULL AND in_stock IS NOT false) AS unpriced,
            count(*) FILTER (confidence < $unsure_below) AS unsure
        FROM _fiex.offers GROUP BY 1
    ), measured AS (
        SELECT
            collection,
            list({name: name, subject: subject, value: round(value, 4)} ORDER BY name, subject) AS metrics
        FROM metrics SEMI JOIN _fiex.latest USING (collection, snapshot) GROUP BY 1
    ), checked AS (
        SELECT
            collection,
            list({name: name, passed: passed, message: message} ORDER BY passed, name) AS checks
        FROM checks GROUP BY 1
    ), skipped AS (
        SELECT collection, count(*) AS bad_pages
        FROM page_errors SEMI JOIN _fiex.latest USING (collection, snapshot) GROUP BY 1
    )
    SELECT
        collection AS name, store, captured,
        coalesce(COLUMNS('^(offers|priced|unpriced|unsure|bad_pages)$'), 0),
        coalesce(metrics, []) AS metrics, coalesce(checks, []) AS checks,
        collection IN (SELECT collection FROM stale_stages) AS stale
    FROM names
    LEFT JOIN offered USING (collection)
    LEFT JOIN measured USING (collection)
    LEFT JOIN checked USING (collection)
    LEFT JOIN skipped USING (collection)
    ORDER BY collection
"""

_MEDIANS = """
    WITH visits AS (
        SELECT
            collection, coalesce(currency, currency_raw, '') AS currency,
            epoch_ms(max(captured_at)) AS time, quantile_disc(price::DOUBLE, 0.5) AS price
        FROM _fiex.sightings WHERE price IS NOT NULL GROUP BY 1, 2, visit
    )
    SELECT collection, currency, list([time, price] ORDER BY time) AS points
    FROM visits GROUP BY 1, 2 HAVING count(*) > 1 ORDER BY 1, 2
"""

# A row an offer: its last change, and the points of all of them.
_CHANGES = """
    SELECT
        collection, title, url, coalesce(currency, '') AS currency, epoch_ms(captured_at) AS time,
        old_price::DOUBLE AS old, new_price::DOUBLE AS new, change_percent::DOUBLE AS percent,
        flatten(list([[epoch_ms(old_captured_at), old], [time, new]]) OVER so_far) AS points
    FROM _fiex.price_changes
    WINDOW so_far AS (PARTITION BY collection, offer_key ORDER BY captured_at)
    QUALIFY row_number() OVER (PARTITION BY collection, offer_key ORDER BY captured_at DESC) = 1
    ORDER BY captured_at::DATE DESC, abs(change_percent) DESC, collection, offer_key
    LIMIT ?
"""

_EVENTS = """
    SELECT
        collection, title, url, event, epoch_ms(captured_at) AS time,
        price::DOUBLE AS price, coalesce(currency, '') AS currency
    FROM _fiex.offer_events ORDER BY captured_at DESC, collection, event, offer_key LIMIT ?
"""

_ERRORS = "SELECT collection, snapshot, page, cause FROM page_errors ORDER BY snapshot DESC, collection, page"


@dataclass(frozen=True)
class Overview:
    collections: list[Row]
    attributes: list[str]  # the commonest first
    offers: list[str]  # a JSON array each, the least confident first
    medians: list[Row]  # each collection's median price over time
    changes: list[Row]
    events: list[Row]
    errors: list[Row]


def read_overview(db: Path) -> Overview:
    with open_read_only(db) as connection:
        collections = _rows(connection, _COLLECTIONS, {"unsure_below": UNSURE_BELOW})
        attributes = [row["attribute"] for row in _rows(connection, _ATTRIBUTES, [MORE_INFO])]
        names = {"attributes": attributes, "collections": [row["name"] for row in collections]}
        return Overview(
            collections,
            attributes,
            offers=[offer for (offer,) in connection.execute(_OFFERS, names).fetchall()],
            medians=_rows(connection, _MEDIANS),
            changes=_rows(connection, _CHANGES, [RECENT_ROWS]),
            events=_rows(connection, _EVENTS, [RECENT_ROWS]),
            errors=_rows(connection, _ERRORS),
        )


def _rows(connection: DuckDBPyConnection, query: str, parameters: object = None) -> list[Row]:
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
