"""The metrics of each snapshot, their history, and the checks on them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.store import rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import SNAPSHOT, Connection, SnapshotKey

_EARLIER_SNAPSHOTS = 40  # among which the last good one is sought

# Of pages that are saved over the old ones, each content that they had. Of the others, the last measures.
_EARLIER = f"""
    WITH taken AS (
        SELECT run, collection, snapshot, captured_at, digest
        FROM _fiex.measurements JOIN metrics_history USING (run, collection, snapshot)
        WHERE name = 'offers'
    ), now AS (
        SELECT DISTINCT ON (collection) * FROM taken SEMI JOIN _fiex.latest USING (collection, snapshot)
        ORDER BY collection, run DESC
    ), before AS (
        SELECT taken.*, taken.snapshot = now.snapshot AND taken.snapshot <> '' AS is_unfinished
        FROM taken JOIN now USING (collection)
        WHERE if(taken.snapshot = now.snapshot, taken.digest <> now.digest,
            taken.captured_at <= now.captured_at)
        QUALIFY row_number() OVER (
            PARTITION BY collection, taken.snapshot,
                if(taken.snapshot IN ('', now.snapshot), taken.digest, '')
            ORDER BY taken.run DESC
        ) = 1
    ), chosen AS (
        FROM before SEMI JOIN (FROM metrics_history WHERE name IN ('offers', 'kept_offers') AND value > 0)
            USING (run, collection, snapshot)
        QUALIFY (NOT is_unfinished OR bool_and(is_unfinished) OVER (PARTITION BY collection))
            AND row_number() OVER (PARTITION BY collection ORDER BY captured_at DESC, run DESC)
                <= {_EARLIER_SNAPSHOTS}
    )
    SELECT collection, run, snapshot, name, subject, value
    FROM chosen JOIN metrics_history USING (run, collection, snapshot)
    WHERE subject = '' OR name = 'kept_offers'
    ORDER BY chosen.captured_at, run, snapshot
"""
# The offers that the latest snapshot shows from earlier ones.
_KEPT_OFFERS = """
    SELECT latest.collection, latest.snapshot, if(is_unread, 'unread', 'unchanged'), count(*)
    FROM _fiex.latest AS latest SEMI JOIN given USING (collection, snapshot)
    JOIN _fiex.last_good_pages USING (collection) JOIN _fiex.last_good_records USING (capture)
    WHERE is_shown AND capture NOT IN (
        SELECT capture FROM _fiex.files SEMI JOIN _fiex.latest USING (collection, snapshot)
        WHERE capture NOT NULL
    )
    GROUP BY ALL ORDER BY ALL
