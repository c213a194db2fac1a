"""Fold new visits, and store the keys, the events and the states that come of it.

A statement costs as much as folding a small visit, so many collections share each one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from fiex_pipeline.history.batches import Batch
from fiex_pipeline.history.events import EventLog, StoredEvent
from fiex_pipeline.history.fold import fold
from fiex_pipeline.history.state import Links, State
from fiex_pipeline.store import rows
from fiex_pipeline.store.history import last_good, states
from fiex_pipeline.store.history.loading import in_chunks, stored_batches, visits_in
from fiex_pipeline.store.rows import Connection, Row

_LINKS_A_WRITE = 100_000
_FINDINGS = _EVENTS, _WATCH_EVENTS, _VISITS = "_fiex.events", "_fiex.watch_events", "_fiex.visits"

# The collections in which something has changed that belongs in the batches before `start`.
_REACHING_BACK = """
    WITH members AS (
        FROM (
            SELECT collection, snapshot, captured_at, batch, is_changed FROM _fiex.captures
            UNION ALL SELECT collection, '', started_at, batch, is_changed FROM _fiex.visit_records
        ) JOIN given USING (collection)
    )
    SELECT DISTINCT collection FROM members
    JOIN (SELECT collection, max(captured_at) AS settled_until FROM members WHERE batch < start GROUP BY 1)
        USING (collection)
    JOIN (SELECT collection, snapshot, max(batch) AS last_batch FROM members GROUP BY ALL)
        USING (collection, snapshot)
    WHERE is_changed
        AND (batch < start OR captured_at < settled_until OR (snapshot <> '' AND last_batch < start))
"""
# What is to be folded, and whether it is new rather than read again or renamed.
_CHANGED = """
    SELECT collection, capture, NULL, NULL, batch IS NULL FROM _fiex.captures WHERE is_changed
    UNION ALL SELECT collection, NULL, watch, started_at, true FROM _fiex.visit_records WHERE is_changed
"""
_STORED_EVENTS = """
    SELECT collection, event_id, subject, event, new_price, captured_at, muted
    FROM (
        SELECT *, offer_key AS subject FROM _fiex.events
        UNION ALL BY NAME SELECT *, watch AS subject FROM _fiex.watch_events
    ) JOIN given USING (collection)
    WHERE batch >= start
"""
_LAST_VISITS = """
    SELECT collection, watch, max(captured_at) FROM _fiex.visits SEMI JOIN given USING (collection)
    GROUP BY ALL
"""
_DELETE = "DELETE FROM {} AS old USING given WHERE old.collection = given.collection AND {}"
_LINK = """
    UPDATE _fiex.observations AS seen SET offer_key = given.offer_key, series = given.series FROM given
    WHERE seen.capture BETWEEN ? AND ?
        AND seen.capture = given.capture AND seen.reading = given.reading AND seen.position = given.position
        AND (seen.offer_key IS DISTINCT FROM given.offer_key::VARCHAR
            OR seen.series IS DISTINCT FROM given.series)
