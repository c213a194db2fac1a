"""What changed, and the price history of each offer that is shown."""

from duckdb import DuckDBPyConnection

from fiex_pipeline.store.changes import changes_query
from fiex_pipeline.store.overview.reading import Columns, Row, named_columns
from fiex_pipeline.store.rows import fetch_records

CHANGES_OF_A_KIND = 5000

# A stretch is a time during which an offer was seen at one price. Past this many, the longest histories
# lose their oldest stretches.
MOST_STRETCHES = 400_000
_LENGTHS = [10, 20, 50, 100, 200, 400, 1000]

_CHOOSE_CHANGES = f"""
    CREATE TEMP TABLE shown_changes AS
    SELECT *, round(100 * (new_price - old_price) / nullif(old_price, 0), 2) AS change_percent
    FROM _fiex.events
    QUALIFY row_number() OVER (
        PARTITION BY event
        ORDER BY captured_at::DATE DESC, abs(change_percent) DESC, collection, offer_key, event_id
    ) <= {CHANGES_OF_A_KIND}
"""

# A year has millions of observations, so they are cut down to a few numbers each before they are sorted.
# A break is where a new series begins at another price in the same currency, as it does after a correction.
_PREPARE = """
    CREATE TEMP TABLE histories AS
    SELECT *, offer_id(collection, offer_key) AS id, row_number() OVER ()::INTEGER AS history
    FROM (
        SELECT collection, offer_key FROM shown_offers
        UNION SELECT collection, offer_key FROM former_offers
        UNION SELECT collection, offer_key FROM shown_changes
    );

    CREATE TEMP TABLE stretches AS
    WITH seen AS (
        SELECT
            history, series, epoch_ms(captured_at) AS time, price::DOUBLE AS price,
            coalesce(currency, '|' || coalesce(currency_raw, '')) AS money, in_stock IS false AS is_sold_out
        FROM _fiex.price_series JOIN histories USING (collection, offer_key)
    ), starts AS (
        SELECT *, lag(time) OVER in_time AS seen_before, hash(series, price, money, is_sold_out) AS state
        FROM seen
        WINDOW in_time AS (PARTITION BY history ORDER BY time, series, price, is_sold_out)
        QUALIFY state IS DISTINCT FROM lag(state) OVER in_time
    )
    SELECT
        history, time // 60000 AS start,
        coalesce(lead(seen_before) OVER in_time, last_seen) // 60000 - start AS minutes,
        price, money, is_sold_out,
        coalesce(
            price <> lag(price IGNORE NULLS) OVER in_time
            AND series <> lag(if(price IS NULL, NULL, series) IGNORE NULLS) OVER in_time
            AND money = lag(if(price IS NULL, NULL, money) IGNORE NULLS) OVER in_time,
            false
        ) AS is_break,
        count(*) OVER (PARTITION BY history) - row_number() OVER in_time AS later_stretches
    FROM starts
    JOIN (SELECT history, max(time) AS last_seen FROM seen GROUP BY 1) USING (history)
    WINDOW in_time AS (PARTITION BY history ORDER BY time, series, price, is_sold_out)
"""

_CHANGES = """
    SELECT
        offer_id(collection, offer_key) AS id, collection, event, title, variant, url,
        currency, if(currency IS NULL, sign, NULL) AS sign,
        epoch_ms(captured_at) AS time, old_price::DOUBLE AS old, new_price::DOUBLE AS price,
        change_percent::DOUBLE AS percent, coalesce(captured_at >= latest_from, false) AS is_latest
    FROM shown_changes
    LEFT JOIN (
        SELECT collection, offer_key, min(currency_raw) AS sign
        FROM _fiex.latest_records WHERE currency IS NULL GROUP BY 1, 2
    ) USING (collection, offer_key)
    LEFT JOIN (SELECT collection, min(captured_at) AS latest_from FROM ({latest}) GROUP BY 1)
        USING (collection)
    ORDER BY
        captured_at::DATE DESC, event <> 'fell', abs(change_percent) DESC,
        event, collection, offer_key, captured_at DESC
"""

