"""Fold a collection's new visits, and store the keys, the events and the state that come of it."""

from collections.abc import Sequence
from datetime import datetime

from fiex_pipeline.history.batches import Batch
from fiex_pipeline.history.events import EventIds, StoredEvent
from fiex_pipeline.history.fold import fold
from fiex_pipeline.history.state import Findings, OfferState, State
from fiex_pipeline.store import rows
from fiex_pipeline.store.history import last_good, states
from fiex_pipeline.store.history.loading import stored_batches, with_visits
from fiex_pipeline.store.rows import Connection, Row

_ROWS_A_WRITE = 100_000
_FINDINGS = ("_fiex.events", "_fiex.watch_events", "_fiex.visits")

# Whether something has changed that belongs in the batches before $2.
_REACHES_BACK = """
    WITH members AS (
        SELECT snapshot, captured_at, batch, is_changed FROM _fiex.captures WHERE collection = $1
        UNION ALL SELECT '', started_at, batch, is_changed FROM _fiex.visit_records WHERE collection = $1
    )
    FROM members
    WHERE is_changed AND (
        batch < $2 OR captured_at < (SELECT max(captured_at) FROM members WHERE batch < $2)
        OR snapshot IN (SELECT snapshot FROM members WHERE snapshot <> '' GROUP BY 1 HAVING max(batch) < $2)
    )
    LIMIT 1
"""
_CHANGED = """
    SELECT capture, NULL, NULL, batch IS NULL FROM _fiex.captures WHERE collection = $1 AND is_changed
    UNION ALL SELECT NULL, watch, started_at, true FROM _fiex.visit_records
    WHERE collection = $1 AND is_changed
"""
_EVENTS = """
    SELECT event_id, offer_key, event, new_price, captured_at, muted FROM _fiex.events
    WHERE collection = $1 AND batch >= $2
    UNION ALL SELECT event_id, watch, event, NULL, captured_at, muted FROM _fiex.watch_events
    WHERE collection = $1 AND batch >= $2
"""
_LINK = """
    UPDATE _fiex.observations AS seen SET offer_key = given.offer_key, series = given.series FROM given
    WHERE seen.capture BETWEEN ? AND ?
        AND seen.capture = given.capture AND seen.reading = given.reading AND seen.position = given.position
        AND (seen.offer_key IS DISTINCT FROM given.offer_key::VARCHAR
            OR seen.series IS DISTINCT FROM given.series)
"""


def update_history(connection: Connection, collection: str, replay: bool = False) -> None:
    """Go on from the last saved state that still holds. `replay` starts from the first visit."""
    folded = states.batches_folded(connection, collection)
    start = max(0, folded - 1)
    if replay or (start and rows.fetch(connection, _REACHES_BACK, collection, start)):
        start, replay = 0, True
    # By capture, and by watch and time: whether it is new, and not only read again or renamed.
    changed = {row[0] or row[1:3]: row[3] for row in rows.fetch(connection, _CHANGED, collection)}
    batches = stored_batches(connection, collection, start)
    if folded and not replay and batches and changed.keys().isdisjoint(_members(batches[0])):
        start, batches = start + 1, batches[1:]
    if batches or replay:
        _Run(connection, collection, folded, start).fold(batches, {key for key in changed if changed[key]})
    last_good.update(connection, collection)


def _members(batch: Batch) -> list[object]:
    return [
        *(each.number for each in batch.captures),
        *((each.watch, each.started_at) for each in batch.records),
    ]