"""


class Measurement(NamedTuple):
    """A row of _fiex.measurements."""

    run: int
    collection: str
    snapshot: str
    fingerprint: str
    gold: str
    digest: str
    is_current: bool = True


def current(connection: Connection) -> dict[SnapshotKey, Measurement]:
    """Of the snapshots that are not archived."""
    query = "FROM _fiex.measurements ANTI JOIN _fiex.archived USING (collection, snapshot) WHERE is_current"
    return {(row[1], row[2]): Measurement(*row) for row in rows.fetch(connection, query)}


def scored_collections(connection: Connection) -> set[str]:
    """Those that a gold file has named."""
    return {row[0] for row in rows.fetch(connection, "FROM metrics WHERE name = 'gold_records'")}


def next_run(connection: Connection) -> int:
    return int(rows.fetch(connection, "SELECT coalesce(max(run), 0) + 1 FROM _fiex.measurements")[0][0])


def expire(connection: Connection, snapshots: Collection[SnapshotKey]) -> None:
    rows.update(
        connection, "_fiex.measurements", SNAPSHOT, ["fingerprint"], [(*key, "") for key in snapshots]
    )


def retire(connection: Connection, snapshots: Collection[SnapshotKey]) -> None:
    """Leave their measures in `metrics_history` alone."""
    rows.delete(connection, ["metrics"], SNAPSHOT, snapshots)
    rows.update(
        connection, "_fiex.measurements", SNAPSHOT, ["is_current"], [(*key, False) for key in snapshots]
    )


def add(connection: Connection, measured: Collection[tuple[Measurement, datetime, list[Metric]]]) -> None:
    past = [
        (*taken[:3], captured_at, name, subject, float(value))
        for taken, captured_at, metrics in measured
        for name, subject, value in metrics
    ]
    rows.insert(connection, "metrics", [(*row[1:3], *row[4:]) for row in past])
    rows.insert(connection, "metrics_history", past)
    rows.insert(connection, "_fiex.measurements", [taken for taken, _, _ in measured])


def kept_offers(
    connection: Connection, snapshots: Collection[SnapshotKey]
) -> dict[SnapshotKey, list[Metric]]:
    kept = defaultdict(list)
    with rows.given(connection, SNAPSHOT, snapshots):
        for collection, snapshot, why, count in rows.fetch(connection, _KEPT_OFFERS):
            kept[collection, snapshot].append(Metric("kept_offers", why, count))
    return kept


def latest(connection: Connection) -> dict[SnapshotKey, list[Metric]]:
    """The metrics of each collection's latest snapshot."""
    found = defaultdict(list)
    query = "FROM metrics SEMI JOIN _fiex.latest USING (collection, snapshot) ORDER BY ALL"
    for collection, snapshot, *metric in rows.fetch(connection, query):
        found[collection, snapshot].append(Metric(*metric))
    return dict(found)


def current_offers(connection: Connection) -> dict[str, tuple[int, int, float, list[str]]]:
    """By collection: the pages with offers, the offers, their share with a price, and their packs."""
    query = """
        WITH offers AS (SELECT collection, snapshot, page, price, pack FROM _fiex.latest_records),
        packs AS (SELECT collection, pack, count(*) AS uses FROM offers GROUP BY ALL)
        SELECT
            collection, count(DISTINCT (snapshot, page)), count(*), count(price) / count(*),
            (SELECT list(pack ORDER BY uses DESC, pack) FROM packs WHERE packs.collection = offers.collection)
        FROM offers GROUP BY collection
    """
    return {row[0]: (row[1], row[2], row[3], row[4]) for row in rows.fetch(connection, query)}


def earlier(connection: Connection) -> dict[str, list[list[Metric]]]:
    """By collection, the totals of the snapshots with offers before its latest, oldest first."""
    taken = defaultdict(list)
    for row in rows.fetch(connection, _EARLIER):
        taken[row[:3]].append(Metric(*row[3:]))
    found = defaultdict(list)
    for (collection, _, _), metrics in taken.items():
        found[collection].append(metrics)
    return dict(found)


def set_skipped(draft: Draft, collections: Collection[str], skipped: Mapping[str, Mapping[str, int]]) -> None:
    """A scan counts by collection, so the counts stand with the latest snapshot."""
    stored = rows.fetch(draft.reader, "FROM metrics WHERE name = 'skipped'")
    old = {row for row in stored if row[0] in collections}
    new = {
        (collection, snapshot, "skipped", reason, float(count))
        for collection, snapshot in latest(draft.reader)
        if collection in collections
        for reason, count in skipped.get(collection, {}).items()
    }
    if old != new:
        rows.delete(draft.writer, ["metrics"], [*SNAPSHOT, "name", "subject"], [row[:4] for row in old])
        rows.insert(draft.writer, "metrics", sorted(new))


def set_checks(draft: Draft, checks: Iterable[tuple[str, str, str, bool, str]]) -> None:
    rows.synchronise(draft, "checks", list(checks))


def checks(connection: Connection) -> list[tuple[str, str, str, bool, str]]:
    return rows.fetch(connection, "FROM checks ORDER BY ALL")
