"""Read stored captures and visit records as the values that the fold takes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from fiex_pipeline.history.batches import Batch, Capture, batches_of, visits_of
from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading, VisitReading, identity_of
from fiex_pipeline.model.visit import Visit
from fiex_pipeline.sources.dates import latest_plausible_time
from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection

T = TypeVar("T")

_CAPTURES_A_CHUNK = 500
_RECORD = msgspec.json.Decoder(Visit, dec_hook=lambda _kind, name: Path(name))

_CAPTURES = """
    SELECT collection, captured_at, capture, snapshot, page, requested_url, outcome
    FROM _fiex.captures JOIN given USING (collection) JOIN _fiex.readings USING (capture, reading)
    WHERE (is_changed OR batch >= start) AND captured_at <= ?
"""
# A visit waits until its pages have been labelled, or they would pass for failures.
_RECORDS = """
    SELECT collection, record FROM _fiex.visit_records JOIN given USING (collection)
    WHERE (is_changed OR batch >= start) AND started_at <= ? AND (
        batch IS NOT NULL
        OR (collection, snapshot) NOT IN (SELECT collection, snapshot FROM _fiex.files WHERE capture IS NULL)
    )
"""
_READINGS = """
    SELECT capture, readings.reading, outcome, captured_at, next_url, price_settings
    FROM _fiex.readings AS readings JOIN _fiex.captures USING (capture) WHERE {} ORDER BY 1, 2
"""
_OBSERVATIONS = """
    SELECT
        capture, reading, title, url, product_id, gtin, variant, condition, variant_code,
        title, price, list_price, currency, currency_raw, in_stock, url, variant, is_sure IS NOT false,
        sponsored IS true, price_slot, section, position, own_key, coalesce(offer_key, '')
    FROM _fiex.observations WHERE {} ORDER BY capture, reading, position
"""


def stored_batches(connection: Connection, starts: Mapping[str, int]) -> dict[str, list[Batch]]:
    """Each collection's batches from a number on, with all that is yet to be folded and not misdated."""
    latest = latest_plausible_time().replace(tzinfo=None)
    captures, records = defaultdict(list), defaultdict(list)
    with rows.given(connection, ["collection", "start"], starts.items()):
        for row in rows.fetch(connection, _CAPTURES, latest):
            captures[row[0]].append(Capture._make((*row[1:-1], PageOutcome(row[-1]))))
        for collection, record in rows.fetch(connection, _RECORDS, latest):
            records[collection].append(_RECORD.decode(record))
    return {name: batches_of(captures[name], records[name]) for name in starts}


def visits_in(connection: Connection, batches: Sequence[Batch]) -> Iterator[list[VisitReading]]:
    """Each batch's visits. Observations are read a few thousand pages at a time."""
    for chunk in in_chunks(batches, lambda batch: len(batch.captures)):
        stored = readings_of(connection, [each.number for batch in chunk for each in batch.captures])
        pages = {number: _with_baseline(its) for number, its in stored.items()}
        yield from (visits_of(batch, pages) for batch in chunk)


def in_chunks(items: Iterable[T], captures_in: Callable[[T], int]) -> Iterator[list[T]]:
    """So many items at a time that their observations fit in memory."""
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        if (size := size + captures_in(item)) >= _CAPTURES_A_CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def readings_of(connection: Connection, captures: Collection[int]) -> dict[int, list[PageReading]]:
    """By capture, oldest first. They have no page key yet."""
    if not captures:
        return {}
    with rows.given(connection, ["capture"], [(number,) for number in captures]):
        found = rows.fetch(connection, _READINGS.format(among(captures)))
        observed = rows.fetch(connection, _OBSERVATIONS.format(among(captures)))
    observations = defaultdict(list)
    for row in observed:
        observations[row[:2]].append(Observation(identity_of(*row[2:9]), *row[9:]))
    readings = defaultdict(list)
    for capture, number, outcome, captured_at, next_url, settings in found:
        page = PageReading("", PageOutcome(outcome), captured_at, observations[capture, number], next_url)
        page.price_settings, page.capture, page.reading = settings, capture, number
        readings[capture].append(page)
    return readings


def among(captures: Collection[int]) -> str:
    """A condition for the captures in `given`. The range lets DuckDB skip most of a large table."""
    return f"capture BETWEEN {min(captures)} AND {max(captures)} AND capture IN (SELECT capture FROM given)"


def _with_baseline(readings: Sequence[PageReading]) -> PageReading:
    first, *later = [each for each in readings if each.outcome.has_offers] or readings[-1:]
    first.baseline = later[-1] if later else None
    return first
