"""Add to the facts of history: the fetcher's records, and the captures and readings of labelled pages."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from fiex_pipeline.history import captures as deciding
from fiex_pipeline.history.captures import ReadingSummary, SavedPage
from fiex_pipeline.history.linking import carry_keys
from fiex_pipeline.history.readings import PageOutcome
from fiex_pipeline.model.offer import UNSURE_BELOW
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.source import Settings
from fiex_pipeline.model.visit import Visit
from fiex_pipeline.sources.urls import UNFINISHED
from fiex_pipeline.store import rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.history.loading import in_chunks, readings_of, stored_batches
from fiex_pipeline.store.results import PageKey
from fiex_pipeline.store.rows import PAGE, SNAPSHOT, Connection, SnapshotKey, Writable

_OUTCOMES = {
    Reason.NO_RESULTS: PageOutcome.EMPTY,
    Reason.NOT_FOUND: PageOutcome.NOT_FOUND,
    Reason.UNCHANGED: PageOutcome.UNCHANGED,
    Reason.NOT_A_SHOP: PageOutcome.OTHER,
    Reason.BLOCKED: PageOutcome.BLOCKED,
}
# Of a row of _fiex.page_facts. A page that has none could not be read.
_OUTCOME = f"""
    CASE
        WHEN is_withdrawn THEN if(offers > 0, '{PageOutcome.WITHDRAWN}', '{PageOutcome.NOT_FOUND}')
        WHEN offers > 0 THEN if(page_type = 'product', '{PageOutcome.PRODUCT}', '{PageOutcome.LISTING}')
        WHEN reason_code = '{Reason.NOT_A_SHOP}' AND NOT has_menus THEN '{PageOutcome.BARE}'
        {" ".join(f"WHEN reason_code = '{reason}' THEN '{outcome}'" for reason, outcome in _OUTCOMES.items())}
        ELSE '{PageOutcome.FAILED}'
    END
"""
_SAVED = "collection, snapshot, page, digest, captured_at, requested_url"
_PAGES = f"""
    SELECT 0, {_SAVED}, {_OUTCOME} FROM _fiex.files SEMI JOIN given USING (collection, snapshot)
    LEFT JOIN _fiex.page_facts USING (collection, snapshot, page)
    ORDER BY collection, snapshot, captured_at, length(page), page
"""
_LAST_CAPTURES = f"""
    SELECT capture, {_SAVED} FROM _fiex.captures SEMI JOIN given USING (collection, snapshot)
    QUALIFY row_number()
        OVER (PARTITION BY collection, snapshot, page ORDER BY (captured_at, capture) DESC) = 1
"""
_ALIKE_CAPTURES = f"""
    SELECT capture, {_SAVED} FROM _fiex.captures
    SEMI JOIN (FROM _fiex.files SEMI JOIN given USING (collection, snapshot))
        USING (collection, digest, captured_at)
    ORDER BY capture
"""
_WITH_BROKEN_FILES = """
    SELECT collection, snapshot FROM page_errors ANTI JOIN _fiex.files USING (collection, snapshot, page)
"""
_OBSERVED = """
    position, title, price, list_price, currency, currency_raw, in_stock, url, product_id, gtin, condition,
    variant, sponsored, price_slot, section, variant_code
"""
# The hash leaves out the confidence, which varies with the pages that are read alongside. That alone must not
# replace a reading whose events have been sent.
_NEW_READINGS = f"""
    SELECT
        capture, {_OUTCOME}, if(ends_with(page_url, '{UNFINISHED}'), page_url, next_url), coalesce(offers, 0),
        coalesce(rows_hash, 0)::VARCHAR
    FROM given
    LEFT JOIN {{facts}} USING (collection, snapshot, page)
    LEFT JOIN (
        SELECT collection, snapshot, page, bit_xor(hash({_OBSERVED})) AS rows_hash
        FROM {{records}} SEMI JOIN given USING (collection, snapshot, page) GROUP BY ALL
    ) USING (collection, snapshot, page)
"""
_OLD_READINGS = """
    SELECT readings.* REPLACE (rows_hash::VARCHAR AS rows_hash), readings.reading = captures.reading
    FROM _fiex.readings AS readings JOIN _fiex.captures AS captures USING (capture) WHERE {} ORDER BY 1, 2
"""
_OBSERVE = f"""
    INSERT INTO _fiex.observations BY NAME
    SELECT capture, reading, offer_key AS own_key, confidence >= {UNSURE_BELOW} AS is_sure, {_OBSERVED}
    FROM given JOIN {{records}} USING (collection, snapshot, page) ORDER BY capture, position
