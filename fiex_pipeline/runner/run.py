"""A run, from the saved pages to the published database. The assets only report what it did."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from fiex_pipeline.model.run import Listener, Request, RunSummary
from fiex_pipeline.parallel import open_executor
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.describe import TablePreview, describe
from fiex_pipeline.runner.retention import archive_old_snapshots
from fiex_pipeline.runner.stage import Byproduct
from fiex_pipeline.runner.stages import STAGES
from fiex_pipeline.runner.stages.fetched_pages import FETCHED_PAGES, fetch_due_watches
from fiex_pipeline.runner.stages.knowledge_bases import KNOWLEDGE_BASES
from fiex_pipeline.runner.stages.raw_pages import RAW_PAGES
from fiex_pipeline.runner.summary import summarise
from fiex_pipeline.store import collections, rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.rows import SnapshotKey
from fiex_plugins.errors import FiexError


@dataclass(frozen=True)
class RunOutcome:
    """What a run did. By now the database holds all of it."""

    summary: RunSummary
    redone: dict[str, int]  # by each stage that was selected
    tables: dict[str, TablePreview]  # of those stages, if asked for
    stale: dict[str, set[SnapshotKey]]  # by stage
    changed: bool  # whether the file was replaced
    failures: dict[str, list[str]]  # by stage, though the rest was published
    pack_problems: list[str]

    @property
    def failure(self) -> FiexError | None:
        causes = dict.fromkeys(cause for found in self.failures.values() for cause in found)
        return FiexError("\n".join(causes)) if causes else None


def run_stages(
    db: Path,
    request: Request,
    listener: Listener,
    selected: Collection[str] | None = None,
    describe_tables: bool = False,
) -> RunOutcome:
    """Update the selected stages in a draft, and publish it. If anything raises, nothing is published."""
    stages = [each for each in STAGES if (not each.on_request if selected is None else each.name in selected)]
    fetched = fetch_due_watches(db, request, listener) if FETCHED_PAGES in stages else None
    with (
        open_executor(request.workers, request.scheduler) as executor,
        Draft(db, listener.warn) as draft,
        draft.explained_errors(),
    ):
        context = RunContext(draft, request, executor, listener)
        if fetched:
            context.redone[FETCHED_PAGES.name], context.failures[FETCHED_PAGES.name] = fetched
        redone = {stage.name: context.update(stage) for stage in stages}
        _note_collections_left_out(context)
        _expire_doubtful(context)
        stale = _mark_stale(context)
        archive_old_snapshots(context, set[SnapshotKey]().union(*stale.values()))
        collections.store(draft, context.plan.options.values())
        summary = summarise(context)
        tables = describe(context, stages) if describe_tables else {}
        changed = draft.publish()
    for action in context.after_publishing:
        action()
    failures = {stage: causes for stage, causes in context.failures.items() if causes}
    return RunOutcome(summary, redone, tables, stale, changed, failures, context.plan.pack_problems)


def _note_collections_left_out(context: RunContext) -> None:
    """A bad fiex.yaml or pack leaves its collections as they were. If that is all of them, the run stops."""
    held_back = context.survey.held_back(context.request) if context.survey else []
    causes = {
        RAW_PAGES.name: {bad.collection: bad.cause for bad in held_back},
        KNOWLEDGE_BASES.name: context.plan.broken,
    }
    left_out = {name for found in causes.values() for name in found}
    for stage, found in causes.items():
        context.failures[stage] += found.values()
    if left_out and context.plan.in_scope <= left_out:
        raise FiexError("\n".join(dict.fromkeys(chain(*context.failures.values()))))
    if left_out:
        last = KNOWLEDGE_BASES if context.plan.broken else RAW_PAGES
        context.failures[last.name].append(
            f"Left as before: {', '.join(sorted(left_out))}. The rest is in {context.draft.path}"
        )


def _expire_doubtful(context: RunContext) -> None:
    """A fault may pass, so what was made in spite of one is published, but never taken as current."""
    for faulty, pages in context.doubtful.items():
        for stage in STAGES:
            if stage.follows(faulty):
                stage.expire(context, pages)


def _mark_stale(context: RunContext) -> dict[str, set[SnapshotKey]]:
    """A stage is out of date where it lags, and where any of its inputs is out of date."""
    stale: dict[str, set[SnapshotKey]] = {}
    lagging = cache(lambda stage: stage.lagging(context))
    for stage in STAGES:
        maker = stage.made_by if isinstance(stage, Byproduct) else stage
        behind = lagging(maker).union(*(stale[each.name] for each in stage.inputs))
        stale[stage.name] = set() if stage.on_request else behind  # no plain run could clear that mark
    listed = [(*snapshot, name) for name, snapshots in stale.items() for snapshot in sorted(snapshots)]
    rows.synchronise(context.draft, "stale_stages", listed)
    return {name: snapshots for name, snapshots in stale.items() if snapshots}
