"""The user's catalogue beside the stores' offers, and the matches that wait for an answer."""

from pathlib import PurePath

from duckdb import DuckDBPyConnection

from fiex_pipeline.store.catalogue import stored_source
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.comparison import COMPARISON, review_candidates
from fiex_pipeline.store.overview.reading import Columns, Row, named_columns
from fiex_pipeline.store.rows import fetch_records

_MY_PRODUCTS = f"""
    SELECT
        sku, title, currency, rivals, rank, best_store, best_url, gap_percent, to_review,
        COLUMNS('^(my_price|cost|best_price)$')::DOUBLE, epoch_ms(undercut_since) AS undercut_since
    FROM ({COMPARISON})
"""

_MY_RIVALS = """
    SELECT
        sku, offer_id(collection, offer_key) AS id, collection, title, price::DOUBLE AS price, currency,
        price_in_my_currency::DOUBLE AS converted, gap_percent, left_out,
        epoch_ms(undercut_since) AS undercut_since
    FROM _fiex.my_rivals ORDER BY sku, left_out IS NOT NULL, price_in_my_currency, collection, offer_key
"""

_PRICE_INDEX = """
    SELECT store, brand, list([epoch_ms(day), price_index] ORDER BY day) AS points
    FROM _fiex.chained_index WHERE is_whole_store OR brand IS NOT NULL GROUP BY ALL ORDER BY ALL
"""

_RATES = """
    SELECT currency, compared_currency, list([epoch_ms(day), worth] ORDER BY day) AS points
    FROM _fiex.rates WHERE currency <> compared_currency GROUP BY ALL ORDER BY ALL
"""

# In the shape of `review_candidates`, with the product's plainest offer in the place of the user's product.
_DOUBTFUL_OFFERS = """
    WITH described AS (
        SELECT
            matches.*, offers.* EXCLUDE (collection, page, position, offer_key, title, store, confidence)
        FROM _fiex.matches AS matches
        JOIN _fiex.offers AS offers USING (collection, page, position, offer_key, title)
        WHERE product IN (SELECT product FROM _fiex.matches WHERE level = 'possible')
    ), plainest AS (
        FROM described WHERE level = 'same'
        QUALIFY row_number() OVER (PARTITION BY product ORDER BY name_rank) = 1
    )
    SELECT
        NULL AS sku, [first.collection, first.offer_key] AS my_offer, first.store AS my_store,
        concat_ws(' – ', first.title, first.variant) AS my_title, first.price AS my_price,
        first.currency AS my_currency, first.url AS my_url, first.image AS my_image,
        other.title, other.variant, other.price, other.currency, other.store, other.url, other.image,
        other.level, other.confidence AS probability, [[other.collection, other.offer_key]] AS offers
    FROM described AS other JOIN plainest AS first USING (product)
    WHERE other.level = 'possible'
    QUALIFY row_number() OVER (
        PARTITION BY other.collection, other.offer_key
        ORDER BY other.confidence DESC, other.page, other.position
    ) = 1
    ORDER BY probability DESC, other.collection, other.offer_key
"""


def my_catalogue(connection: DuckDBPyConnection) -> Row | None:
    found = stored_source(connection)
    return found and {"source": PurePath(found.source).name, "warnings": found.warnings or None}


def my_products(connection: DuckDBPyConnection) -> Columns:
    return named_columns(connection, _MY_PRODUCTS)


def my_rivals(connection: DuckDBPyConnection) -> Columns:
    return named_columns(connection, _MY_RIVALS)


def price_index(connection: DuckDBPyConnection) -> list[Row]:
    """A line for each store and brand, and one with no brand for each whole store."""
    return fetch_records(connection, _PRICE_INDEX)


def rates(connection: DuckDBPyConnection) -> list[Row]:
    return fetch_records(connection, _RATES)


def candidates(connection: DuckDBPyConnection) -> list[Row]:
    """Those of the catalogue, and then the doubtful matches between stores. Each pair has a lasting `id`."""
    pairs = [*review_candidates(connection), *fetch_records(connection, _DOUBTFUL_OFFERS)]
    return [{"id": fingerprint(pair["sku"] or pair["my_offer"], pair["offers"]), **pair} for pair in pairs]
