"""Keep each page's last capture with offers whole, after its file and its stages have gone.

Its offers stay in `offers` while the page is blocked, unchanged or not due. Its bytes can be read again as
a baseline. The records of the capture before it are kept too, to describe an offer that has gone.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import pyarrow as pa

from fiex_pipeline.history.readings import SAVED_BY_HAND
from fiex_pipeline.history.state import PageState, State
from fiex_pipeline.store import rows
from fiex_pipeline.store.history import recording, states
from fiex_pipeline.store.history.loading import among
from fiex_pipeline.store.history.recording import Extractor
from fiex_pipeline.store.results import PageKey, Result, drop_unused_blobs
from fiex_pipeline.store.rows import Connection

_LATEST = """
    SELECT capture, captured_at, coalesce(offers > 0, false) FROM _fiex.latest
    LEFT JOIN _fiex.files USING (collection, snapshot)
    LEFT JOIN _fiex.page_facts USING (collection, snapshot, page)
    WHERE collection = ?
"""
_STAGED = """
    CREATE OR REPLACE TEMP TABLE staged AS
    SELECT capture, collection, snapshot, page, blob, size
    FROM _fiex.results JOIN _fiex.files USING (collection, snapshot, page)
    WHERE stage = 'raw_pages' AND collection = ? AND capture IS NOT NULL
"""
# The records are those of each capture's last reading. One with no key is of a page that was not asked for.
_COPY_KEYS = """
    CREATE OR REPLACE TEMP TABLE links AS
    SELECT capture, position, offer_key FROM _fiex.observations
    SEMI JOIN (SELECT capture, max(reading) AS reading FROM _fiex.readings WHERE {among} GROUP BY 1)
        USING (capture, reading)
    WHERE {among};
    UPDATE labelled_records AS records SET offer_key = keys.offer_key
    FROM (FROM links JOIN staged USING (capture)) AS keys
    WHERE records.collection = keys.collection AND records.snapshot = keys.snapshot
        AND records.page = keys.page AND records.position = keys.position
        AND records.offer_key <> keys.offer_key;
    UPDATE _fiex.last_good_records AS records SET offer_key = links.offer_key FROM links
    WHERE records.capture = links.capture AND records.position = links.position
        AND records.offer_key <> links.offer_key
"""
_COPY_PAGES = """
    CREATE OR REPLACE TEMP TABLE copied AS
    SELECT DISTINCT ON (capture) * FROM staged SEMI JOIN given USING (capture)
    ANTI JOIN _fiex.last_good_pages USING (capture);
    DELETE FROM _fiex.last_good_records WHERE capture IN (SELECT capture FROM copied);
    INSERT INTO _fiex.last_good_pages BY NAME
    SELECT capture, collection, blob, size, false AS is_shown FROM copied;
    INSERT INTO _fiex.last_good_records BY NAME
    SELECT capture, records.* FROM copied JOIN labelled_records AS records USING (collection, snapshot, page);
    DELETE FROM _fiex.last_good_records AS records USING links
    WHERE records.capture = links.capture AND records.position = links.position AND links.offer_key IS NULL;
    UPDATE _fiex.last_good_pages AS pages
    SET is_shown = given.is_shown, is_unread = given.is_unread, seen_at = given.seen_at,
        blob = if(is_last, blob, NULL)
    FROM given WHERE pages.capture = given.capture
"""
_SUPERSEDE = """
    UPDATE _fiex.page_facts AS facts SET is_superseded = capture IN (SELECT unnest(?::BIGINT[])) FROM staged
    WHERE facts.collection = staged.collection AND facts.snapshot = staged.snapshot
        AND facts.page = staged.page
"""
_OUTDATED = """
    SELECT capture, captures.collection, snapshot, page, captured_at, blob, size
    FROM _fiex.last_good_pages JOIN _fiex.captures AS captures USING (capture)
    WHERE captures.collection = $1 AND blob IS NOT NULL
        AND capture NOT IN (SELECT capture FROM _fiex.readings WHERE extractor_version = $2)
    ORDER BY snapshot, page
