"""Drop the bulky stages of the snapshots that a later one has followed. History and metrics keep them."""

from collections.abc import Callable, Collection
from pathlib import Path

from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.page_stage import PageStage
from fiex_pipeline.runner.stages import STAGES
from fiex_pipeline.store import snapshots
from fiex_pipeline.store.draft import Draft, existing
from fiex_pipeline.store.rows import SnapshotKey


def archive_old_snapshots(context: RunContext, stale: Collection[SnapshotKey]) -> None:
    """One that is `stale` still has work to be done, so it waits."""
    stored, latest = (
        snapshots.stored_snapshots(context.draft.reader),
        snapshots.latest_snapshots(context.draft.reader),
    )
    old = [
        key
        for key, parts in context.plan.parts.items()
        if key in stored and key not in stale and key[1] != latest[key[0]] and parts[0].settings.keep != "all"
    ]
    if old:
        snapshots.archive(context.draft.writer, old)
        snapshots.drop_stages(
            context.draft.writer, [key for key in old if not stored[key].is_format_1], _tables()
        )
        context.plan.leave_out(old)


def compact(db: Path, notify: Callable[[str], None]) -> int:
    """Drop the stages that format 1 stored of old snapshots, and shrink the file. Returns how many."""
    with Draft(existing(db), notify) as draft, draft.explained_errors():
        stored = snapshots.stored_snapshots(draft.reader)
        old = [key for key, each in stored.items() if each.is_archived and each.is_format_1]
        snapshots.drop_stages(draft.writer, old, _tables())
        snapshots.release_format_1(draft.writer)
        draft.publish(shrink=True)
    return len(old)


def _tables() -> list[str]:
    stages = [stage for stage in STAGES if isinstance(stage, PageStage)]
    return ["raw_pages", *(table for stage in stages for table in stage.tables)]
