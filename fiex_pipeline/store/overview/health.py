"""What says whether each collection can be trusted."""

from duckdb import DuckDBPyConnection

from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.store.overview.reading import Row
from fiex_pipeline.store.rows import fetch_records

_MOST_PAGES_OF_A_KIND = 200  # in each collection

# A store has the name that its products' offers carry, so that no view calls it anything else.
# Where some pages keep their old offers, the collection's prices are as old as those.
_COLLECTIONS = """
    WITH names AS (
        SELECT collection FROM _fiex.latest
        UNION SELECT collection FROM checks
        UNION SELECT collection FROM page_errors
    ), matched AS (
        SELECT collection, min(store) AS matched_store FROM _fiex.matches GROUP BY 1
    ), named AS (
        SELECT collection, arg_max(settings ->> 'store', captured_at) AS named_store
        FROM _fiex.files GROUP BY 1
    ), offered AS (
        SELECT
            collection, count(*) AS offers, bool_and(stale) AS is_behind,
            count(*) FILTER (price IS NULL AND in_stock IS NOT false) AS unpriced,
            count(*) FILTER (confidence < $unsure_below) AS unsure,
            epoch_ms(min(seen_at)) AS oldest_price, epoch_ms(max(seen_at)) AS newest_price
        FROM _fiex.latest_records GROUP BY 1
    ), measured AS (
        SELECT
            collection,
            list({name: name, subject: subject, value: round(value, 4)} ORDER BY value DESC, subject, name)
                AS metrics
        FROM metrics SEMI JOIN _fiex.latest USING (collection, snapshot) GROUP BY 1
    ), checked AS (
        SELECT collection, list({name: name, passed: passed, message: message} ORDER BY name) AS checks
        FROM checks GROUP BY 1
    )
    SELECT
        collection AS name, coalesce(matched_store, named_store, collection) AS store, folder,
        oldest_price, newest_price, coalesce(COLUMNS('^(offers|unpriced|unsure)$'), 0),
        coalesce(is_behind, false) AS is_behind,
        coalesce(metrics, []) AS metrics, coalesce(checks, []) AS checks,
        collection IN (SELECT collection FROM stale_stages) AS lags
    FROM names
    LEFT JOIN matched USING (collection)
    LEFT JOIN named USING (collection)
    LEFT JOIN offered USING (collection)
    LEFT JOIN measured USING (collection)
    LEFT JOIN checked USING (collection)
    LEFT JOIN _fiex.collections USING (collection)
    ORDER BY collection
"""

# A page is listed only for a trouble of its own, so no advice ever points to a healthy page.
_TROUBLED_PAGES = """
    WITH offered AS (
        SELECT
            collection, snapshot, page,
            count(*) FILTER (confidence < $unsure_below) AS unsure,
            count(*) FILTER (price IS NULL AND in_stock IS NOT false) AS unpriced
        FROM _fiex.latest_records GROUP BY ALL
    ), troubles AS (
        SELECT collection, snapshot, page, 'empty' AS trouble, coalesce(reason, 'no offers found') AS cause
        FROM _fiex.page_facts
        WHERE offers = 0 AND NOT coalesce(is_superseded, false) AND reason_code IS DISTINCT FROM $unchanged
        UNION ALL BY NAME
        SELECT collection, snapshot, page, 'unreadable' AS trouble, cause FROM page_errors
        UNION ALL BY NAME
        SELECT collection, snapshot, page, 'unsure' AS trouble, unsure AS offers FROM offered WHERE unsure > 0
        UNION ALL BY NAME
        SELECT collection, snapshot, page, 'unpriced' AS trouble, unpriced AS offers
        FROM offered WHERE unpriced > 0
    )
    SELECT
        collection, page, trouble, cause, if(trouble = 'unreadable', NULL, path) AS path,
        count(*) OVER (PARTITION BY collection, trouble) AS pages_alike
    FROM troubles SEMI JOIN _fiex.latest USING (collection, snapshot)
    LEFT JOIN _fiex.files USING (collection, snapshot, page)
    QUALIFY row_number() OVER (PARTITION BY collection, trouble ORDER BY offers DESC, page) <= $most
    ORDER BY collection, offers DESC, page
"""

# A watch of a single product names its offer.
_WATCHES = """
    WITH single AS (
        SELECT collection, watch AS url, arg_max(offer_key, batch) AS offer_key FROM _fiex.visits GROUP BY ALL
    ), described AS (
        SELECT DISTINCT ON (collection, offer_key)
            collection, offer_key, offer_id(collection, offer_key) AS id,
            title, currency, currency_raw AS sign
        FROM _fiex.latest_records SEMI JOIN single USING (collection, offer_key) ORDER BY page, position
    )
    SELECT
        url, collection, status, epoch_ms(last_success) AS last_success, offers, price::DOUBLE AS price,
        error, id, title, currency, sign
    FROM _fiex.watches LEFT JOIN single USING (collection, url)
    LEFT JOIN described USING (collection, offer_key)
    ORDER BY status IN ('ok', 'paused'), collection, url
"""


def watches(connection: DuckDBPyConnection) -> list[Row]:
    return fetch_records(connection, _WATCHES)


def collections(connection: DuckDBPyConnection) -> list[Row]:
    return fetch_records(connection, _COLLECTIONS, unsure_below=UNSURE_BELOW)


def troubled_pages(connection: DuckDBPyConnection) -> list[Row]:
    """The `trouble` is 'empty', 'unreadable', 'unsure' or 'unpriced'."""
    parameters = {
        "unsure_below": UNSURE_BELOW,
        "unchanged": Reason.UNCHANGED.value,
        "most": _MOST_PAGES_OF_A_KIND,
    }
    return fetch_records(connection, _TROUBLED_PAGES, **parameters)
