"""Turn the history of a format 1 or format 2 file into this format's. Every offer keeps its key."""

import msgspec

from fiex_pipeline.model.source import Settings
from fiex_pipeline.store import rows
from fiex_pipeline.store.history.folding import update_history
from fiex_pipeline.store.history.recording import price_settings_of
from fiex_pipeline.store.rows import Connection

_CAPTURES_AN_UPDATE = 10_000  # DuckDB keeps a statement's changes in memory

_MAKE_ROOM = {
    1: """
        DROP VIEW _fiex.ambiguous_keys;
        ALTER TABLE _fiex.visits RENAME TO old_visits;
        ALTER TABLE _fiex.observations RENAME offer_key TO own_key
    """,
    2: """
        CREATE TEMP TABLE old_events AS
        SELECT
            collection, offer_key, if(change < 0, 'fell', 'rose') AS event, captured_at, title, old_price,
            new_price, currency, url, old_captured_at
        FROM _fiex.price_changes
        UNION ALL BY NAME
        SELECT
            * EXCLUDE price, if(event = 'gone', price, NULL) AS old_price,
            if(event = 'gone', NULL, price) AS new_price
        FROM _fiex.offer_events;
        DROP VIEW _fiex.twins; DROP VIEW _fiex.sightings;
        DROP TABLE _fiex.visits; DROP TABLE _fiex.changes; DROP TABLE _fiex.events;
        DROP TABLE _fiex.states; DROP TABLE _fiex.compared_bases;
        ALTER TABLE _fiex.spare_pages RENAME TO last_good_pages;
        ALTER TABLE _fiex.spare_records RENAME TO last_good_records;
        ALTER TABLE _fiex.captures DROP slot;
        UPDATE _fiex.readings SET scope = price_kind || ' ' || scope;
        ALTER TABLE _fiex.readings DROP price_kind;
        ALTER TABLE _fiex.readings RENAME scope TO price_settings;
        ALTER TABLE _fiex.readings RENAME recipe TO extractor_version;
        ALTER TABLE _fiex.observations DROP ambiguous;
        ALTER TABLE _fiex.observations RENAME offer_key TO own_key;
        ALTER TABLE _fiex.observations RENAME lasting_key TO offer_key
    """,
}
# Format 1's visits show which undated files were deleted.
_DELETIONS_OF_1 = """
    INSERT INTO _fiex.captures (capture, collection, snapshot, page, digest, captured_at)
    WITH members AS (
        SELECT visit, captures.* FROM _fiex.old_visits JOIN _fiex.captures AS captures USING (capture)
        WHERE captures.snapshot = '' AND NOT contains(page, '#')
    ), steps AS (
        SELECT
            collection, visit,
            lead(visit) OVER later AS next_visit, lead(max(captured_at)) OVER later AS next_at
        FROM members GROUP BY collection, visit WINDOW later AS (PARTITION BY collection ORDER BY visit)
    )
    SELECT
        (SELECT max(capture) FROM _fiex.captures) + row_number() OVER (),
        collection, '', page, '', next_at
    FROM members JOIN steps USING (collection, visit)
    WHERE next_visit IS NOT NULL AND (next_visit, page) NOT IN (SELECT visit, page FROM members)
"""
_READINGS_OF_1 = """
    DROP TABLE _fiex.old_visits;
    UPDATE _fiex.captures SET reading = 0;
    INSERT INTO _fiex.readings
    SELECT
        capture, 0, 'format 1', '',
        CASE WHEN digest = '' THEN 'removed' WHEN offers > 0 THEN 'listing' ELSE 'other' END,
        NULL, coalesce(offers, 0), 0
    FROM _fiex.captures
    LEFT JOIN (SELECT capture, count(*) AS offers FROM _fiex.observations GROUP BY 1) USING (capture)
"""
_FILES_OF_1 = """
    UPDATE _fiex.files AS files SET digest = fingerprint FROM _fiex.results AS raw
    WHERE stage = 'raw_pages'
        AND files.collection = raw.collection AND files.snapshot = raw.snapshot AND files.page = raw.page;
    UPDATE _fiex.files AS files SET capture = captures.capture FROM _fiex.captures AS captures
    WHERE files.collection = captures.collection AND files.digest = captures.digest
        AND files.captured_at = captures.captured_at;
    INSERT INTO _fiex.snapshots
    SELECT collection, snapshot, coalesce(max(captured_at), '0001-01-01'), false, true
    FROM _fiex.results LEFT JOIN _fiex.files USING (collection, snapshot, page)
    WHERE stage = 'labelled_records' GROUP BY ALL;
    UPDATE _fiex.snapshots SET is_archived = true
    WHERE (collection, snapshot)
        NOT IN (FROM _fiex.latest UNION SELECT collection, snapshot FROM stale_stages)
"""
_OBSERVATIONS_OF_1 = """
    UPDATE _fiex.observations
    SET reading = 0, offer_key = own_key, product_id = if(starts_with(own_key, 'id:'), own_key[4:], NULL)
    WHERE capture BETWEEN ? AND ?
"""
_LAST_SETTINGS = """
    SELECT DISTINCT ON (collection) collection, price_settings, settings
    FROM _fiex.files JOIN _fiex.readings USING (capture) ORDER BY collection, captured_at DESC, reading DESC
"""
_RENAME_SETTINGS = """
    UPDATE _fiex.readings SET price_settings = $3
    WHERE price_settings = $2 AND capture IN (SELECT capture FROM _fiex.captures WHERE collection = $1)
"""
# The user has seen format 2's events, so they stay as they were, even where the fold would now say otherwise.
_EVENTS_OF_2 = """
    CREATE TEMP TABLE folded_events AS FROM _fiex.events;
    DELETE FROM _fiex.events;
    INSERT INTO _fiex.events BY NAME
    SELECT
        old.*, coalesce(batches.batch, 0) AS batch, true AS muted, in_stock, lowest_before, lowest_30_days,
        coalesce(event_id, left(md5(old::VARCHAR), 20)) AS event_id
    FROM old_events AS old
    LEFT JOIN (SELECT DISTINCT ON (collection, offer_key, event, captured_at) * FROM folded_events)
        USING (collection, offer_key, event, captured_at)
    ASOF LEFT JOIN (SELECT collection, batch, min(captured_at) AS began_at FROM _fiex.captures GROUP BY ALL)
        AS batches ON batches.collection = old.collection AND old.captured_at >= began_at
    WHERE old.captured_at <= (SELECT max(captured_at) FROM _fiex.visits)
    ORDER BY old.captured_at;
    DROP TABLE old_events; DROP TABLE folded_events
"""


