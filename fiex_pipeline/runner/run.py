"""A run, from the saved pages to the published database. The assets only report what it did."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from fiex_pipeline.model.run import Listener, Request, RunSummary
from fiex_pipeline.parallel import open_executor
from fiex_pipeline.runner.build import Build
from fiex_pipeline.runner.describe import Description, describe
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
class Outcome:
    """What a run did. By now the database holds all of it."""

    summary: RunSummary
    redone: dict[str, int]  # by each stage that was selected
    tables: dict[str, Description]  # of those stages, if asked for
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
) -> Outcome:
    """Update the selected stages in a draft, and publish it. If anything raises, nothing is published."""
    stages = [each for each in STAGES if (not each.on_request if selected is None else each.name in selected)]
    fetched = fetch_due_watches(db, request, listener) if FETCHED_PAGES in stages else None
    with (
        open_executor(request.workers, request.scheduler) as executor,
        Draft(db, listener.warn) as draft,
        draft.explained_errors(),
    ):
        build = Build(draft, request, executor, listener)
        if fetched:
            build.redone[FETCHED_PAGES.name], build.failures[FETCHED_PAGES.name] = fetched
        redone = {stage.name: build.update(stage) for stage in stages}
        _note_collections_left_out(build)
        _expire_doubtful(build)
        stale = _mark_stale(build)
        archive_old_snapshots(build, set[SnapshotKey]().union(*stale.values()))
        collections.store(draft, build.plan.options.values())
        summary = summarise(build)
        tables = describe(build, stages) if describe_tables else {}
        changed = draft.publish()
    for action in build.after_publishing:
        action()
    failures = {stage: causes for stage, causes in build.failures.items() if causes}
    return Outcome(summary, redone, tables, stale, changed, failures, build.plan.pack_problems)


def _note_collections_left_out(build: Build) -> None:
    """A bad fiex.yaml or pack leaves its collections as they were. If that is all of them, the run stops."""
    held_back = build.survey.held_back(build.request) if build.survey else []
    causes = {
        RAW_PAGES.name: {bad.collection: bad.cause for bad in held_back},
        KNOWLEDGE_BASES.name: build.plan.broken,
    }
    left_out = {name for found in causes.values() for name in found}
    for stage, found in causes.items():
        build.failures[stage] += found.values()
    if left_out and build.plan.in_scope <= left_out:
        raise FiexError("\n".join(dict.fromkeys(chain(*build.failures.values()))))
    if left_out:
        last = KNOWLEDGE_BASES if build.plan.broken else RAW_PAGES
        build.failures[last.name].append(
            f"Left as before: {', '.join(sorted(left_out))}. The rest is in {build.draft.path}"
        )


def _expire_doubtful(build: Build) -> None:
    """A fault may pass, so what was made in spite of one is published, but never taken as current."""
    for faulty, pages in build.doubtful.items():
        for stage in STAGES:
            if stage.follows(faulty):
                stage.expire(build, pages)


def _mark_stale(build: Build) -> dict[str, set[SnapshotKey]]:
    """A stage is out of date where it lags, and where any of its inputs is out of date."""
    stale: dict[str, set[SnapshotKey]] = {}
    lagging = cache(lambda stage: stage.lagging(build))
    for stage in STAGES:
        maker = stage.made_by if isinstance(stage, Byproduct) else stage
        behind = lagging(maker).union(*(stale[each.name] for each in stage.inputs))
        stale[stage.name] = set() if stage.on_request else behind  # no plain run could clear that mark
    listed = [(*snapshot, name) for name, snapshots in stale.items() for snapshot in sorted(snapshots)]
    rows.synchronise(build.draft, "stale_stages", listed)
    return {name: snapshots for name, snapshots in stale.items() if snapshots}
