"""Keep `metrics`, their history and the `checks` on them up to date."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from fiex_pipeline.build import tasks
from fiex_pipeline.build.build import Build
from fiex_pipeline.build.plan import Plan
from fiex_pipeline.build.stage import Stage
from fiex_pipeline.build.stages.labelled_records import LABELLED_RECORDS
from fiex_pipeline.model.run import Listener
from fiex_pipeline.parallel import Executor, map_ordered
from fiex_pipeline.quality import drift
from fiex_pipeline.quality.gold import Gold
from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.store import rows
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.results import PageKey, read_blobs, stored_results
from fiex_pipeline.store.rows import SNAPSHOT, Connection, Row, SnapshotKey


class _Measurement(NamedTuple):
    """A row of _fiex.measurements."""

    run: int
    collection: str
    snapshot: str
    fingerprint: str
    gold: str
    digest: str
    is_current: bool


class _Metrics(Stage):
    def update(self, build: Build) -> int:
        return update_metrics(build)

    def version(self, build: Build) -> str:
        query = "SELECT fingerprint, gold FROM _fiex.measurements WHERE is_current ORDER BY ALL"
        return fingerprint(rows.fetch(build.draft.reader, query))

    def lagging(self, build: Build) -> set[SnapshotKey]:
        return lagging_metrics(build.draft.reader, build.plan)

    def expire(self, build: Build, pages: Collection[PageKey]) -> None:
        with rows.given(build.draft.writer, SNAPSHOT, {page[:2] for page in pages}):
            build.draft.writer.execute(
                "UPDATE _fiex.measurements SET fingerprint = '' WHERE (collection, snapshot) IN (FROM given)"
            )


METRICS = _Metrics(
    name="metrics", description="Each snapshot's quality, and the checks on it.", inputs=(LABELLED_RECORDS,)
)


def lagging_metrics(connection: Connection, plan: Plan) -> set[SnapshotKey]:
    stored = {m[1:3]: m.fingerprint for m in _measurements(connection) if m.is_current}
    return {snapshot for snapshot, _ in stored.items() ^ _wanted(connection, plan).items()}


def update_metrics(build: Build) -> int:
    """Returns how many snapshots were measured."""
    draft, plan, gold, listener = build.draft, build.plan, build.gold, build.listener
    executor = build.executor_for(build.redone.get(LABELLED_RECORDS.name, 0))
    gold_print = gold.fingerprint if gold else ""
    before = _measurements(draft.reader)
    due = lagging_metrics(draft.reader, plan)
    due |= {m[1:3] for m in before if m.is_current and m.collection in plan.in_scope and m.gold != gold_print}
    due = set(filter(plan.can_run, due - LABELLED_RECORDS.lagging(build)))
    snapshots = sorted(due & plan.snapshots.keys())
    if due:
        run = 1 + max((m.run for m in before), default=0)
        _retire(draft.writer, due)
        _store(
            draft.writer, plan, run, gold_print, _measure(draft, plan, snapshots, gold, executor, listener)
        )
        rows.synchronise(draft, "checks", list(_checks(draft.reader)))
    if build.survey:
        _count_skipped(draft, plan, build.survey.scan.skipped)
    if gold and not any(name in plan.in_scope for (name,) in rows.fetch(draft.reader, _SCORED)):
        listener.warn(f"{plan.request.gold} names none of these pages, so nothing was scored")
    return len(snapshots)


_SCORED = "SELECT DISTINCT collection FROM metrics WHERE name = 'gold_records'"


def _measurements(connection: Connection) -> list[_Measurement]:
    return [_Measurement(*row) for row in rows.fetch(connection, "FROM _fiex.measurements")]


def _bad_pages(connection: Connection) -> Counter[SnapshotKey]:
    return Counter(rows.fetch(connection, "SELECT collection, snapshot FROM page_errors"))


def _wanted(connection: Connection, plan: Plan) -> dict[SnapshotKey, str]:
    bad, labelled = _bad_pages(connection), LABELLED_RECORDS.wanted(plan)
    return {
        key: fingerprint([labelled[page] for page in pages], bad[key])
        for key, pages in plan.snapshots.items()
    }


def _retire(connection: Connection, snapshots: set[SnapshotKey]) -> None:
    rows.delete(connection, ["metrics"], SNAPSHOT, snapshots)
    with rows.given(connection, SNAPSHOT, snapshots):
        connection.execute(
            "UPDATE _fiex.measurements SET is_current = false WHERE (collection, snapshot) IN (FROM given)"
        )


def _measure(
    draft: Draft,
    plan: Plan,
    snapshots: list[SnapshotKey],
    gold: Gold | None,
    executor: Executor,
    listener: Listener,
) -> dict[SnapshotKey, list[Metric]]:
    results = stored_results(draft.reader, "labelled_records")
    readable = {key: [page for page in plan.snapshots[key] if results[page].blob] for key in snapshots}
    blobs = read_blobs(draft, (results[page] for pages in readable.values() for page in pages))
    jobs = (
        (
            plan.task(plan.parts[key][0], pages, islice(blobs, len(pages)), True),
            gold if key[0] in plan.in_scope else None,
        )
        for key, pages in readable.items()
    )
    bad = _bad_pages(draft.reader)
    measured = {}
    with listener.progress("Measuring", len(snapshots)) as advance:
        for key, metrics in zip(snapshots, map_ordered(executor, tasks.measure_snapshot, jobs), strict=True):
            measured[key] = [*metrics, Metric("bad_pages", "", bad[key])]
            advance(1)
    return measured


def _store(
    connection: Connection, plan: Plan, run: int, gold: str, measured: dict[SnapshotKey, list[Metric]]
) -> None:
    wanted, results = _wanted(connection, plan), stored_results(connection, "labelled_records")
    current: list[Row] = []
    past: list[Row] = []
    measurements: list[Row] = []
    for key, metrics in measured.items():
        pages = plan.snapshots[key]
        captured_at = max(plan.files[page].captured_at for page in pages)
        # Deleting a bad page makes no new snapshot, against which a fall in offers would pass.
        digest = fingerprint(sorted(plan.wanted["raw_pages"][page] for page in pages if results[page].blob))
        measurements.append((run, *key, wanted[key], gold if key[0] in plan.in_scope else "", digest, True))
        current += [(*key, name, subject, float(value)) for name, subject, value in metrics]
        past += [(run, *key, captured_at, name, subject, float(value)) for name, subject, value in metrics]
    rows.insert(connection, "metrics", current)
    rows.insert(connection, "metrics_history", past)
    rows.insert(connection, "_fiex.measurements", measurements)


def _count_skipped(draft: Draft, plan: Plan, skipped: Mapping[str, Mapping[str, int]]) -> None:
    """A scan counts by collection, so the counts stand with the latest snapshot."""
    latest: dict[str, str] = dict(
        rows.fetch(draft.reader, "SELECT collection, max(snapshot) FROM metrics GROUP BY 1")
    )
    stored = rows.fetch(draft.reader, "FROM metrics WHERE name = 'skipped'")
    old = {row for row in stored if row[0] in plan.in_scope}
    new = {
        (collection, latest[collection], "skipped", reason, float(count))
        for collection in plan.in_scope & latest.keys()
        for reason, count in skipped.get(collection, {}).items()
    }
    if old != new:
        rows.delete(draft.writer, ["metrics"], [*SNAPSHOT, "name", "subject"], [row[:4] for row in old])
        rows.insert(draft.writer, "metrics", sorted(new))


def _checks(connection: Connection) -> Iterator[Row]:
    by_collection = defaultdict(list)
    for measurement in _measurements(connection):
        by_collection[measurement.collection].append(measurement)
    totals = defaultdict(list)
    query = "SELECT run, collection, snapshot, name, subject, value FROM metrics_history WHERE subject = ''"
    for row in rows.fetch(connection, query):
        totals[row[:3]].append(Metric(*row[3:]))
    for _, measurements in sorted(by_collection.items()):
        if latest := max((m for m in measurements if m.is_current), key=lambda m: m.snapshot, default=None):
            baseline = _baseline(latest, measurements)
            for check in drift.check(totals[latest[:3]], totals[baseline[:3]] if baseline else None):
                yield (latest.collection, latest.snapshot, *check)


def _baseline(latest: _Measurement, others: Iterable[_Measurement]) -> _Measurement | None:
    """The snapshot before or, where pages are saved over the old ones, what they held before."""
    earlier = [m for m in others if m.snapshot < latest.snapshot]
    overwritten = [m for m in others if m.snapshot == latest.snapshot and m.digest != latest.digest]
    return max(earlier or overwritten, key=lambda m: (m.snapshot, m.run), default=None)
