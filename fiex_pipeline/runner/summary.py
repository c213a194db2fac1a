"""What a run tells of its results."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from fiex_pipeline.model.run import CollectionSummary, FailedCheck, PageNote, RunSummary
from fiex_pipeline.quality.metrics import Metric
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.survey import lies_under, roots_of
from fiex_pipeline.store import measures, page_errors, snapshots
from fiex_pipeline.store.page_errors import ErrorRow
from fiex_pipeline.store.readers import read_empty_pages

_ANOTHER_DAY = timedelta(hours=12)


def summarise(context: RunContext) -> RunSummary:
    """Of collections that were not chosen too, or a run of one would turn another's failed check green."""
    connection, shown = context.draft.reader, context.plan.under_path
    skipped = context.survey.scan.skipped if context.survey else {}
    latest = measures.latest(connection)
    collections = [
        _of_collection(name, metrics, name in context.relabelled)
        for (name, _), metrics in latest.items()
        if name in shown
    ]
    # A snapshot holds only the pages that changed, so its own measures would describe a part of the store.
    if partial := {name for (name, _), its in latest.items() if name in shown and _total(its, "kept_offers")}:
        current = measures.current_offers(connection)
        collections = [
            CollectionSummary(each.name, *current[each.name], each.record_f1, each.updated)
            if each.name in partial & current.keys()
            else each
            for each in collections
        ]
    good = {
        name: snapshot for (name, snapshot), its in latest.items() if _total(its, "offers", "kept_offers")
    }
    return RunSummary(
        context.draft.path,
        collections,
        [PageNote(row.path, row.page, row.cause) for row in _present_errors(context, good)],
        [PageNote(*row[1:]) for row in read_empty_pages(connection) if row[0] in shown],
        [
            FailedCheck(collection, name, message)
            for collection, _, name, passed, message in measures.checks(connection)
            if collection in shown and not passed
        ],
        dict(sum(map(Counter, skipped.values()), Counter[str]())),
        tuple(fault.text for fault in context.faults.faults),
    )


def _of_collection(name: str, metrics: Sequence[Metric], is_updated: bool) -> CollectionSummary:
    totals = {each.name: each.value for each in metrics if not each.subject}
    packs = sorted((-each.value, each.subject) for each in metrics if each.name == "pack_offers")
    return CollectionSummary(
        name,
        _total(metrics, "pages"),
        _total(metrics, "offers", "kept_offers"),
        totals.get("price_share", 0),
        [pack for _, pack in packs],
        totals.get("record_f1"),
        is_updated,
    )


def _total(metrics: Sequence[Metric], *names: str) -> int:
    return int(sum(each.value for each in metrics if each.name in names))


def _present_errors(context: RunContext, good: dict[str, str]) -> list[ErrorRow]:
    """Without those that a good day has followed. `good` names the latest snapshots that have offers."""
    roots = roots_of(context.request.paths)
    errors = [row for row in page_errors.stored(context.draft.reader) if lies_under(row.path, roots)]
    if not errors:
        return []
    stored = snapshots.stored_snapshots(context.draft.reader)
    saved_at: dict[str, int] = {}  # the latest snapshot's newest file, in nanoseconds
    for (name, snapshot, _), file in context.plan.files.items():
        if good.get(name) == snapshot:
            with suppress(OSError):
                saved_at[name] = max(Path(file.path).stat().st_mtime_ns, saved_at.get(name, 0))
    bad_files = set(page_errors.of_bad_files(context.draft.reader))

    def is_old(row: ErrorRow) -> bool:
        if row.collection not in good or Path(row.path).is_dir():
            return False
        latest = good[row.collection]
        if row.snapshot != latest and (row.collection, row.snapshot) in stored and row not in bad_files:
            return True
        if row.snapshot:
            return row.snapshot < (latest or f"{stored[row.collection, latest].captured_at:%Y-%m-%d}")
        with suppress(OSError):
            age = saved_at.get(row.collection, 0) - Path(row.path).stat().st_mtime_ns
            return timedelta(microseconds=age / 1000) > (_ANOTHER_DAY if not latest else timedelta())
        return False

    old = set(filter(is_old, errors))
    if met := old - context.errors_before:
        context.listener.warn(
            f"{counted(len(met), 'page')} of earlier days could not be read (see page_errors)"
        )
    return [row for row in errors if row not in old]