"""


class _Work(NamedTuple):
    """What there is to fold of one collection."""

    collection: str
    folded: int  # how many batches have been
    start: int  # the number of the first of `batches`
    batches: list[Batch]
    new: set[object]  # the members of batches that were never folded


def update_history(connection: Connection, *collections: str, replay: bool = False) -> None:
    """Go on from the last saved state that still holds. `replay` starts from the first visit."""
    if not collections:
        return
    work = _plan(connection, collections, replay)
    for chunk in in_chunks(work, lambda each: sum(len(batch.members) for batch in each.batches)):
        _fold_and_store(connection, chunk)
    last_good.update(connection, collections)


def _plan(connection: Connection, collections: Collection[str], replay: bool) -> Iterable[_Work]:
    folded = defaultdict(int, states.batches_folded(connection))
    starts = {name: 0 if replay else max(0, folded[name] - 1) for name in collections}
    with rows.given(connection, ["collection", "start"], starts.items()):
        starts |= {name: 0 for (name,) in rows.fetch(connection, _REACHING_BACK)}
    changed: dict[str, dict[object, bool]] = defaultdict(dict)
    for name, capture, watch, started_at, is_new in rows.fetch(connection, _CHANGED):
        changed[name][capture or (watch, started_at)] = is_new
    for name, batches in stored_batches(connection, starts).items():
        start, is_last_kept = starts[name], not replay and starts[name] == folded[name] - 1
        if is_last_kept and batches and changed[name].keys().isdisjoint(batches[0].members):
            start, batches = start + 1, batches[1:]
        if batches or replay:
            yield _Work(name, folded[name], start, batches, {key for key, it in changed[name].items() if it})


def _fold_and_store(connection: Connection, work: Sequence[_Work]) -> None:
    saved = states.load(
        connection, {(each.collection, n) for each in work for n in (each.folded, each.start)}
    )
    logs = _take_out(connection, work, saved)
    visits = visits_in(connection, [batch for each in work for batch in each.batches])
    found: dict[str, list[Row]] = defaultdict(list)
    links: Links = {}
    for name, folded, start, batches, new in work:
        state, end = saved[name, start].knowing_offers_of(saved[name, folded]), start + len(batches)
        for number, batch in enumerate(batches, start):
            state, findings = fold(state, next(visits))
            logged = logs[name].add(batch, findings, not new.isdisjoint(batch.members), number == end - 1)
            found[_EVENTS] += ((event_id, name, number, *event) for event_id, event in logged.events)
            found[_WATCH_EVENTS] += ((event_id, name, number, *it) for event_id, it in logged.watch_events)
            found[_VISITS] += ((name, number, *visit) for visit in findings.visits)
            links |= findings.links
            if number >= end - 2:
                for table, its in states.as_rows((name, number + 1), state).items():
                    found[table] += its
            if len(links) > _LINKS_A_WRITE:
                _write(connection, found, links)
    _write(connection, found, links)
    _mark_folded(connection, work)


def _take_out(
    connection: Connection, work: Sequence[_Work], saved: Mapping[states.StateKey, State]
) -> dict[str, EventLog]:
    """Delete what is about to be made again. The logs that are returned remember its events."""
    events, visited_at = defaultdict(list), defaultdict[str, dict[str, datetime]](dict)
    spans = [(each.collection, each.start, each.start + len(each.batches)) for each in work]
    with rows.given(connection, ["collection", "start", "stop"], spans):
        for row in rows.fetch(connection, _STORED_EVENTS):
            events[row[0]].append(StoredEvent._make(row[1:]))
        for name, watch, last in rows.fetch(connection, _LAST_VISITS):
            visited_at[name][watch] = last
        for table in _FINDINGS:
            connection.execute(_DELETE.format(table, "batch >= start"))
        for table in states.TABLES:
            connection.execute(_DELETE.format(table, "(batches > start OR batches < stop - 1)"))
    return {
        name: EventLog(name, events[name], saved[name, folded], visited_at[name]) for name, folded, *_ in work
    }


def _write(connection: Connection, found: dict[str, list[Row]], links: Links) -> None:
    for table, gathered in found.items():
        rows.insert(connection, table, gathered)
    if links:
        given = [(*place, *link) for place, link in links.items()]
        with rows.given(connection, ["capture", "reading", "position", "offer_key", "series"], given):
            connection.execute(_LINK, [min(links)[0], max(links)[0]])
    found.clear()
    links.clear()


def _mark_folded(connection: Connection, work: Sequence[_Work]) -> None:
    captures, records = [], []
    for name, _, start, batches, _ in work:
        for number, batch in enumerate(batches, start):
            captures += [(each.number, number, False) for each in batch.captures]
            records += [(name, each.watch, each.started_at, number, False) for each in batch.records]
    marks = ["batch", "is_changed"]
    rows.update(connection, "_fiex.captures", ["capture"], marks, captures)
    rows.update(connection, "_fiex.visit_records", ["collection", "watch", "started_at"], marks, records)
