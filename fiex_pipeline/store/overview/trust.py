"""What says whether each collection can be trusted. Times are in milliseconds since 1970."""

from duckdb import DuckDBPyConnection

from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.store.overview.reading import Row, named_rows

# Where only some pages are silent, the last good time is theirs, since it is their offers that are old.
_DATES = """
    WITH seen AS (
        SELECT
            visits.collection, visit, slot, captured_at, role,
            role IN ('listing', 'product', 'unchanged') AS is_good,
            visit = max(visit) OVER (PARTITION BY visits.collection) AS is_last
        FROM _fiex.visits AS visits JOIN _fiex.captures USING (capture)
    ), slots AS (
        SELECT
            collection, max(captured_at) FILTER (is_good) AS good_at,
            bool_or(is_last AND role IN ('failed', 'other')) AS is_silent
        FROM seen GROUP BY collection, slot
    ), good AS (
        SELECT collection, epoch_ms(coalesce(min(good_at) FILTER (is_silent), max(good_at))) AS last_good
        FROM slots GROUP BY 1
    ), ends AS (
        SELECT collection, epoch_ms(max(captured_at)) AS time FROM seen GROUP BY collection, visit
    )
    SELECT
        collection, last_good, max(time) AS last_saved,
        (max(time) - min(time)) // nullif(count(*) - 1, 0) AS usual_pause
    FROM good JOIN ends USING (collection) GROUP BY 1, 2
"""

# For each kind of doubt, the page that shows it best.
_PAGES_TO_EXPLAIN = """
    WITH offered AS (
        SELECT
            collection, snapshot, page, avg(confidence) AS confidence,
            count(*) FILTER (confidence < $unsure_below) AS unsure,
            count(*) FILTER (price IS NULL AND in_stock IS NOT false) AS unpriced
        FROM _fiex.offers GROUP BY ALL
    ), pages AS (
        SELECT *, {path: path, page: page} AS file, coalesce(reason, '') AS why
        FROM _fiex.pages
        JOIN _fiex.files USING (collection, snapshot, page)
        LEFT JOIN offered USING (collection, snapshot, page)
        WHERE NOT starts_with(why, 'unchanged')
    )
    SELECT
        collection, bool_or(starts_with(why, 'blocked')) AS blocked,
        first(file ORDER BY offers > 0, NOT starts_with(why, 'blocked'), offers, page) AS emptiest_page,
        first(file ORDER BY unsure DESC, confidence, page) AS least_sure_page,
        first(file ORDER BY unpriced DESC, page) AS least_priced_page
    FROM pages GROUP BY 1
"""

_COLLECTIONS = f"""
    WITH names AS (
        SELECT collection FROM _fiex.latest
        UNION SELECT collection FROM checks
        UNION SELECT collection FROM page_errors
    ), offered AS (
        SELECT
            collection, any_value(store) AS store, count(*) AS offers, count(price) AS priced,
            count(*) FILTER (price IS NULL AND in_stock IS NOT false) AS unpriced,
            count(*) FILTER (confidence < $unsure_below) AS unsure
        FROM _fiex.offers GROUP BY 1
    ), measured AS (
        SELECT
            collection,
            list({{name: name, subject: subject, value: round(value, 4)}} ORDER BY name, subject) AS metrics
        FROM metrics SEMI JOIN _fiex.latest USING (collection, snapshot) GROUP BY 1
    ), checked AS (
        SELECT
            collection,
            list({{name: name, passed: passed, message: message}} ORDER BY passed, name) AS checks
        FROM checks GROUP BY 1
    ), skipped AS (
        SELECT collection, count(*) AS bad_pages
        FROM page_errors SEMI JOIN _fiex.latest USING (collection, snapshot) GROUP BY 1
    )
    SELECT
        collection AS name, store, last_good, last_saved, usual_pause,
        coalesce(COLUMNS('^(offers|priced|unpriced|unsure|bad_pages)$'), 0),
        coalesce(metrics, []) AS metrics, coalesce(checks, []) AS checks,
        collection IN (SELECT collection FROM stale_stages) AS stale,
        coalesce(blocked, false) AS blocked, emptiest_page, least_sure_page, least_priced_page
    FROM names
    LEFT JOIN offered USING (collection)
    LEFT JOIN measured USING (collection)
    LEFT JOIN checked USING (collection)
    LEFT JOIN skipped USING (collection)
    LEFT JOIN ({_DATES}) USING (collection)
    LEFT JOIN ({_PAGES_TO_EXPLAIN}) USING (collection)
    ORDER BY collection
"""

_ERRORS = """
    SELECT collection, snapshot, page, cause FROM page_errors
    QUALIFY row_number() OVER (PARTITION BY collection ORDER BY snapshot DESC, page) <= 1000
    ORDER BY snapshot DESC, collection, page
"""


def collections(connection: DuckDBPyConnection) -> list[Row]:
    return named_rows(connection, _COLLECTIONS, {"unsure_below": UNSURE_BELOW})


def errors(connection: DuckDBPyConnection) -> list[Row]:
    return named_rows(connection, _ERRORS)