"""
_READING = ["capture", "reading"]


class ReadingMethod(NamedTuple):
    """How a page was read."""

    version: str
    price_settings: str


def price_settings_of(settings: Settings) -> str:
    return fingerprint(settings.select, settings.price, settings.currency, settings.variants)[:12]


def store_visit_records(draft: Writable, visits: Iterable[Visit]) -> None:
    """One that was scanned before its fetch had ended is replaced."""
    query = "SELECT collection, watch, started_at, stamp, batch FROM _fiex.visit_records"
    stored = {row[:3]: row[3:] for row in rows.fetch(draft.reader, query)}
    changed = {}
    for visit in visits:
        started_at, archive = (
            visit.started_at.replace(tzinfo=None),
            Path(visit.path.name if visit.path else ""),
        )
        key = visit.collection, visit.watch, started_at
        stamp = f"{archive}:{visit.snapshot}:{visit.ending}:{len(visit.requests)}"
        old_stamp, batch = stored.get(key, (None, None))
        if stamp != old_stamp:
            record = msgspec.json.encode(replace(visit, started_at=started_at, path=archive), enc_hook=str)
            changed[key] = (visit.collection, visit.snapshot, *key[1:], stamp, record.decode(), batch, True)
    if changed:
        rows.delete(draft.writer, ["_fiex.visit_records"], ["collection", "watch", "started_at"], changed)
        rows.insert(draft.writer, "_fiex.visit_records", changed.values())


def collections_with_new_visits(connection: Connection) -> set[str]:
    query = "SELECT DISTINCT collection FROM _fiex.visit_records WHERE is_changed"
    return {name for (name,) in rows.fetch(connection, query)}


def record_pages(
    connection: Connection, snapshots: Collection[SnapshotKey], extractors: Mapping[PageKey, ReadingMethod]
) -> list[PageKey]:
    """Take in these snapshots of labelled_records. Returns the pages whose new reading is clearly worse."""
    with rows.given(connection, SNAPSHOT, snapshots):
        found = rows.fetch(connection, _PAGES)
        last = list(map(SavedPage._make, rows.fetch(connection, _LAST_CAPTURES)))
        alike = list(map(SavedPage._make, rows.fetch(connection, _ALIKE_CAPTURES)))
    [(highest,)] = rows.fetch(connection, "SELECT coalesce(max(capture), 0) FROM _fiex.captures")
    numbers, places = count(highest + 1), {each.number: each.place for each in (*last, *alike)}
    pages = deciding.number_pages([SavedPage._make(row[:-1]) for row in found], last, alike, numbers)
    new = [each for each in pages if each.number > highest]
    renamed = [
        (each.number, *each.place[1:], True)
        for each in pages
        if places.get(each.number, each.place) != each.place
    ]
    broken = set(rows.fetch(connection, _WITH_BROKEN_FILES))
    deleted = list(
        deciding.deletions(pages, (each for each in new if each[1:3] not in broken), last, numbers)
    )
    added = [(*each[:-1], 0, each.requested_url, None, True) for each in (*new, *deleted)]
    rows.insert(connection, "_fiex.captures", added)
    rows.insert(
        connection,
        "_fiex.readings",
        [(each.number, 0, "", "", PageOutcome.DELETED, None, 0, 0) for each in deleted],
    )
    rows.update(connection, "_fiex.captures", ["capture"], ["snapshot", "page", "is_changed"], renamed)
    rows.update(connection, "_fiex.files", PAGE, ["capture"], [(*each.place, each.number) for each in pages])
    _note_snapshots(connection, snapshots, found)
    return add_readings(connection, [(each.number, each.place, extractors[each.place]) for each in pages])


def add_readings(
    connection: Connection,
    pages: Sequence[tuple[int, PageKey, ReadingMethod]],
    records: str = "labelled_records",
    facts: str = "_fiex.page_facts",
) -> list[PageKey]:
    """Read each capture from its page's rows in two tables. Returns those whose old reading stays shown."""
    if not pages:
        return []
    with rows.given(connection, ["capture", *PAGE], [(capture, *key) for capture, key, _ in pages]):
        query = _NEW_READINGS.format(records=records, facts=facts)
        found = {row[0]: (PageOutcome(row[1]), *row[2:]) for row in rows.fetch(connection, query)}
        old, shown = _stored_readings(connection, "capture IN (SELECT capture FROM given)")
    added, dropped, same, worse = {}, [], [], []
    for capture, key, extractor in pages:
        before = old[capture]
        new = ReadingSummary._make(
            (capture, before[-1].reading + 1 if before else 0, *extractor, *found[capture])
        )
        if before and before[-1][3:] == new[3:]:
            same.append((*before[-1][:2], extractor.version))
            continue
        added[new] = key
        if before and deciding.is_clearly_worse(new, shown[capture]):
            worse.append(key)
        else:
            shown[capture] = new
        # The first reading is the one to compare with the day before.
        kept = shown[capture], *(each for each in before[:1] if each.extractor_version != extractor.version)
        dropped += [each[:2] for each in before if each not in kept]
    rows.update(connection, "_fiex.readings", _READING, ["extractor_version"], same)
    rows.insert(connection, "_fiex.readings", added)
    if added:
        with rows.given(connection, [*_READING, *PAGE], [(*new[:2], *key) for new, key in added.items()]):
            connection.execute(_OBSERVE.format(records=records))
    read_again = [each.capture for each in added if each.reading]
    _carry_keys(connection, read_again)
    changed = [(*shown[capture][:2], True) for capture in read_again]
    rows.update(connection, "_fiex.captures", ["capture"], ["reading", "is_changed"], changed)
    rows.delete(connection, ["_fiex.readings", "_fiex.observations"], _READING, dropped)
    return worse


