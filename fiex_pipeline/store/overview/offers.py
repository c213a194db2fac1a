"""The current offers, their pages and their products. They name each other by their places in the lists."""

from duckdb import DuckDBPyConnection

from fiex_pipeline.store.overview.reading import Columns, named_columns

_PREPARE = """
    CREATE TEMP TABLE shown_pages AS
    SELECT *, row_number() OVER (ORDER BY collection, page, snapshot, captured_at) - 1 AS page_number
    FROM (
        SELECT collection, snapshot, page, captured_at, max(seen_at) AS seen_at
        FROM _fiex.latest_records GROUP BY ALL
    );

    CREATE TEMP TABLE shown_products AS
    SELECT
        product, name, offers, stores,
        row_number() OVER (ORDER BY stores DESC, lower(name), product) - 1 AS product_number
    FROM _fiex.products;

    CREATE TEMP TABLE shown_offers AS
    SELECT
        records.* EXCLUDE (spans, details), page_number, product, product_number, level, price_is_sure,
        compared_price, compared_currency,
        row_number() OVER (ORDER BY page_number, position) - 1 AS offer_number
    FROM _fiex.latest_records AS records
    JOIN shown_pages USING (collection, snapshot, page, captured_at)
    LEFT JOIN (
        SELECT DISTINCT ON (collection, page, position, offer_key)
            collection, page, position, offer_key, product, level, price_is_sure,
            compared_price, compared_currency
        FROM _fiex.product_offers
    ) USING (collection, page, position, offer_key)
    LEFT JOIN shown_products USING (product);

    -- A product's offers that have gone still count towards its lowest price ever.
    CREATE TEMP TABLE former_offers AS
    SELECT collection, offer_key, product_number
    FROM _fiex.product_members JOIN shown_products USING (product)
    ANTI JOIN shown_offers USING (collection, offer_key)
    QUALIFY row_number() OVER (PARTITION BY collection, offer_key ORDER BY since DESC, product_number) = 1
"""

# A page's offers are kept from before while it says nothing. If it was saved over, they have no file.
_PAGES = """
    SELECT
        collection, page, epoch_ms(seen_at) AS time, path,
        seen_at::DATE < last_saved::DATE AS is_kept
    FROM shown_pages
    LEFT JOIN _fiex.files USING (collection, snapshot, page, captured_at)
    LEFT JOIN (SELECT collection, max(captured_at) AS last_saved FROM _fiex.snapshots GROUP BY 1)
        USING (collection)
    ORDER BY page_number
"""

_OFFERS = """
    SELECT
        offer_id(collection, offer_key) AS id, collection, page_number, position, title, variant, url, image,
        COLUMNS('^(|list_|max_|member_|unit_)price$|^shipping$')::DOUBLE, unit,
        currency, if(currency IS NULL, currency_raw, NULL) AS sign,
        if(compared_currency <> currency, compared_price::DOUBLE, NULL) AS compared_price, compared_currency,
        in_stock, sponsored, nullif(condition, 'new') AS condition, round(confidence, 3) AS confidence,
        pack, category, rating::DOUBLE AS rating, reviews, seller, gtin, specs,
        product_number, level = 'same' AS is_same, price_is_sure AS is_sure, stale AS is_stale
    FROM shown_offers ORDER BY offer_number
"""

# A product of one offer takes its name from that offer.
_PRODUCTS = """
    SELECT product AS id, if(offers > 1, name, NULL) AS name, stores
    FROM shown_products ORDER BY product_number
"""

_BESTS = """
    SELECT min(offer_number) AS offer_number, stores, highest_price::DOUBLE AS highest_price
    FROM _fiex.best_prices AS best
    JOIN shown_offers AS offers USING (product, collection, offer_key, title, price)
    WHERE best.currency IS NOT DISTINCT FROM offers.currency
        AND level = 'same' AND price_is_sure AND in_stock IS NOT false
    GROUP BY product, best.currency, stores, highest_price
    ORDER BY stores DESC, best.currency, 1
"""

_FORMER_OFFERS = """
    SELECT offer_id(collection, offer_key) AS id, collection, product_number FROM former_offers ORDER BY ALL
"""


def prepare(connection: DuckDBPyConnection) -> None:
    """Make the temporary tables that the other functions read."""
    connection.execute(_PREPARE)


def pages(connection: DuckDBPyConnection) -> Columns:
    return named_columns(connection, _PAGES)


def offers(connection: DuckDBPyConnection) -> Columns:
    return named_columns(connection, _OFFERS)


def products(connection: DuckDBPyConnection) -> Columns:
    return named_columns(connection, _PRODUCTS)


def bests(connection: DuckDBPyConnection) -> Columns:
    """The rows of `best_prices`."""
    return named_columns(connection, _BESTS)


def former_offers(connection: DuckDBPyConnection) -> Columns:
    return named_columns(connection, _FORMER_OFFERS)
