"""Bring the keys, changes and events of some collections up to date with their captures."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

from fiex_pipeline.store import codec, rows
from fiex_pipeline.store.history import bases
from fiex_pipeline.store.history.linking import evidence_of
from fiex_pipeline.store.history.naming import Namer
from fiex_pipeline.store.history.state import Findings, Observation, Reading, State
from fiex_pipeline.store.history.tracker import Tracker
from fiex_pipeline.store.history.visits import Capture, Visit, time_of, visits_of
from fiex_pipeline.store.results import PIECE_BYTES
from fiex_pipeline.store.rows import Connection

RULES = 4  # raise it with a change that makes saved states wrong, or that should correct past findings
FORMAT_1 = "format 1"  # the recipe of what that format holds

T = TypeVar("T")

KEYS = 0  # the keys are settled only after the last visit, so they are saved apart, as if before the first
_CAPTURES_A_QUERY = 2000
_CAPTURES_AN_UPDATE = 10_000  # DuckDB keeps a statement's changes in memory
_VISITS_BETWEEN_OLD_STATES = 32

_CAPTURES = """
    SELECT
        captured_at, capture, snapshot, slot,
        arg_max(outcome, readings.reading), arg_max(recipe, readings.reading),
        bit_xor(hash(capture, captured_at, slot, captures.reading, readings)), bool_or(is_news)
    FROM _fiex.captures
    JOIN (SELECT *, outcome IN ('listing', 'product', 'empty') AS is_news FROM _fiex.readings) AS readings
        USING (capture)
    WHERE collection = ? GROUP BY captured_at, capture, snapshot, slot
"""
_READINGS = """
    SELECT
        capture, readings.reading, slot, captured_at, recipe, scope, price_kind, outcome,
        next_url IS NOT NULL, readings.reading = captures.reading, next_url
    FROM _fiex.readings AS readings JOIN _fiex.captures AS captures USING (capture) WHERE {} ORDER BY 1, 2
"""
_OBSERVATIONS = """
    SELECT
        capture, reading, position, offer_key, lasting_key, title, price, currency, currency_raw, in_stock,
        url, product_id, gtin, condition
    FROM _fiex.observations WHERE {} ORDER BY 1, 2, 3
"""
_SCRATCH = """
    CREATE OR REPLACE TEMP TABLE found_links (
        capture BIGINT, reading INTEGER, position INTEGER, track BIGINT, ambiguous BOOLEAN
    );
    CREATE OR REPLACE TEMP TABLE found_keys (track BIGINT, offer_key VARCHAR);
    CREATE OR REPLACE TEMP TABLE found_changes AS
    SELECT 0::BIGINT AS track, * EXCLUDE (collection, offer_key) FROM _fiex.changes LIMIT 0;
    CREATE OR REPLACE TEMP TABLE found_events AS
    SELECT 0::BIGINT AS track, * EXCLUDE (collection, offer_key) FROM _fiex.events LIMIT 0
"""
_LINK = """
    UPDATE _fiex.observations AS seen SET lasting_key = found.offer_key, ambiguous = found.ambiguous
    FROM (FROM found_links JOIN found_keys USING (track) WHERE capture BETWEEN $1 AND $2) AS found
    WHERE seen.capture BETWEEN $1 AND $2
        AND seen.capture = found.capture AND seen.reading = found.reading AND seen.position = found.position
        AND (seen.lasting_key IS DISTINCT FROM found.offer_key OR seen.ambiguous <> found.ambiguous)
