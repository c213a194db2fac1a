"""Keep each page's last capture with offers whole, after its file and its stages have gone.

Its offers stay in `offers` while the page is blocked, unchanged or not due. Its bytes can be read again as
a baseline. The records of the capture before it are kept too, to describe an offer that has gone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import pyarrow as pa

from fiex_pipeline.history.readings import SAVED_BY_HAND
from fiex_pipeline.history.state import State
from fiex_pipeline.store import rows
from fiex_pipeline.store.history import recording, states
from fiex_pipeline.store.history.loading import among
from fiex_pipeline.store.history.recording import ReadingMethod
from fiex_pipeline.store.results import PageKey, Result, drop_unused_blobs
from fiex_pipeline.store.rows import Connection

_LATEST = """
    SELECT collection, capture, captured_at, coalesce(offers > 0, false) FROM _fiex.latest
    LEFT JOIN _fiex.files USING (collection, snapshot)
    LEFT JOIN _fiex.page_facts USING (collection, snapshot, page)
    WHERE list_contains(?, collection)
"""
_STAGED = """
    CREATE OR REPLACE TEMP TABLE staged AS
    SELECT capture, collection, snapshot, page, blob, size
    FROM _fiex.results JOIN _fiex.files USING (collection, snapshot, page)
    WHERE stage = 'raw_pages' AND list_contains(?, collection) AND capture IS NOT NULL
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
    DELETE FROM _fiex.last_good_pages WHERE capture IN (SELECT capture FROM given WHERE NOT is_kept);
    DELETE FROM _fiex.last_good_records WHERE capture IN (SELECT capture FROM given WHERE NOT is_kept);
    CREATE OR REPLACE TEMP TABLE copied AS
    SELECT DISTINCT ON (capture) * FROM staged SEMI JOIN (FROM given WHERE is_kept) USING (capture)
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
        watch = given.watch, blob = if(is_last, blob, NULL)
    FROM given WHERE pages.capture = given.capture;
    UPDATE _fiex.page_facts AS facts SET is_superseded = staged.is_superseded
    FROM (FROM staged JOIN given USING (capture)) AS staged
    WHERE facts.collection = staged.collection AND facts.snapshot = staged.snapshot
        AND facts.page = staged.page
"""
_HELD = """
    SELECT capture FROM staged
    UNION SELECT capture FROM _fiex.last_good_pages WHERE list_contains($1, collection)
    UNION SELECT capture FROM _fiex.last_good_records WHERE list_contains($1, collection)
"""
_OUTDATED = """
    SELECT capture, captures.collection, snapshot, page, captured_at, blob, size
    FROM _fiex.last_good_pages JOIN _fiex.captures AS captures USING (capture)
    JOIN given ON given.collection = captures.collection
    ANTI JOIN _fiex.readings USING (capture, extractor_version)
    WHERE blob IS NOT NULL ORDER BY 2, 3, 4
"""


class LastGoodPage(NamedTuple):
    capture: int
    page: PageKey
    captured_at: datetime
    raw: Result


class _CaptureUse(NamedTuple):
    """What becomes of a capture that is in the stages or among the last good pages."""

    capture: int
    is_kept: bool = False
    is_last: bool = False  # of its page, so that its bytes are kept too
    is_shown: bool = False  # in `offers`, from last_good_records
    is_superseded: bool = False  # in `offers`, which passes over its labelled_records
    is_unread: bool = False
    seen_at: datetime = datetime.min
    watch: str = SAVED_BY_HAND


def update(connection: Connection, collections: Collection[str]) -> None:
    """Make the kept pages, and the keys in labelled_records, agree with these collections' states."""
    connection.execute(_STAGED, [list(collections)])
    if held := rows.fetch(connection, _HELD, list(collections)):
        with rows.given(connection, ["capture"], held):
            connection.execute(_COPY_KEYS.format(among=among([capture for (capture,) in held])))
        uses = {each.capture: each for each in _capture_uses(connection, collections)}
        with rows.given(connection, _CaptureUse._fields, [uses.get(it) or _CaptureUse(it) for (it,) in held]):
            connection.execute(_COPY_PAGES)
    drop_unused_blobs(connection)


def _capture_uses(connection: Connection, collections: Collection[str]) -> Iterator[_CaptureUse]:
    """A later one overrules an earlier one of the same capture."""
    folded = states.batches_folded(connection)
    keys = {name: [(name, folded.get(name, 0) - back) for back in (1, 0)] for name in collections}
    saved = states.load(connection, [key for its in keys.values() for key in its], with_offers=False)
    strays = {it for (it,) in rows.fetch(connection, "SELECT capture FROM links WHERE offer_key IS NULL")}
    latest = defaultdict(list)
    for row in rows.fetch(connection, _LATEST, list(collections)):
        latest[row[0]].append(row[1:])
    for name, (before, now) in keys.items():
        is_fetched = SAVED_BY_HAND not in saved[now].watches
        yield from (
            _CaptureUse(it, is_superseded=is_fetched or it in strays) for it, *_ in latest[name] if it
        )
        for page in (each for watch in saved[before].watches.values() for each in watch.pages.values()):
            if page.capture:
                yield _CaptureUse(page.capture, is_kept=True, is_superseded=is_fetched)
        yield from _last_captures(saved[now], latest[name], strays)


def _last_captures(
    state: State, latest: Sequence[rows.Row], strays: Collection[int]
) -> Iterator[_CaptureUse]:
    """`latest` has the pages of the latest snapshot. `strays` have offers that were not asked for."""
    saved = {capture for capture, *_ in latest if capture}
    with_offers = {capture: captured_at for capture, captured_at, has_offers in latest if has_offers}
    for name, watch in state.watches.items():
        for page in watch.pages.values():
            if not page.capture or not page.seen_at:
                continue
            if page.capture in with_offers:  # a later fetch may have found it unchanged, or gone
                is_seen_again = name != SAVED_BY_HAND and page.seen_at != with_offers[page.capture]
                is_superseded = is_wanted = is_seen_again or page.capture in strays
            else:  # of pages that were saved by hand, only those that were tried again stay
                is_tried = page.failed_capture in saved or not (with_offers or page.is_absent)
                is_superseded, is_wanted = False, bool(latest) and (name != SAVED_BY_HAND or is_tried)
            is_last, is_unread = bool(page.offers), page.unread_since is not None
            yield _CaptureUse(
                page.capture,
                True,
                is_last,
                is_last and is_wanted,
                is_superseded,
                is_unread,
                page.seen_at,
                name,
            )


def outdated(connection: Connection, versions: Mapping[str, str]) -> list[LastGoodPage]:
    """Those that their collection's version of the extractor has not read."""
    if not versions:
        return []
    with rows.given(connection, ["collection", "extractor_version"], versions.items()):
        found = rows.fetch(connection, _OUTDATED)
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
    extractor: ReadingMethod,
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
