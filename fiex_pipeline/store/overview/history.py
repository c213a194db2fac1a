"""What changed, and the price history of each offer that the report shows."""

from duckdb import DuckDBPyConnection

from fiex_pipeline.store.changes import changes_query
from fiex_pipeline.store.overview.reading import Row, named_rows, texts

CHANGES_OF_A_KIND = 5000

# A stretch is a time during which an offer was seen at one price. Past this many, the longest histories
# lose their oldest stretches.
MOST_STRETCHES = 400_000
_LENGTHS = [10, 20, 50, 100, 200, 400, 1000]

_NUMBER = f"""
    CREATE TEMP TABLE report_changes AS
    FROM _fiex.all_changes
    QUALIFY row_number() OVER (
        PARTITION BY event ORDER BY captured_at::DATE DESC, abs(change_percent) DESC, collection, offer_key
    ) <= {CHANGES_OF_A_KIND};

    CREATE TEMP TABLE report_histories AS
    SELECT *, (row_number() OVER (ORDER BY collection, offer_key) - 1)::INTEGER AS history_number
    FROM (
        SELECT collection, offer_key, any_value(currency_raw) AS sign
        FROM (
            SELECT collection, offer_key, currency_raw FROM _fiex.offers
            UNION ALL SELECT collection, offer_key, NULL FROM report_changes
        )
        GROUP BY 1, 2
    )
"""

_CHANGES = """
    SELECT
        collection, event, title, url, currency, sign, epoch_ms(captured_at) AS time,
        old_price::DOUBLE AS old, new_price::DOUBLE AS price, change_percent::DOUBLE AS percent,
        history_number AS history, coalesce(captured_at >= latest_from, false) AS is_latest
    FROM report_changes
    JOIN report_histories USING (collection, offer_key)
    LEFT JOIN (SELECT collection, min(captured_at) AS latest_from FROM ({latest}) GROUP BY 1)
        USING (collection)
    ORDER BY captured_at::DATE DESC, abs(change_percent) DESC, event, collection, offer_key, captured_at DESC
"""

# A year has millions of observations, so they are cut down to a few numbers each before they are sorted.
_STRETCHES = """
    CREATE TEMP TABLE report_stretches AS
    WITH seen AS (
        SELECT
            history_number, epoch_ms(captured_at) AS time, price::DOUBLE AS price,
            coalesce(currency, '') || '|' || if(currency IS NULL, coalesce(currency_raw, ''), '') AS money,
            in_stock IS false AS is_sold_out
        FROM _fiex.price_history JOIN report_histories USING (collection, offer_key)
        WHERE NOT ambiguous
    ), starts AS (
        SELECT *, lag(time) OVER in_time AS seen_before, hash(price, money, is_sold_out) AS state
        FROM seen
        WINDOW in_time AS (PARTITION BY history_number ORDER BY time)
        QUALIFY state IS DISTINCT FROM lag(state) OVER in_time
    )
    SELECT
        history_number, time // 60000 AS start,
        coalesce(lead(seen_before) OVER in_time, last_seen) // 60000 - start AS minutes,
        price, is_sold_out,
        nullif(split_part(money, '|', 1), '') AS currency, split_part(money, '|', 2) AS sign,
        count(*) OVER (PARTITION BY history_number) AS length,
        length - row_number() OVER in_time AS later_stretches
    FROM starts
    JOIN (SELECT history_number, max(time) AS last_seen FROM seen GROUP BY 1) USING (history_number)
    WINDOW in_time AS (PARTITION BY history_number ORDER BY time)
"""

# history.js names the fields.
_HISTORIES = """
    WITH affordable AS (
        SELECT longest FROM report_stretches, unnest($lengths) AS lengths(longest)
        WHERE later_stretches < longest GROUP BY 1 HAVING count(*) <= $most
    ), kept AS (
        SELECT *, if(
            currency IS NULL OR is_sold_out,
            json_array(start, minutes, price, currency, sign, is_sold_out::INTEGER),
            json_array(start, minutes, price, currency)
        ) AS stretch
        FROM report_stretches
        WHERE later_stretches < (SELECT coalesce(max(longest), $lengths[1]) FROM affordable)
    ), joined AS (
        SELECT history_number, any_value(length) AS length, list((-later_stretches, stretch)) AS stretches
        FROM kept GROUP BY 1
    )
    SELECT coalesce(
        '[' || length || ',' || array_to_string([each[2] FOR each IN list_sort(stretches)], ',') || ']', ''
    )
    FROM report_histories LEFT JOIN joined USING (history_number) ORDER BY history_number
"""

_MEDIANS = """
    WITH visits AS (
        SELECT
            collection, coalesce(currency, currency_raw, '') AS sign,
            epoch_ms(max(captured_at)) AS time, quantile_disc(price::DOUBLE, 0.5) AS price
        FROM _fiex.sightings WHERE price IS NOT NULL GROUP BY 1, 2, visit
    )
    SELECT collection, sign, list([time, price] ORDER BY time) AS points
    FROM visits GROUP BY 1, 2 HAVING count(*) > 1 ORDER BY 1, 2
"""


def number_histories(connection: DuckDBPyConnection) -> None:
    """Make the temporary tables that the other functions read."""
    connection.execute(_NUMBER)


def changes(connection: DuckDBPyConnection) -> list[Row]:
    """`is_latest` marks those that `fiex changes` prints."""
    latest, parameters = changes_query(None)
    return named_rows(connection, _CHANGES.format(latest=latest), parameters)


def histories(connection: DuckDBPyConnection) -> list[str]:
    """Each is the number of its stretches, and the newest of them; or "" where all were ambiguous."""
    connection.execute(_STRETCHES)
    return texts(connection, _HISTORIES, {"lengths": _LENGTHS, "most": MOST_STRETCHES})


def medians(connection: DuckDBPyConnection) -> list[Row]:
    return named_rows(connection, _MEDIANS)
