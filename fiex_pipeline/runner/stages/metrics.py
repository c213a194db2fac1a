"""Keep `metrics`, their history and the `checks` on them up to date."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from fiex_pipeline.parallel import map_ordered
from fiex_pipeline.quality import drift
from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.runner import tasks
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.runner.stages.labelled_records import LABELLED_RECORDS
from fiex_pipeline.store import measures, page_errors
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.measures import Measurement
from fiex_pipeline.store.results import PageKey, read_blobs, stored_results
from fiex_pipeline.store.rows import SnapshotKey


class _Metrics(Stage):
    def update(self, context: RunContext) -> int:
        """Returns how many snapshots were measured."""
        draft, plan = context.draft, context.plan
        before = measures.current(draft.reader)
        due = self.lagging(context) | {key for key, each in before.items() if _has_other_gold(context, each)}
        due = set(filter(plan.can_run, due - LABELLED_RECORDS.lagging(context)))
        snapshots = sorted(due & plan.snapshots.keys())
        if due:
            measures.retire(draft.writer, due)
        if snapshots:
            _store(context, _measure(context, snapshots))
        measures.set_checks(draft, _checks(context))
        if context.survey:
            measures.set_skipped(draft, plan.in_scope, context.survey.scan.skipped)
        if context.gold:
            _warn_if_unscored(context)
        return len(snapshots)

    def version(self, context: RunContext) -> str:
        return fingerprint(sorted(each[3:5] for each in measures.current(context.draft.reader).values()))

    def lagging(self, context: RunContext) -> set[SnapshotKey]:
        stored = {key: each.fingerprint for key, each in measures.current(context.draft.reader).items()}
        return {snapshot for snapshot, _ in stored.items() ^ _wanted(context).items()}

    def expire(self, context: RunContext, pages: Collection[PageKey]) -> None:
        measures.expire(context.draft.writer, {page[:2] for page in pages})


METRICS = _Metrics(
    name="metrics", description="Each snapshot's quality, and the checks on it.", inputs=(LABELLED_RECORDS,)
)


def _gold_of(context: RunContext, collection: str) -> str:
    return context.gold.fingerprint if context.gold and collection in context.plan.in_scope else ""


def _has_other_gold(context: RunContext, taken: Measurement) -> bool:
    return taken.collection in context.plan.in_scope and taken.gold != _gold_of(context, taken.collection)


def _warn_if_unscored(context: RunContext) -> None:
    if not measures.scored_collections(context.draft.reader) & context.plan.in_scope:
        context.listener.warn(f"{context.request.gold} names none of these pages, so nothing was scored")


def _error_metrics(context: RunContext) -> dict[SnapshotKey, Counter[str]]:
    counts: dict[SnapshotKey, Counter[str]] = defaultdict(Counter)
    for row in page_errors.stored(context.draft.reader):
        counts[row.collection, row.snapshot].update(
            bad_pages=1, unfetched_pages=row.cause.startswith("not fetched")
        )
    return counts


def _wanted(context: RunContext) -> dict[SnapshotKey, str]:
    errors, labelled = _error_metrics(context), LABELLED_RECORDS.wanted(context.plan)
    return {
        key: fingerprint([labelled[page] for page in pages], errors[key]["bad_pages"])
        for key, pages in context.plan.snapshots.items()
    }


def _measure(context: RunContext, snapshots: list[SnapshotKey]) -> dict[SnapshotKey, list[Metric]]:
    draft, plan = context.draft, context.plan
    results = stored_results(draft.reader, LABELLED_RECORDS.name)
    readable = {key: [page for page in plan.snapshots[key] if results[page].blob] for key in snapshots}
    blobs = read_blobs(draft, (results[page] for pages in readable.values() for page in pages))
    jobs = (
        (
            plan.task(plan.parts[key][0], pages, islice(blobs, len(pages)), True),
            context.gold if key[0] in plan.in_scope else None,
        )
        for key, pages in readable.items()
    )
    executor = context.executor_for(context.redone.get(LABELLED_RECORDS.name, 0))
    errors, kept = _error_metrics(context), measures.kept_offers(draft.reader, snapshots)
    measured = {}
    with context.listener.progress("Measuring", len(snapshots)) as advance:
        for key, metrics in zip(snapshots, map_ordered(executor, tasks.measure_snapshot, jobs), strict=True):
            counts = {"bad_pages": 0, **+errors[key]}
            measured[key] = [*metrics, *kept[key], *(Metric(name, "", n) for name, n in counts.items())]
            advance(1)
    return measured


def _store(context: RunContext, measured: dict[SnapshotKey, list[Metric]]) -> None:
    plan, connection = context.plan, context.draft.writer
    wanted, results = _wanted(context), stored_results(connection, LABELLED_RECORDS.name)
    run = measures.next_run(connection)
    taken = []
    for key, metrics in measured.items():
        pages = plan.snapshots[key]
        # Deleting a bad page makes no new snapshot, against which a fall in offers would pass.
        digest = fingerprint(sorted(plan.wanted["raw_pages"][page] for page in pages if results[page].blob))
        measurement = Measurement(run, *key, wanted[key], _gold_of(context, key[0]), digest)
        taken.append((measurement, max(plan.files[page].captured_at for page in pages), metrics))
    measures.add(connection, taken)


def _checks(context: RunContext) -> Iterator[tuple[str, str, str, bool, str]]:
    latest, earlier = measures.latest(context.draft.reader), measures.earlier(context.draft.reader)
    sites_with_offers = {
        _site(collection)
        for (collection, _), metrics in latest.items()
        if any(each.name == "offers" and each.value for each in metrics)
    }
    for (collection, snapshot), metrics in latest.items():
        last_good = drift.last_good(earlier.get(collection, ()))
        site_has_offers = _site(collection) in sites_with_offers
        for check in drift.check(metrics, last_good, site_has_offers, context.plan.pack_problems):
            yield collection, snapshot, *check


def _site(collection: str) -> str:
    return collection.partition("/")[0]
