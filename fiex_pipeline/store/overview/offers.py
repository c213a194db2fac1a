"""The current offers, their pages and their products. They name each other by their places in the lists."""

from duckdb import DuckDBPyConnection

from fiex_pipeline.store.overview.reading import Row, named_rows, texts
from fiex_plugins.pack import MORE_INFO

_NUMBER = """
    CREATE TEMP TABLE report_pages AS
    SELECT *, row_number() OVER (ORDER BY collection, page, snapshot, captured_at) - 1 AS page_number
    FROM (SELECT DISTINCT collection, snapshot, page, captured_at FROM _fiex.offers);

    CREATE TEMP TABLE report_products AS
    SELECT product, name, offers, stores, row_number() OVER (ORDER BY name, product) - 1 AS product_number
    FROM _fiex.products;

    CREATE TEMP TABLE report_offers AS
    SELECT
        records.* EXCLUDE (specs, details, image, store), page_number, history_number,
        product, product_number, level, price_is_sure, coalesce(matched.store, records.store) AS store,
        row_number() OVER (ORDER BY records.confidence, page_number, position) - 1 AS offer_number
    FROM _fiex.latest_records AS records
    JOIN report_pages USING (collection, snapshot, page, captured_at)
    JOIN report_histories USING (collection, offer_key)
    LEFT JOIN (
        SELECT DISTINCT ON (collection, page, position, offer_key)
            collection, page, position, offer_key, product, level, price_is_sure, store
        FROM _fiex.product_offers
    ) AS matched USING (collection, page, position, offer_key)
    LEFT JOIN report_products USING (product)
"""

_ATTRIBUTES = (
    "SELECT attribute FROM _fiex.offer_values WHERE attribute <> ? GROUP BY 1 ORDER BY count(*) DESC, 1"
)

# A page's offers are kept from before while it says nothing. If it was saved over, they have no file.
_PAGES = """
    SELECT
        collection, page, epoch_ms(captured_at) AS time, path,
        path IS NULL OR (collection, snapshot) NOT IN (FROM _fiex.latest) AS is_kept
    FROM report_pages LEFT JOIN _fiex.files USING (collection, snapshot, page, captured_at)
    ORDER BY page_number
"""

# offers.js names the fields.
_OFFERS = """
    WITH valued AS (
        SELECT *, [span FOR span IN spans IF list_contains($attributes, span.attribute)] AS shown
        FROM report_offers
    )
    SELECT json_array(
        page_number, position, title, round(confidence, 3),
        price::DOUBLE, list_price::DOUBLE, max_price::DOUBLE,
        currency, if(currency IS NULL, currency_raw, NULL), in_stock::INTEGER, sponsored::INTEGER, pack, url,
        flatten([
            [list_position($attributes, span.attribute) - 1, span.start, span."end"]
            FOR span IN shown IF span.source = 'title'
        ]),
        [
            json_array(list_position($attributes, span.attribute) - 1, span.text)
            FOR span IN shown IF span.source <> 'title'
        ],
        history_number, product_number, (level = 'same')::INTEGER, price_is_sure::INTEGER,
        nullif(store, collection), replace(nullif(condition, 'new'), '_', ' ')
    )
    FROM valued ORDER BY offer_number
"""

# products.js names the fields. A product of one offer has that offer's title for its name.
_PRODUCTS = """
    WITH cheapest AS (
        SELECT product, best.currency, stores, highest_price, min(offer_number) AS offer_number
        FROM _fiex.best_prices AS best
        JOIN report_offers AS offers USING (product, collection, offer_key, title, price)
        WHERE best.currency IS NOT DISTINCT FROM offers.currency
            AND level = 'same' AND price_is_sure AND in_stock IS NOT false
        GROUP BY ALL
    ), listed AS (
        SELECT product, list_sort(list((-stores, currency, offer_number, highest_price::DOUBLE))) AS bests
        FROM cheapest GROUP BY 1
    )
    SELECT json_array(
        if(offers > 1, name, NULL), stores,
        coalesce([json_array(best[3], -best[1], best[4]) FOR best IN bests], [])
    )
    FROM report_products LEFT JOIN listed USING (product) ORDER BY product_number
"""


def number_offers(connection: DuckDBPyConnection) -> None:
    """Make the temporary tables that the other functions read. It needs `history.number_histories`."""
    connection.execute(_NUMBER)


def attributes(connection: DuckDBPyConnection) -> list[str]:
    return texts(connection, _ATTRIBUTES, [MORE_INFO])


def pages(connection: DuckDBPyConnection) -> list[Row]:
    return named_rows(connection, _PAGES)


def offers(connection: DuckDBPyConnection, attributes: list[str]) -> list[str]:
    return texts(connection, _OFFERS, {"attributes": attributes})


def products(connection: DuckDBPyConnection) -> list[str]:
    return texts(connection, _PRODUCTS)