def make_room(connection: Connection, version: int) -> None:
    """Rename or drop what this format names otherwise. It comes before the tables are brought up to date."""
    connection.execute(_MAKE_ROOM[version])


def upgrade_history(connection: Connection, version: int) -> None:
    if version == 1:
        for script in (_DELETIONS_OF_1, _READINGS_OF_1, _FILES_OF_1):
            connection.execute(script)
        [(highest,)] = rows.fetch(connection, "SELECT coalesce(max(capture), 0) FROM _fiex.captures")
        for first in range(0, highest + 1, _CAPTURES_AN_UPDATE):
            connection.execute(_OBSERVATIONS_OF_1, [first, first + _CAPTURES_AN_UPDATE - 1])
    # What was read as the newest page was has the settings that the collection has now.
    for collection, old, settings in rows.fetch(connection, _LAST_SETTINGS):
        new = price_settings_of(msgspec.json.decode(settings, type=Settings))
        connection.execute(_RENAME_SETTINGS, [collection, old, new])
    connection.execute("UPDATE _fiex.captures SET is_changed = true")
    collections = rows.fetch(connection, "SELECT DISTINCT collection FROM _fiex.captures ORDER BY 1")
    update_history(connection, *(name for (name,) in collections))
    connection.execute("UPDATE _fiex.watch_events SET muted = true")
    if version == 2:
        connection.execute(_EVENTS_OF_2)
