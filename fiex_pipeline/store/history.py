"""Record what each run observed. views.sql turns the record into changes and events.

A *capture* is a page's content at its capture time, and its offers are its *observations*.
A *visit* is the set of captures that made up a collection one time that it was saved.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import count
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from fiex_pipeline.sources.snapshots import PAUSE_BETWEEN_VISITS
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import SNAPSHOT, SnapshotKey

FRESH, KEPT = "fresh", "kept"

# The labelled pages of the `given` snapshots. The name is no part of a capture, so a renamed page adds none.
_PAGES = """
    CREATE OR REPLACE TEMP TABLE labelled_pages AS
    SELECT collection, snapshot, page, digest, captured_at
    FROM _fiex.results SEMI JOIN given USING (collection, snapshot)
    JOIN raw_pages USING (collection, snapshot, page)
    JOIN _fiex.files USING (collection, snapshot, page)
    WHERE stage = 'labelled_records' AND blob IS NOT NULL
"""
_ADD_CAPTURES = """
    INSERT INTO _fiex.captures
    SELECT (SELECT coalesce(max(capture), 0) FROM _fiex.captures)
        + row_number() OVER (ORDER BY collection, snapshot, page), *
    FROM (
        SELECT DISTINCT ON (collection, digest, captured_at) *
        FROM labelled_pages ANTI JOIN _fiex.captures USING (collection, digest, captured_at)
        ORDER BY ALL
    );
    CREATE OR REPLACE TEMP TABLE captured AS
    SELECT pages.*, capture
    FROM labelled_pages AS pages JOIN _fiex.captures USING (collection, digest, captured_at)
"""
_REPLACE_OBSERVATIONS = """
    DELETE FROM _fiex.observations WHERE capture IN (SELECT capture FROM captured);
    INSERT INTO _fiex.observations
    SELECT capture, position, offer_key, title, price, list_price, currency, currency_raw, in_stock, url
    FROM labelled_records
    JOIN (SELECT DISTINCT ON (capture) * FROM captured ORDER BY ALL) USING (collection, snapshot, page)
"""
_CAPTURED = "SELECT collection, snapshot, page, capture, captured_at, NULL FROM captured"
# An unreadable page says nothing of its offers, so its last capture stands in for it.
_STAND_INS = """
    SELECT DISTINCT ON (bad.collection, bad.snapshot, bad.page)
        bad.collection, bad.snapshot, bad.page, capture, captured_at, 'stand-in'
    FROM page_errors AS bad SEMI JOIN given USING (collection, snapshot)
    JOIN _fiex.captures AS old ON old.collection = bad.collection AND old.snapshot <= bad.snapshot
        AND replace(old.page, old.snapshot, '') = replace(bad.page, bad.snapshot, '')
    ORDER BY bad.collection, bad.snapshot, bad.page, old.snapshot DESC, capture DESC
"""
_LAST_VISITS = """
    SELECT collection, snapshot, max(visit) AS visit
    FROM _fiex.visits SEMI JOIN given USING (collection, snapshot) GROUP BY ALL
"""
_LAST_MEMBERS = f"""
    SELECT visits.collection, visits.snapshot, page, capture, captured_at, role
    FROM _fiex.visits AS visits SEMI JOIN ({_LAST_VISITS}) USING (visit) JOIN _fiex.captures USING (capture)
"""


class _Member(NamedTuple):
    page: str
    capture: int
    captured_at: datetime
    role: str


def record(draft: Draft, snapshots: Sequence[SnapshotKey]) -> None:
    """Add what is new in these freshly labelled snapshots, and correct what was observed before."""
    if not snapshots:
        return
    connection = draft.writer
    with rows.given(connection, SNAPSHOT, snapshots):
        connection.execute(f"{_PAGES}; {_ADD_CAPTURES}; {_REPLACE_OBSERVATIONS}")
        last_visits = {row[:2]: row[2] for row in rows.fetch(connection, _LAST_VISITS)}
        present, stand_ins, last = (
            _members(connection, query) for query in (_CAPTURED, _STAND_INS, _LAST_MEMBERS)
        )
    [(highest,)] = rows.fetch(connection, "SELECT coalesce(max(visit), 0) FROM _fiex.visits")
    numbers = count(highest + 1)
    visits = {}
    for key in snapshots:
        seen = {member.capture for member in last[key]}
        fresh = [member._replace(role=FRESH) for member in present[key] if member.capture not in seen]
        if not fresh:  # a rerun, or pages were deleted: neither is news of the shop
            continue
        if _completes(last[key], fresh, is_dated=bool(key[1])):
            visits[last_visits[key], *key] = [*fresh, *_without(last[key], fresh)]
        else:
            kept = [member._replace(role=KEPT) for member in present[key] if member.capture in seen]
            visits[next(numbers), *key] = [*fresh, *kept, *stand_ins[key]]
    members = {(*visit, member.capture, member.role) for visit, group in visits.items() for member in group}
    rows.delete(connection, ["_fiex.visits"], ["visit"], [visit[:1] for visit in visits])
    rows.insert(connection, "_fiex.visits", sorted(members))


def _completes(visit: Sequence[_Member], fresh: Sequence[_Member], is_dated: bool) -> bool:
    """Whether the fresh pages are the rest of a visit, which a run met while it was being saved."""
    roles = {member.page: member.role for member in visit}
    if not visit or any(roles.get(member.page) == FRESH for member in fresh):
        return False
    if is_dated:
        return True
    saved_at = max(member.captured_at for member in visit)
    return all(
        member.page in roles and abs(member.captured_at - saved_at) < PAUSE_BETWEEN_VISITS for member in fresh
    )


def _without(visit: Sequence[_Member], fresh: Sequence[_Member]) -> Iterator[_Member]:
    replaced = {member.page for member in fresh}
    return (member for member in visit if member.page not in replaced)


def _members(connection: DuckDBPyConnection, query: str) -> dict[SnapshotKey, list[_Member]]:
    members = defaultdict(list)
    for collection, snapshot, *member in rows.fetch(connection, query):
        members[collection, snapshot].append(_Member(*member))
    return members
