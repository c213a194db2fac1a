"""Add freshly labelled snapshots, and the visits that saved no page, to the price history."""

import shlex
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from fiex_pipeline.extraction.parts import group_into_parts
from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.parallel import map_ordered
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.plan import Part, Plan
from fiex_pipeline.runner.tasks import Done, PageInput, Task
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.history import folding, last_good, recording, states
from fiex_pipeline.store.history.last_good import LastGoodPage
from fiex_pipeline.store.history.recording import ReadingMethod
from fiex_pipeline.store.move import suspect_origin
from fiex_pipeline.store.results import PageKey, read_blobs
from fiex_pipeline.store.rows import SnapshotKey
from fiex_pipeline.store.snapshots import latest_snapshots

Work = Callable[[Task], Done]


def update_history(context: RunContext, snapshots: Sequence[SnapshotKey], extraction: Sequence[Work]) -> None:
    """`extraction` is the work of each stage from a raw page to its offers."""
    visited = set(
        filter(context.request.chooses, recording.collections_with_new_visits(context.draft.reader))
    )
    if not snapshots and not visited:
        return
    plan, connection = context.plan, context.draft.writer
    older, worse = set(states.batches_folded(connection)), []
    if snapshots:
        parts = [(part, _reading_method(plan, part)) for key in snapshots for part in plan.parts.get(key, ())]
        extractors = {page: extractor for part, extractor in parts for page in part.pages}
        worse = recording.record_pages(connection, snapshots, extractors)
        last_good.expire(connection, snapshots)
    collections, latest = sorted(visited | {name for name, _ in snapshots}), latest_snapshots(connection)
    newest = [(name, latest[name]) for name in collections if name in latest]
    newest_parts = {key[0]: plan.parts[key][0] for key in newest if key in plan.parts and plan.can_run(key)}
    outdated = last_good.outdated(
        connection, {name: _reading_method(plan, it).version for name, it in newest_parts.items()}
    )
    for name, pages in groupby(outdated, lambda each: each.page[0]):
        worse += _read_baselines(context, newest_parts[name], list(pages), extraction)
    recording.drop_needless_readings(connection)
    folding.update_history(connection, *collections)
    for name in (each for each in newest_parts if older and each not in older):
        _warn_of_rename(context, name, older)
    for collection, count in sorted(Counter(page[0] for page in worse).items()):
        context.listener.warn(
            f"{collection}: {counted(count, 'page')} gave far fewer offers than the same bytes did before, "
            "so the price history keeps the old observations"
        )


def _warn_of_rename(context: RunContext, collection: str, older: Collection[str]) -> None:
    if origin := suspect_origin(context.draft.writer, collection, older):
        path = next(file.path for page, file in context.plan.files.items() if page[0] == collection)
        db = [] if context.draft.path == DEFAULT_DB.resolve() else ["--db", str(context.draft.path)]
        command = shlex.join(["fiex", "move", origin, str(Path(path).parent), *db])
        context.listener.warn(
            f"the new collection '{collection}' looks like '{origin}', renamed or copied. "
            f"To make their histories one, run: {command}"
        )


def _reading_method(plan: Plan, part: Part) -> ReadingMethod:
    packs = part.choice and part.choice.fingerprint
    version = fingerprint(plan.code, part.method, replace(part.settings, keep="current"), packs)
    return ReadingMethod(version, recording.price_settings_of(part.settings))


def _read_baselines(
    context: RunContext, like: Part, outdated: Sequence[LastGoodPage], extraction: Sequence[Work]
) -> list[PageKey]:
    """Read some pages' last good captures as `like` was read. Returns those that came out clearly worse."""
    plan, extractor = context.plan, _reading_method(context.plan, like)
    groups = [
        part
        for _, its in groupby(outdated, lambda each: each.page[1])
        for part in group_into_parts(its, lambda each: each.page[2])
    ]
    tasks = (
        replace(
            plan.task(like, [], [], with_packs=True),
            snapshot=group[0].page[1],
            pages=[
                PageInput(each.page[2], each.captured_at, blob)
                for each, blob in zip(
                    group, read_blobs(context.draft, (each.raw for each in group)), strict=True
                )
            ],
        )
        for group in groups
    )
    worse = []
    results = map_ordered(context.executor_for(len(outdated)), partial(_extract, extraction), tasks)
    with context.listener.progress("Comparing", len(outdated)) as advance:
        for group, done in zip(groups, results, strict=True):
            tables = done.tables.get("labelled_records"), done.tables.get("_fiex.page_facts")
            worse += last_good.add_readings(context.draft.writer, group, extractor, *tables)
            advance(len(group))
    return worse


def _extract(extraction: Sequence[Work], task: Task) -> Done:
    for work in extraction:
        done = work(task)
        pairs = zip(task.pages, done.results, strict=True)
        task = replace(
            task, pages=[page._replace(blob=blob) for page, blob in pairs if isinstance(blob, bytes)]
        )
    return done
