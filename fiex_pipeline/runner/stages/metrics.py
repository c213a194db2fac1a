"""Keep `metrics`, their history and the `checks` on them up to date."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from fiex_pipeline.parallel import map_ordered
from fiex_pipeline.quality import drift
from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.runner import tasks
from fiex_pipeline.runner.build import Build
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages.labelled_records import LABELLED_RECORDS
from fiex_pipeline.store import measures, page_errors
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.measures import Measurement
from fiex_pipeline.store.results import PageKey, read_blobs, stored_results
from fiex_pipeline.store.rows import SnapshotKey


class _Metrics(Stage):
    def update(self, build: Build) -> int:
        """Returns how many snapshots were measured."""
        draft, plan = build.draft, build.plan
        before = measures.current(draft.reader)
        due = self.lagging(build) | {key for key, each in before.items() if _has_other_gold(build, each)}
        due = set(filter(plan.can_run, due - LABELLED_RECORDS.lagging(build)))
        snapshots = sorted(due & plan.snapshots.keys())
        if due:
            measures.retire(draft.writer, due)
        if snapshots:
            _store(build, _measure(build, snapshots))
        measures.set_checks(draft, _checks(build))
        if build.survey:
            measures.set_skipped(draft, plan.in_scope, build.survey.scan.skipped)
        if build.gold:
            _warn_if_unscored(build)
        return len(snapshots)

    def version(self, build: Build) -> str:
        return fingerprint(sorted(each[3:5] for each in measures.current(build.draft.reader).values()))

    def lagging(self, build: Build) -> set[SnapshotKey]:
        stored = {key: each.fingerprint for key, each in measures.current(build.draft.reader).items()}
        return {snapshot for snapshot, _ in stored.items() ^ _wanted(build).items()}

    def expire(self, build: Build, pages: Collection[PageKey]) -> None:
        measures.expire(build.draft.writer, {page[:2] for page in pages})


METRICS = _Metrics(
    name="metrics", description="Each snapshot's quality, and the checks on it.", inputs=(LABELLED_RECORDS,)
)


def _gold_of(build: Build, collection: str) -> str:
    return build.gold.fingerprint if build.gold and collection in build.plan.in_scope else ""


def _has_other_gold(build: Build, taken: Measurement) -> bool:
    return taken.collection in build.plan.in_scope and taken.gold != _gold_of(build, taken.collection)


def _warn_if_unscored(build: Build) -> None:
    if not measures.scored_collections(build.draft.reader) & build.plan.in_scope:
        build.listener.warn(f"{build.request.gold} names none of these pages, so nothing was scored")


def _error_metrics(build: Build) -> dict[SnapshotKey, Counter[str]]:
    counts: dict[SnapshotKey, Counter[str]] = defaultdict(Counter)
    for row in page_errors.stored(build.draft.reader):
        counts[row.collection, row.snapshot].update(
            bad_pages=1, unfetched_pages=row.cause.startswith("not fetched")
        )
    return counts


def _wanted(build: Build) -> dict[SnapshotKey, str]:
    errors, labelled = _error_metrics(build), LABELLED_RECORDS.wanted(build.plan)
    return {
        key: fingerprint([labelled[page] for page in pages], errors[key]["bad_pages"])
        for key, pages in build.plan.snapshots.items()
    }


def _measure(build: Build, snapshots: list[SnapshotKey]) -> dict[SnapshotKey, list[Metric]]:
    draft, plan = build.draft, build.plan
    results = stored_results(draft.reader, LABELLED_RECORDS.name)
    readable = {key: [page for page in plan.snapshots[key] if results[page].blob] for key in snapshots}
    blobs = read_blobs(draft, (results[page] for pages in readable.values() for page in pages))
    jobs = (
        (
            plan.task(plan.parts[key][0], pages, islice(blobs, len(pages)), True),
            build.gold if key[0] in plan.in_scope else None,
        )
        for key, pages in readable.items()
    )
    executor = build.executor_for(build.redone.get(LABELLED_RECORDS.name, 0))
    errors, kept = _error_metrics(build), measures.kept_offers(draft.reader, snapshots)
    measured = {}
    with build.listener.progress("Measuring", len(snapshots)) as advance:
        for key, metrics in zip(snapshots, map_ordered(executor, tasks.measure_snapshot, jobs), strict=True):
            counts = {"bad_pages": 0, **+errors[key]}
            measured[key] = [*metrics, *kept[key], *(Metric(name, "", n) for name, n in counts.items())]
            advance(1)
    return measured


def _store(build: Build, measured: dict[SnapshotKey, list[Metric]]) -> None:
    plan, connection = build.plan, build.draft.writer
    wanted, results = _wanted(build), stored_results(connection, LABELLED_RECORDS.name)
    run = measures.next_run(connection)
    taken = []
    for key, metrics in measured.items():
        pages = plan.snapshots[key]
        # Deleting a bad page makes no new snapshot, against which a fall in offers would pass.
        digest = fingerprint(sorted(plan.wanted["raw_pages"][page] for page in pages if results[page].blob))
        measurement = Measurement(run, *key, wanted[key], _gold_of(build, key[0]), digest)
        taken.append((measurement, max(plan.files[page].captured_at for page in pages), metrics))
    measures.add(connection, taken)


def _checks(build: Build) -> Iterator[tuple[str, str, str, bool, str]]:
    latest, earlier = measures.latest(build.draft.reader), measures.earlier(build.draft.reader)
    sites_with_offers = {
        _site(collection)
        for (collection, _), metrics in latest.items()
        if any(each.name == "offers" and each.value for each in metrics)
    }
    for (collection, snapshot), metrics in latest.items():
        last_good = drift.last_good(earlier.get(collection, ()))
        site_has_offers = _site(collection) in sites_with_offers
        for check in drift.check(metrics, last_good, site_has_offers, build.plan.pack_problems):
            yield collection, snapshot, *check


def _site(collection: str) -> str:
    return collection.partition("/")[0]
