"""Turn the history of a format 1 file into this format's facts."""

from itertools import groupby

from fiex_pipeline.store import rows
from fiex_pipeline.store.history.deriving import derive
from fiex_pipeline.store.history.following import FORMAT_1
from fiex_pipeline.store.history.slots import numbered_slots, slot_of
from fiex_pipeline.store.rows import Connection

_CAPTURES_AN_UPDATE = 10_000

# Its visits show which undated files were deleted.
_REMOVALS = """
    INSERT INTO _fiex.captures
    WITH members AS (
        SELECT visit, captures.* FROM _fiex.visits JOIN _fiex.captures AS captures USING (capture)
        WHERE captures.snapshot = '' AND NOT contains(page, '#')
    ), steps AS (
        SELECT
            collection, visit,
            lead(visit) OVER later AS next_visit, lead(max(captured_at)) OVER later AS next_at
        FROM members GROUP BY collection, visit WINDOW later AS (PARTITION BY collection ORDER BY visit)
    )
    SELECT
        (SELECT max(capture) FROM _fiex.captures) + row_number() OVER (),
        collection, '', page, '', next_at, NULL, 0
    FROM members JOIN steps USING (collection, visit)
    WHERE next_visit IS NOT NULL AND (next_visit, page) NOT IN (SELECT visit, page FROM members)
"""
_READINGS = f"""
    INSERT INTO _fiex.readings
    SELECT
        capture, 0, '{FORMAT_1}', coalesce(method, 'auto'), coalesce(price_kind, 'cash'),
        CASE WHEN digest = '' THEN 'removed' WHEN offers > 0 THEN 'listing' ELSE 'other' END,
        NULL, coalesce(offers, 0), 0
    FROM _fiex.captures
    LEFT JOIN (SELECT capture, count(*) AS offers FROM _fiex.observations GROUP BY 1) USING (capture)
    LEFT JOIN _fiex.collections USING (collection)
    LEFT JOIN (
        SELECT collection, arg_max(json_extract_string(settings, 'price'), captured_at) AS price_kind
        FROM _fiex.files GROUP BY 1
    ) USING (collection)
"""
_FILES = """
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
_OBSERVATIONS = """
    UPDATE _fiex.observations
    SET reading = 0, product_id = if(starts_with(offer_key, 'id:'), offer_key[4:], NULL)
    WHERE capture BETWEEN ? AND ?
"""


def adopt_history(connection: Connection) -> None:
    for script in (_REMOVALS, _READINGS, _FILES):
        connection.execute(script)
    query = "SELECT collection, snapshot, page, capture FROM _fiex.captures ORDER BY 1, 2, length(page), page"
    captures = rows.fetch(connection, query)
    slots = []
    for _, group in groupby(captures, lambda row: row[:2]):
        its = list(group)
        pages = list(dict.fromkeys(row[2] for row in its))
        by_page = dict(zip(pages, numbered_slots(pages) if its[0][1] else map(slot_of, pages), strict=True))
        slots += [(row[3], by_page[row[2]], 0) for row in its]
    rows.update(connection, "_fiex.captures", ["capture"], ["slot", "reading"], slots)
    for first in range(0, max((row[3] for row in captures), default=0) + 1, _CAPTURES_AN_UPDATE):
        connection.execute(_OBSERVATIONS, [first, first + _CAPTURES_AN_UPDATE - 1])
    for collection in sorted({row[0] for row in captures}):
        derive(connection, collection)