def drop_needless_readings(connection: Connection) -> None:
    """After some captures were read again, keep two readings only where the history needs both."""
    query = "SELECT DISTINCT collection FROM _fiex.captures WHERE is_changed AND batch IS NOT NULL"
    if not (names := [name for (name,) in rows.fetch(connection, query)]):
        return
    readings, _ = _stored_readings(connection, "list_contains(?, collection)", names)
    batches = stored_batches(connection, dict.fromkeys(names, 0)).values()
    needless = [reading for its in batches for reading in deciding.needless_readings(its, readings)]
    rows.delete(
        connection, ["_fiex.readings", "_fiex.observations"], _READING, [each[:2] for each in needless]
    )
    left = [
        (it.capture, next(each for each in reversed(readings[it.capture]) if each != it)) for it in needless
    ]
    changed = [(capture, reading.reading, True) for capture, reading in left]
    rows.update(connection, "_fiex.captures", ["capture"], ["reading", "is_changed"], changed)


def _stored_readings(
    connection: Connection, condition: str, *parameters: object
) -> tuple[dict[int, list[ReadingSummary]], dict[int, ReadingSummary]]:
    """By capture: all its readings, oldest first, and the one that is shown."""
    readings, shown = defaultdict(list), {}
    for row in rows.fetch(connection, _OLD_READINGS.format(condition), *parameters):
        reading = ReadingSummary._make((*row[:4], PageOutcome(row[4]), *row[5:-1]))
        readings[reading.capture].append(reading)
        if row[-1]:
            shown[reading.capture] = reading
    return readings, shown


def _carry_keys(connection: Connection, captures: Sequence[int]) -> None:
    """Give the newest reading of each capture the keys of the earlier ones."""
    for chunk in in_chunks(captures, lambda _capture: 1):
        keys = []
        for *earlier, new in readings_of(connection, chunk).values():
            old = next((each.observations for each in reversed(earlier) if each.observations), [])
            pairs = zip(new.observations, carry_keys(old, new), strict=True)
            keys += [(new.capture, new.reading, seen.position, key) for seen, key in pairs if key]
        rows.update(connection, "_fiex.observations", [*_READING, "position"], ["offer_key"], keys)


def _note_snapshots(
    connection: Connection, snapshots: Collection[SnapshotKey], pages: list[rows.Row]
) -> None:
    """A stray undated file beside dated folders gets no time, so that it is not taken for the latest."""
    query = "SELECT collection, snapshot FROM _fiex.snapshots WHERE is_format_1"
    format_1 = set(rows.fetch(connection, query))
    noted = []
    for key, its in groupby(pages, lambda row: row[1:3]):
        times = [row[5] for row in its if key[1] or not PageOutcome(row[-1]).is_unexplained]
        noted.append((*key, max(times, default=datetime.min), False, key in format_1))
    rows.delete(connection, ["_fiex.snapshots"], SNAPSHOT, snapshots)
    rows.insert(connection, "_fiex.snapshots", noted)