# A line is an offer's id and a JSON array: its number of stretches, its lowest, and the newest of them.
# The lowest is of those since the last break that could be bought, in the latest currency. Where it
# is among the newest, the number of stretches after it stands for it.
_HISTORIES = """
    WITH written AS (
        SELECT *, CASE
            WHEN starts_with(money, '|')
                THEN json_array(start, minutes, price, NULL, money[2:], is_sold_out, is_break)
            WHEN is_sold_out OR is_break
                THEN json_array(start, minutes, price, money, NULL, is_sold_out, is_break)
            ELSE json_array(start, minutes, price, money)
        END::VARCHAR AS stretch
        FROM stretches
    ), ends AS (
        SELECT
            history, count(*) AS length,
            arg_min(money, later_stretches) FILTER (price IS NOT NULL) AS last_money,
            coalesce(min(later_stretches) FILTER (is_break), count(*)) AS last_break
        FROM stretches GROUP BY 1
    ), affordable AS (
        SELECT coalesce(max(longest), $lengths[1]) AS longest FROM (
            SELECT longest FROM ends, unnest($lengths) AS lengths(longest)
            GROUP BY 1 HAVING sum(least(length, longest)) <= $most
        )
    ), joined AS (
        SELECT
            history, length,
            arg_min(if(later_stretches < longest, later_stretches::VARCHAR, stretch), (price, -start))
                FILTER (
                    price > 0 AND NOT is_sold_out AND money = last_money AND later_stretches <= last_break
                ) AS lowest,
            list((-later_stretches, stretch)) FILTER (later_stretches < longest) AS kept
        FROM written JOIN ends USING (history), affordable GROUP BY 1, 2
    )
    SELECT format(
        '{}[{},{},{}]', id, length, coalesce(lowest, 'null'),
        array_to_string([each[2] FOR each IN list_sort(kept)], ',')
    )
    FROM histories JOIN joined USING (history) ORDER BY id
"""

# The days before a collection's last break are left out, since their prices were read in another way.
_MEDIANS = """
    WITH breaks AS (
        SELECT collection, (max(start) + 1) * 60000 AS last_break
        FROM stretches JOIN histories USING (history) WHERE is_break GROUP BY 1
    ), days AS (
        SELECT
            collection, currency, if(currency IS NULL, currency_raw, NULL) AS sign,
            epoch_ms(captured_at::DATE) AS day, median(price::DOUBLE) AS price
        FROM _fiex.price_series LEFT JOIN breaks USING (collection)
        WHERE price IS NOT NULL AND epoch_ms(captured_at) > coalesce(last_break, 0)
        GROUP BY ALL
    )
    SELECT collection, currency, sign, list([day, price] ORDER BY day) AS points
    FROM days GROUP BY ALL HAVING count(*) > 1 ORDER BY ALL
"""


def choose_changes(connection: DuckDBPyConnection) -> None:
    """Make the temporary table that `changes` and `prepare` read."""
    connection.execute(_CHOOSE_CHANGES)


def prepare(connection: DuckDBPyConnection) -> None:
    """Make the temporary tables of `histories` and `medians`. It needs those of `offers.prepare`."""
    connection.execute(_PREPARE)


def changes(connection: DuckDBPyConnection) -> Columns:
    """`is_latest` marks those that `fiex changes` prints."""
    latest, parameters = changes_query(None)
    return named_columns(connection, _CHANGES.format(latest=latest), parameters)


def histories(connection: DuckDBPyConnection) -> list[str]:
    result = connection.execute(_HISTORIES, {"lengths": _LENGTHS, "most": MOST_STRETCHES})
    return [line for (line,) in result.fetchall()]


def medians(connection: DuckDBPyConnection) -> list[Row]:
    return fetch_records(connection, _MEDIANS)
