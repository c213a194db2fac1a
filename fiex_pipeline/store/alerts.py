"""The events that the rules have yet to see, and the outbox."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

import pyarrow as pa

from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import Connection

_UNCHECKED = """
    FROM (
        SELECT collection, event_id FROM _fiex.events WHERE NOT muted
        UNION ALL SELECT collection, event_id FROM _fiex.watch_events WHERE NOT muted
        UNION ALL SELECT collection, event_id FROM _fiex.undercuts WHERE NOT muted
    ) ANTI JOIN _fiex.checked_events USING (collection, event_id)
"""
# An offer that has gone is described by the last page that had it.
_CHANGES = """
    WITH changes AS (
        FROM (
            SELECT * EXCLUDE (batch, old_captured_at) FROM _fiex.events
            UNION ALL BY NAME
            SELECT
                * EXCLUDE (sku, price, store), 'undercut' AS event, sku AS undercut_sku, price AS new_price,
                store AS rival
            FROM _fiex.undercuts
        )
        ANTI JOIN _fiex.checked_events USING (collection, event_id)
        WHERE NOT muted AND list_contains($1::VARCHAR[], collection)
    ), records AS (
        FROM (
            FROM _fiex.latest_records
            UNION ALL BY NAME SELECT * EXCLUDE (capture) FROM _fiex.last_good_records
        )
        SEMI JOIN changes USING (collection, offer_key)
        QUALIFY row_number() OVER (
            PARTITION BY collection, offer_key ORDER BY captured_at DESC, confidence, page, position
        ) = 1
    ), matched AS (
        SELECT
            offers.collection, offers.offer_key, offers.product, products.name AS product_name,
            products.stores, best.price AS best_price, best.store AS best_store
        FROM _fiex.product_offers AS offers
        SEMI JOIN changes USING (collection, offer_key)
        JOIN _fiex.products AS products USING (product)
        LEFT JOIN _fiex.best_prices AS best
            ON best.product = offers.product
            AND best.compared_currency IS NOT DISTINCT FROM offers.compared_currency
        WHERE level = 'same'
        QUALIFY row_number() OVER (
            PARTITION BY offers.collection, offers.offer_key ORDER BY offers.page, offers.position
        ) = 1
    ), mine AS (
        SELECT collection, offer_key, sku, my_price
        FROM _fiex.catalogue_matches JOIN _fiex.catalogue USING (sku) WHERE level = 'same'
        QUALIFY row_number() OVER (PARTITION BY collection, offer_key ORDER BY sku) = 1
    )
    SELECT
        changes.* EXCLUDE (muted, undercut_sku, rival, my_price, variant, in_stock),
        new_price - old_price AS change,
        round(100 * (new_price - old_price)::DOUBLE / nullif(old_price, 0)::DOUBLE, 2) AS change_percent,
        new_price AS price,
        coalesce(changes.variant, records.variant) AS variant,
        if(event = 'undercut', records.in_stock, changes.in_stock) AS in_stock,
        coalesce(rival, records.store) AS store,
        records.* EXCLUDE (
            collection, offer_key, title, price, currency, captured_at, url, variant, in_stock, store
        ),
        product, product_name, stores, best_price, best_store,
        coalesce(undercut_sku, mine.sku) AS my_sku,
        coalesce(changes.my_price, mine.my_price) AS my_price
    FROM changes
    LEFT JOIN records USING (collection, offer_key)
    LEFT JOIN matched USING (collection, offer_key)
    LEFT JOIN mine USING (collection, offer_key)
    ORDER BY changes.captured_at, changes.title, records.position, changes.event_id
"""


class Alert(NamedTuple):
    """A row of the outbox."""

    collection: str
    event_id: str
    recipient: str
    captured_at: datetime
    subject: str
    importance: float
    text: str


def collections_with_unchecked_events(connection: Connection) -> set[str]:
    return {name for (name,) in rows.fetch(connection, f"SELECT DISTINCT collection {_UNCHECKED}")}


def unchecked_changes(connection: Connection, collections: Collection[str]) -> pa.Table:
    """Each change and undercut with all the columns that a rule may read, but for the specs."""
    return pa.table(connection.sql(_CHANGES, params=[list(collections)]))


def unchecked_watch_events(connection: Connection, collection: str) -> list[Any]:
    query = """
        FROM _fiex.watch_events ANTI JOIN _fiex.checked_events USING (collection, event_id)
        WHERE NOT muted AND collection = ? ORDER BY captured_at, event_id
    """
    return rows.fetch_records(connection, query, collection)


def mark_checked(draft: Draft, collections: Collection[str]) -> None:
    query = f"INSERT INTO _fiex.checked_events {_UNCHECKED} WHERE list_contains($1::VARCHAR[], collection)"
    draft.writer.execute(query, [list(collections)])


def add_alerts(draft: Draft, alerts: Collection[Alert]) -> None:
    """An event that is in the outbox for a recipient, delivered or not, is not added again."""
    if alerts:
        with rows.given(draft.writer, Alert._fields, alerts):
            draft.writer.execute("""
                INSERT INTO _fiex.alerts BY NAME
                SELECT *, false AS is_delivered FROM given ANTI JOIN _fiex.alerts USING (event_id, recipient)
            """)


def undelivered_alerts(connection: Connection) -> list[Alert]:
    """As far as the database knows, the most important first. An offer's own alerts stay in their order.

    No two rows tie, as DuckDB orders ties differently from run to run.
    """
    offer = "PARTITION BY collection, recipient, subject"
    query = f"""
        SELECT {", ".join(Alert._fields)} FROM _fiex.alerts WHERE NOT is_delivered
        ORDER BY
            max(importance) OVER ({offer}) DESC, captured_at, min(text) OVER ({offer}), importance DESC,
            text, event_id, recipient
    """
    return list(map(Alert._make, rows.fetch(connection, query)))


def mark_delivered(draft: Draft, deliveries: Collection[tuple[str, str]]) -> None:
    """Each delivery is a recipient and an event's id."""
    marks = [(*delivery, True) for delivery in deliveries]
    rows.update(draft.writer, "_fiex.alerts", ["recipient", "event_id"], ["is_delivered"], marks)


def readdress(draft: Draft, collection: str, recipient: str, heirs: Collection[str]) -> None:
    waiting = [
        each
        for each in undelivered_alerts(draft.reader)
        if (each.collection, each.recipient) == (collection, recipient)
    ]
    rows.delete(draft.writer, ["_fiex.alerts"], Alert._fields[:3], [alert[:3] for alert in waiting])
    add_alerts(draft, [alert._replace(recipient=heir) for alert in waiting for heir in heirs])


def recipients(connection: Connection) -> set[tuple[str, str]]:
    """Each collection with each recipient that its rules last named."""
    return set(rows.fetch(connection, "FROM _fiex.alert_recipients"))


def store_recipients(draft: Draft, pairs: Collection[tuple[str, str]]) -> None:
    rows.synchronise(draft, "_fiex.alert_recipients", pairs)
