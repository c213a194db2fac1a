"""Keep the last good captures of each page whole, after their files and stages have gone.

Their offers stay in `offers` while the page is blocked, and the newest one's bytes can be read again by a
new recipe.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import pyarrow as pa

from fiex_pipeline.store import rows
from fiex_pipeline.store.history import readings
from fiex_pipeline.store.history.readings import Recipe
from fiex_pipeline.store.history.visits import NEWS, WITH_OFFERS, Capture, Visit
from fiex_pipeline.store.results import PageKey, Result, drop_unused_blobs
from fiex_pipeline.store.rows import Connection

_SPARES_A_SLOT = 2
_RECENT_VISITS = 2

# Each capture of the latest snapshot, and whether labelled_records has its page.
_LATEST = """
    SELECT capture, facts.page IS NOT NULL
    FROM _fiex.files SEMI JOIN _fiex.latest USING (collection, snapshot)
    LEFT JOIN _fiex.page_facts AS facts USING (collection, snapshot, page)
    WHERE collection = ? AND capture IS NOT NULL
"""
_COPY = """
    CREATE OR REPLACE TEMP TABLE copied AS
    SELECT DISTINCT ON (capture) capture, collection, snapshot, page, blob, size
    FROM _fiex.files SEMI JOIN given USING (capture) JOIN _fiex.results USING (collection, snapshot, page)
    WHERE stage = 'raw_pages';
    DELETE FROM _fiex.spare_pages WHERE capture IN (SELECT capture FROM copied);
    DELETE FROM _fiex.spare_records WHERE capture IN (SELECT capture FROM copied);
    INSERT INTO _fiex.spare_pages SELECT capture, collection, blob, size, false FROM copied;
    INSERT INTO _fiex.spare_records BY NAME
    SELECT capture, records.* FROM copied JOIN labelled_records AS records USING (collection, snapshot, page)
"""
_SPARES = """
    SELECT capture, captures.collection, snapshot, page, captured_at, blob, size
    FROM _fiex.spare_pages SEMI JOIN given USING (capture) JOIN _fiex.captures AS captures USING (capture)
    WHERE blob IS NOT NULL
    ORDER BY snapshot, page
"""


class Spare(NamedTuple):
    capture: int
    page: PageKey
    captured_at: datetime
    raw: Result


class _Choice(NamedTuple):
    kept: set[int]
    with_bytes: list[int]
    shown: list[Capture]


def update(connection: Connection, collection: str, visits: Sequence[Visit]) -> None:
    """Copy the captures that are worth keeping and still in the stages, and let the others go."""
    kept, with_bytes, shown = _choose(connection, collection, visits)
    stored = rows.fetch(connection, "SELECT capture FROM _fiex.spare_pages WHERE collection = ?", collection)
    unwanted = [row for row in stored if row[0] not in kept]
    rows.delete(connection, ["_fiex.spare_pages", "_fiex.spare_records"], ["capture"], unwanted)
    if kept:
        with rows.given(connection, ["capture"], [(capture,) for capture in kept]):
            connection.execute(_COPY)
    connection.execute(
        "UPDATE _fiex.spare_pages SET is_shown = list_contains(?::BIGINT[], capture), "
        "blob = if(list_contains(?::BIGINT[], capture), blob, NULL) WHERE collection = ?",
        [[capture.number for capture in shown], with_bytes, collection],
    )
    drop_unused_blobs(connection)


def outdated(
    connection: Connection, collection: str, visits: Sequence[Visit], recipe: str, new: Collection[int]
) -> list[Spare]:
    """Of those that `offers` shows or that the `new` captures follow, the ones that another recipe read."""
    needed = _choose(connection, collection, visits).shown
    if visits and any(capture.number in new for capture in visits[-1]):
        earlier = (capture for visit in visits for capture in visit if capture.number not in new)
        needed += {capture.slot: capture for capture in earlier if capture.outcome in NEWS}.values()
    if not (numbers := {(capture.number,) for capture in needed if capture.recipe != recipe}):
        return []
    with rows.given(connection, ["capture"], numbers):
        found = rows.fetch(connection, _SPARES)
    return [Spare(row[0], (row[1], row[2], row[3]), row[4], Result("", *row[5:])) for row in found]


def add_readings(
    connection: Connection,
    spares: Sequence[Spare],
    recipe: Recipe,
    records: pa.Table | None,
    facts: pa.Table | None,
) -> list[int]:
    """Take in what `recipe` made of some spares. Returns those whose old reading stays shown."""
    for name, like, table in (("records", "labelled_records", records), ("facts", "_fiex.page_facts", facts)):
        connection.execute(f"CREATE OR REPLACE TEMP TABLE reread_{name} AS FROM {like} LIMIT 0")
        if table is not None:
            rows.insert_arrow(connection, f"reread_{name}", [table])
    with rows.given(connection, ["capture", "page"], [(each.capture, each.page[2]) for each in spares]):
        connection.execute("""
            DELETE FROM _fiex.spare_records WHERE capture IN (SELECT capture FROM given);
            INSERT INTO _fiex.spare_records BY NAME FROM given JOIN reread_records USING (page)
        """)
    pages = [(each.capture, each.page, recipe) for each in spares]
    return readings.add(connection, pages, "reread_records", "reread_facts")


def _choose(connection: Connection, collection: str, visits: Sequence[Visit]) -> _Choice:
    is_labelled: dict[int, bool] = dict(rows.fetch(connection, _LATEST, collection))
    newest_first = [capture for visit in reversed(visits) for capture in visit]
    present = [capture for capture in newest_first if capture.number in is_labelled]
    slots = {capture.slot for capture in present}
    has_latest = rows.fetch(connection, "FROM _fiex.latest WHERE collection = ?", collection)
    if has_latest and not any(capture.outcome in (*NEWS, "unchanged") for capture in present):
        slots |= _slots_back_to_good_visit(visits)
    answered = {each.slot for each in present if each.outcome in NEWS and is_labelled[each.number]}
    shown = _newest(newest_first, slots - answered, 1)
    recent = {capture.slot for visit in visits[-_RECENT_VISITS:] for capture in visit}
    kept = _newest(newest_first, slots | recent, _SPARES_A_SLOT)
    newest = _newest(newest_first, slots | recent, 1)
    return _Choice({capture.number for capture in kept}, [capture.number for capture in newest], shown)


def _slots_back_to_good_visit(visits: Sequence[Visit]) -> set[str]:
    """A crawl that is blocked at its first page never asks for the others."""
    for visit in reversed(visits):
        if any(capture.outcome in (*NEWS, "unchanged") for capture in visit):
            return {capture.slot for capture in visit if capture.outcome != "removed"}
    return set()


def _newest(newest_first: Iterable[Capture], slots: Collection[str], most: int) -> list[Capture]:
    """Of each slot's last `most` answers, those with offers."""
    answers: Counter[str] = Counter()
    found = []
    for capture in newest_first:
        if capture.slot in slots and capture.outcome in NEWS and answers[capture.slot] < most:
            answers[capture.slot] += 1
            if capture.outcome in WITH_OFFERS:
                found.append(capture)
    return found
