"""Read stored captures and visit records as the values that the fold takes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import msgspec

from fiex_pipeline.history.batches import Batch, Capture, batches_of, visits_of
from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading, VisitReading, identity_of
from fiex_pipeline.model.visit import Visit
from fiex_pipeline.sources.dates import latest_plausible_time
from fiex_pipeline.store import rows
from fiex_pipeline.store.rows import Connection

_CAPTURES_A_QUERY = 2000

_CAPTURES = """
    SELECT captured_at, capture, snapshot, page, requested_url, outcome
    FROM _fiex.captures JOIN _fiex.readings USING (capture, reading)
    WHERE collection = $1 AND (is_changed OR batch >= $2) AND captured_at <= $3
"""
# A visit waits until its pages have been labelled, or they would pass for failures.
_RECORDS = """
    SELECT record FROM _fiex.visit_records
    WHERE collection = $1 AND (is_changed OR batch >= $2) AND started_at <= $3 AND (
        batch IS NOT NULL
        OR snapshot NOT IN (SELECT snapshot FROM _fiex.files WHERE collection = $1 AND capture IS NULL)
    )
"""
_READINGS = """
    SELECT capture, readings.reading, outcome, captured_at, next_url, price_settings
    FROM _fiex.readings AS readings JOIN _fiex.captures USING (capture) WHERE {} ORDER BY 1, 2
"""
_OBSERVATIONS = """
    SELECT
        capture, reading, product_id, gtin, condition,
        title, price, list_price, currency, currency_raw, in_stock, url, variant, is_sure IS NOT false,
        sponsored IS true, price_slot, position, own_key, coalesce(offer_key, '')
    FROM _fiex.observations WHERE {} ORDER BY capture, reading, position
"""


def stored_batches(connection: Connection, collection: str, first: int = 0) -> list[Batch]:
    """The batches from this one on, and all that is yet to be folded. What lies in the future is left out."""
    parameters = collection, first, latest_plausible_time().replace(tzinfo=None)
    captures = [
        Capture._make((*row[:-1], PageOutcome(row[-1])))
        for row in rows.fetch(connection, _CAPTURES, *parameters)
    ]
    records = rows.fetch(connection, _RECORDS, *parameters)
    return batches_of(captures, (_RECORD_DECODER.decode(record) for (record,) in records))


def with_visits(
    connection: Connection, batches: Sequence[Batch]
) -> Iterator[tuple[Batch, list[VisitReading]]]:
    """Each batch with its visits. Observations are read a few thousand pages at a time."""
    at = 0
    while at < len(batches):
        chunk, size = [], 0
        while at < len(batches) and size < _CAPTURES_A_QUERY:
            chunk.append(batches[at])
            at, size = at + 1, size + len(batches[at].captures)
        stored = readings_of(connection, [each.number for batch in chunk for each in batch.captures])
        pages = {number: _with_baseline(its) for number, its in stored.items()}
        yield from ((batch, visits_of(batch, pages)) for batch in chunk)


def readings_of(connection: Connection, captures: Collection[int]) -> dict[int, list[PageReading]]:
    """By capture, oldest first. They have no page key yet."""
    if not captures:
        return {}
    with rows.given(connection, ["capture"], [(number,) for number in captures]):
        found = rows.fetch(connection, _READINGS.format(among(captures)))
        observed = rows.fetch(connection, _OBSERVATIONS.format(among(captures)))
    observations = defaultdict(list)
    for row in observed:
        identity = identity_of(row[5], row[11], row[2], row[3], row[12], row[4])
        observations[row[:2]].append(Observation(identity, *row[5:]))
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


_RECORD_DECODER = msgspec.json.Decoder(Visit, dec_hook=lambda _kind, name: Path(name))