class _Run:
    def __init__(self, connection: Connection, collection: str, folded: int, start: int) -> None:
        self._connection, self._collection, self._start = connection, collection, start
        self._has_history = folded > 0
        known = states.load(connection, collection, folded)
        self._as_of = {key: offer.as_of or datetime.min for key, offer in known.offers.items()}
        query = "SELECT watch, max(captured_at) FROM _fiex.visits WHERE collection = ? GROUP BY 1"
        self._visited_at: dict[str, datetime] = dict(rows.fetch(connection, query, collection))
        self._last_visit = max(self._visited_at.values(), default=datetime.min)
        self._state = known if start == folded else self._earlier_state(known)
        self._ids = EventIds(
            collection, map(StoredEvent._make, rows.fetch(connection, _EVENTS, collection, start))
        )
        self._rows: dict[str, list[Row]] = {table: [] for table in _FINDINGS}
        self._links: list[Row] = []

    def _earlier_state(self, known: State) -> State:
        """It knows the later offers' identities, so that a day that comes late links to their keys."""
        state = states.load(self._connection, self._collection, self._start)
        for key in known.offers.keys() - state.offers.keys():
            state.offers[key] = OfferState(known.offers[key].identities)
        state.habits.shared_values |= known.habits.shared_values
        state.habits.page_parameters |= known.habits.page_parameters
        return state

    def fold(self, batches: Sequence[Batch], new: set[object]) -> None:
        connection, collection, start = self._connection, self._collection, self._start
        end = start + len(batches)
        for table in _FINDINGS:
            connection.execute(
                f"DELETE FROM {table} WHERE collection = ? AND batch >= ?", [collection, start]
            )
        states.keep_only(connection, collection, start if len(batches) == 1 else -1)
        for number, (batch, visits) in enumerate(with_visits(connection, batches), start):
            if number == end - 1 > start:
                states.save(connection, collection, number, self._state)
            if visits:
                self._state, found = fold(self._state, visits)
                self._gather(
                    number, batch, found, not new.isdisjoint(_members(batch)), is_last=number == end - 1
                )
            if len(self._links) > _ROWS_A_WRITE:
                self._write()
        self._write()
        if batches:
            states.save(connection, collection, end, self._state)
        numbered = list(enumerate(batches, start))
        captures = [(each.number, number, False) for number, batch in numbered for each in batch.captures]
        records = [
            (collection, each.watch, each.started_at, number, False)
            for number, batch in numbered
            for each in batch.records
        ]
        rows.update(connection, "_fiex.captures", ["capture"], ["batch", "is_changed"], captures)
        key = ["collection", "watch", "started_at"]
        rows.update(connection, "_fiex.visit_records", key, ["batch", "is_changed"], records)

    def _gather(self, number: int, batch: Batch, found: Findings, is_new: bool, is_last: bool) -> None:
        """An event is news if it comes of a new page, and nothing later was known of its offer or watch.

        A collection's first run sends none of the events in its old pages.
        """
        span = min(batch.times), max(batch.times)
        for event in found.events:
            is_latest = self._as_of.get(event.offer_key, self._last_visit) <= span[1]
            is_news = is_new and is_latest and self._has_history and not event.muted
            event_id, muted = self._ids.assign(event.offer_key, event.event, event.new_price, span, is_news)
            self._rows["_fiex.events"].append(
                (event_id, self._collection, number, *event._replace(muted=muted))
            )
        for change in found.watch_events:
            is_latest = self._visited_at.get(change.watch, datetime.min) <= span[1]
            is_news = is_new and is_latest and (self._has_history or is_last)
            event_id, muted = self._ids.assign(change.watch, change.event, None, span, is_news)
            row = event_id, self._collection, number, *change._replace(muted=muted)
            self._rows["_fiex.watch_events"].append(row)
        self._rows["_fiex.visits"] += ((self._collection, number, *visit) for visit in found.visits)
        self._links += found.observations

    def _write(self) -> None:
        for table, gathered in self._rows.items():
            rows.insert(self._connection, table, gathered)
            gathered.clear()
        if self._links:
            captures = [row[0] for row in self._links]
            with rows.given(
                self._connection, ["capture", "reading", "position", "offer_key", "series"], self._links
            ):
                self._connection.execute(_LINK, [min(captures), max(captures)])
            self._links.clear()