"""


class LastGoodPage(NamedTuple):
    capture: int
    page: PageKey
    captured_at: datetime
    raw: Result


class _Kept(NamedTuple):
    capture: int
    is_last: bool = False
    is_shown: bool = False
    is_unread: bool = False
    seen_at: datetime | None = None


def update(connection: Connection, collection: str) -> None:
    """Make the kept pages, and the keys in labelled_records, agree with the collection's state."""
    folded = states.batches_folded(connection, collection)
    state, before = (states.load(connection, collection, n, with_offers=False) for n in (folded, folded - 1))
    wanted = {page.capture for each in (state, before) for page in _pages(each) if page.capture}
    connection.execute(_STAGED, [collection])
    known = wanted | {capture for (capture,) in rows.fetch(connection, "SELECT capture FROM staged")}
    for table in ("_fiex.last_good_pages", "_fiex.last_good_records"):
        query = f"DELETE FROM {table} WHERE collection = ? AND capture NOT IN (SELECT unnest(?::BIGINT[]))"
        connection.execute(query, [collection, list(wanted)])
    if known:
        with rows.given(connection, ["capture"], [(capture,) for capture in known]):
            connection.execute(_COPY_KEYS.format(among=among(known)))
        kept, superseded = _choose(connection, collection, state)
        if wanted:
            with rows.given(connection, _Kept._fields, [kept.get(each) or _Kept(each) for each in wanted]):
                connection.execute(_COPY_PAGES)
        connection.execute(_SUPERSEDE, [list(superseded)])
    drop_unused_blobs(connection)


def _pages(state: State) -> Iterator[PageState]:
    return (page for watch in state.watches.values() for page in watch.pages.values())


def _choose(connection: Connection, collection: str, state: State) -> tuple[dict[int, _Kept], set[int]]:
    """Each page's last good capture, and the captures of the latest snapshot that `offers` passes over.

    Those have offers that were not asked for, or a later visit has seen their page again.
    """
    found = rows.fetch(connection, _LATEST, collection)
    latest = {capture: captured_at for capture, captured_at, has_offers in found if has_offers}
    saved = {row[0] for row in found if row[0]}
    strays = rows.fetch(connection, "SELECT DISTINCT capture FROM links WHERE offer_key IS NULL")
    superseded, kept = {capture for (capture,) in strays}, {}
    for name, watch in state.watches.items():
        for page in (each for each in watch.pages.values() if each.capture):
            assert page.capture
            if page.capture in latest and (name != SAVED_BY_HAND and page.seen_at != latest[page.capture]):
                superseded.add(page.capture)
            is_current = (
                name != SAVED_BY_HAND or page.failed_capture in saved or not (latest or page.is_absent)
            )
            is_needed = page.capture in superseded if page.capture in latest else is_current and bool(found)
            is_shown = is_needed and bool(page.offers)
            kept[page.capture] = _Kept(
                page.capture, bool(page.offers), is_shown, bool(page.unread_since), page.seen_at
            )
    if SAVED_BY_HAND not in state.watches:
        superseded |= latest.keys() - kept.keys()
    return kept, superseded


def outdated(connection: Connection, collection: str, extractor_version: str) -> list[LastGoodPage]:
    """Those that this version has not read."""
    found = rows.fetch(connection, _OUTDATED, collection, extractor_version)
    return [LastGoodPage(row[0], (row[1], row[2], row[3]), row[4], Result("", *row[5:])) for row in found]


def expire(connection: Connection, snapshots: Sequence[rows.SnapshotKey]) -> None:
    """Have the next update copy these snapshots' pages again, since they were labelled again."""
    with rows.given(connection, rows.SNAPSHOT, snapshots):
        connection.execute("""
            DELETE FROM _fiex.last_good_pages
            WHERE capture IN (SELECT capture FROM _fiex.files SEMI JOIN given USING (collection, snapshot))
        """)


def add_readings(
    connection: Connection,
    pages: Sequence[LastGoodPage],
    extractor: Extractor,
    records: pa.Table | None,
    facts: pa.Table | None,
) -> list[PageKey]:
    """Take in what an extractor made of some pages. Returns those whose new reading is clearly worse."""
    for name, like, table in (("records", "labelled_records", records), ("facts", "_fiex.page_facts", facts)):
        connection.execute(f"CREATE OR REPLACE TEMP TABLE reread_{name} AS FROM {like} LIMIT 0")
        if table is not None:
            rows.insert_arrow(connection, f"reread_{name}", [table])
    with rows.given(connection, ["capture", "page"], [(each.capture, each.page[2]) for each in pages]):
        connection.execute("""
            DELETE FROM _fiex.last_good_records WHERE capture IN (SELECT capture FROM given);
            INSERT INTO _fiex.last_good_records BY NAME FROM given JOIN reread_records USING (page)
        """)
    read = [(each.capture, each.page, extractor) for each in pages]
    return recording.add_readings(connection, read, "reread_records", "reread_facts")
