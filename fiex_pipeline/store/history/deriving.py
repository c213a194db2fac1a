"""Make all that follows from a collection's captures agree with them."""

from collections.abc import Sequence

from fiex_pipeline.store.history import spares
from fiex_pipeline.store.history.following import follow, read_visits
from fiex_pipeline.store.history.visits import Visit
from fiex_pipeline.store.rows import Connection

# The records are those of each capture's last reading.
_KEYS = """
    CREATE OR REPLACE TEMP TABLE lasting_keys AS
    SELECT capture, position, lasting_key FROM _fiex.observations
    SEMI JOIN (
        SELECT capture, max(reading) AS reading FROM _fiex.readings
        WHERE capture IN (
            SELECT capture FROM _fiex.spare_pages WHERE collection = $1
            UNION SELECT capture FROM _fiex.files
            SEMI JOIN _fiex.page_facts USING (collection, snapshot, page) WHERE collection = $1
        )
        GROUP BY capture
    ) USING (capture, reading)
"""
_COPY_KEYS = """
    UPDATE labelled_records AS records SET offer_key = lasting_key
    FROM (FROM lasting_keys JOIN _fiex.files USING (capture)) AS keys
    WHERE records.collection = keys.collection AND records.snapshot = keys.snapshot
        AND records.page = keys.page AND records.position = keys.position AND offer_key <> lasting_key;
    UPDATE _fiex.spare_records AS records SET offer_key = lasting_key FROM lasting_keys AS keys
    WHERE records.capture = keys.capture AND records.position = keys.position AND offer_key <> lasting_key
"""


def derive(connection: Connection, collection: str, visits: Sequence[Visit] | None = None) -> None:
    """`visits` saves reading them again."""
    visits = read_visits(connection, collection) if visits is None else visits
    spares.update(connection, collection, visits)
    follow(connection, collection, visits)
    connection.execute(_KEYS, [collection])
    connection.execute(_COPY_KEYS)