"""


def read_visits(connection: Connection, collection: str) -> list[Visit]:
    return visits_of(map(Capture._make, rows.fetch(connection, _CAPTURES, collection)))


def follow(connection: Connection, collection: str, visits: Sequence[Visit]) -> None:
    """Go on from the last saved state that the visits before it still lead to."""
    leads = fingerprints_before(visits)
    query = "SELECT visit, fingerprint FROM _fiex.states WHERE collection = ? AND piece = 0"
    saved = rows.fetch(connection, query, collection)
    start = max((visit for visit, lead in saved if leads[visit : visit + 1] == [lead]), default=0)
    known = _load(connection, collection, start, State) if start else State()
    tracker = Tracker(known, bases.alike(connection, collection))
    namer = Namer(tracker.state, _load(connection, collection, KEYS, dict[int, str]) if start else {})
    for table in ("_fiex.changes", "_fiex.events", "_fiex.visits"):
        connection.execute(f"DELETE FROM {table} WHERE collection = ? AND visit >= ?", [collection, start])
    connection.execute(_SCRATCH)
    kept = _states_to_keep(len(visits))
    states: dict[int, bytes] = {}
    for batch in _batches(visits[start:]):
        readings = read_captures(connection, [capture.number for visit in batch for capture in visit])
        found = Findings()
        for visit in batch:
            more = tracker.follow([readings.pop(capture.number) for capture in visit], time_of(visit))
            found = Findings(
                found.changes + more.changes, found.events + more.events, found.links + more.links
            )
            if tracker.state.visits in kept:
                states[tracker.state.visits] = codec.encode(tracker.state)
        namer.hear(found.links)
        _gather(connection, found)
    keys = namer.keys()
    _publish(connection, collection, keys, visits[start:], start)
    stale = [(collection, visit) for visit, _ in saved if not 0 < visit <= start or visit not in kept]
    rows.delete(connection, ["_fiex.states"], ["collection", "visit"], stale)
    for number, state in states.items():
        save_state(connection, (collection, number, leads[number]), state)
    if visits:
        save_state(connection, (collection, KEYS, ""), codec.encode(keys))


def fingerprints_before(visits: Sequence[Visit]) -> list[str]:
    """For each visit, and for the next to come, a hash of all that precedes it."""
    digests = ([capture.digest for capture in visit] for visit in visits)
    return list(accumulate(digests, codec.fingerprint, initial=codec.fingerprint(RULES)))


def _states_to_keep(visits: int) -> set[int]:
    """A run mostly adds a visit or redoes the last. A page that comes weeks late needs an older state."""
    round_number = visits // _VISITS_BETWEEN_OLD_STATES * _VISITS_BETWEEN_OLD_STATES
    return {visits - 2, visits - 1, round_number, round_number - _VISITS_BETWEEN_OLD_STATES}


def _batches(visits: Sequence[Visit]) -> Iterator[list[Visit]]:
    batch: list[Visit] = []
    for visit in visits:
        if batch and sum(map(len, batch)) + len(visit) > _CAPTURES_A_QUERY:
            yield batch
            batch = []
        batch.append(visit)
    if batch:
        yield batch


def read_captures(connection: Connection, captures: Collection[int]) -> dict[int, list[Reading]]:
    # The range lets DuckDB skip most of a large table.
    chosen = f"capture BETWEEN {min(captures)} AND {max(captures)} AND capture IN (FROM given)"
    with rows.given(connection, ["capture"], [(number,) for number in captures]):
        readings = {
            (row[0], row[1]): Reading._make((*row[2:-1], [], row[-1]))
            for row in rows.fetch(connection, _READINGS.format(chosen))
        }
        observations = rows.fetch(connection, _OBSERVATIONS.format(chosen))
    for (
        capture,
        number,
        position,
        own_key,
        key,
        title,
        *shown,
        url,
        product_id,
        gtin,
        condition,
    ) in observations:
        reading = readings[capture, number]
        evidence = evidence_of(product_id, gtin, url, title, condition)
        key = key or (own_key if reading.recipe == FORMAT_1 else None)
        place = (evidence, reading.slot, capture, number, position)
        reading.observations.append(Observation._make((*place, own_key, key, title, *shown, url)))
    by_capture = defaultdict(list)
    for (capture, _), reading in readings.items():
        by_capture[capture].append(reading)
    return by_capture


def _gather(connection: Connection, found: Findings) -> None:
    links = [(seen.capture, seen.reading, seen.position, *link) for seen, *link in found.links]
    rows.insert(connection, "found_links", list({link[:3]: link for link in links}.values()))
    rows.insert(connection, "found_changes", found.changes)
    rows.insert(connection, "found_events", found.events)


def _publish(
    connection: Connection, collection: str, keys: dict[int, str], visits: Sequence[Visit], start: int
) -> None:
    rows.insert(connection, "found_keys", list(keys.items()))
    for table in ("changes", "events"):
        connection.execute(
            f"INSERT INTO _fiex.{table} BY NAME SELECT ? AS collection, * EXCLUDE track "
            f"FROM found_{table} JOIN found_keys USING (track) ORDER BY visit, track",
            [collection],
        )
    members = [
        (number, collection, capture.snapshot, capture.number, capture.outcome)
        for number, visit in enumerate(visits, start)
        for capture in visit
    ]
    rows.insert(connection, "_fiex.visits", members)
    captures = sorted(member[3] for member in members)
    for at in range(0, len(captures), _CAPTURES_AN_UPDATE):
        some = captures[at : at + _CAPTURES_AN_UPDATE]
        connection.execute(_LINK, [some[0], some[-1]])


def _load(connection: Connection, collection: str, visit: int, kind: type[T]) -> T:
    query = "SELECT bytes FROM _fiex.states WHERE collection = ? AND visit = ? ORDER BY piece"
    pieces = rows.fetch(connection, query, collection, visit)
    return codec.decode(b"".join(piece for (piece,) in pieces), kind)


def save_state(connection: Connection, key: tuple[str, int, str], state: bytes) -> None:
    rows.insert(
        connection, "_fiex.states", [(*key, *piece) for piece in enumerate(codec.pieces(state, PIECE_BYTES))]
    )
