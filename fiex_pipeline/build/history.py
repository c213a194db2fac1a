"""Add freshly labelled snapshots to the price history."""

import shlex
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from fiex_pipeline.build.build import Build
from fiex_pipeline.build.plan import Part, Plan
from fiex_pipeline.build.tasks import Done, Page, Task
from fiex_pipeline.model.run import DEFAULT_DB
from fiex_pipeline.parallel import map_ordered
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.stages.steps import split_into_parts
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.history import spares
from fiex_pipeline.store.history.deriving import derive
from fiex_pipeline.store.history.following import read_visits
from fiex_pipeline.store.history.readings import Recipe
from fiex_pipeline.store.history.recording import collections_with_history, record
from fiex_pipeline.store.history.spares import Spare
from fiex_pipeline.store.move import suspect_origin
from fiex_pipeline.store.results import read_blobs
from fiex_pipeline.store.rows import SnapshotKey
from fiex_pipeline.store.snapshots import latest_snapshots

Work = Callable[[Task], Done]


def update_history(build: Build, snapshots: Sequence[SnapshotKey], extraction: Sequence[Work]) -> None:
    """`extraction` is the work of each stage from a raw page to its offers."""
    if not snapshots:
        return
    plan, connection = build.plan, build.draft.writer
    parts = [part for snapshot in snapshots for part in plan.parts.get(snapshot, ())]
    recipes = {page: recipe for part in parts for recipe in [_recipe(plan, part)] for page in part.pages}
    older = collections_with_history(connection)
    recorded = record(connection, snapshots, recipes)
    kept = Counter(page[0] for page in recorded.kept_readings)
    latest = latest_snapshots(connection)
    for collection in sorted({name for name, _ in snapshots}):
        visits = read_visits(connection, collection)
        if (key := (collection, latest.get(collection, ""))) in plan.parts and plan.can_run(key):
            part = plan.parts[key][0]
            recipe = _recipe(plan, part).fingerprint
            if outdated := spares.outdated(connection, collection, visits, recipe, recorded.new_captures):
                kept[collection] += _read_again(build, part, outdated, extraction)
                visits = read_visits(connection, collection)
        derive(connection, collection, visits)
        if older and collection not in older:
            _warn_of_rename(build, collection, older)
        if kept[collection]:
            build.listener.warn(
                f"{collection}: {counted(kept[collection], 'page')} gave far fewer offers than the same "
                "bytes did before, so the price history keeps the old observations"
            )


def _warn_of_rename(build: Build, collection: str, older: Collection[str]) -> None:
    if origin := suspect_origin(build.draft.writer, collection, older):
        path = next(file.path for page, file in build.plan.files.items() if page[0] == collection)
        db = [] if build.draft.path == DEFAULT_DB.resolve() else ["--db", str(build.draft.path)]
        command = shlex.join(["fiex", "move", origin, str(Path(path).parent), *db])
        build.listener.warn(
            f"the new collection '{collection}' looks like '{origin}', renamed or copied. "
            f"To make their histories one, run: {command}"
        )


def _recipe(plan: Plan, part: Part) -> Recipe:
    settings = part.settings
    scope = f"{part.method} {fingerprint(settings.select)}" if settings.select else part.method
    packs = part.choice and part.choice.fingerprint
    return Recipe(
        fingerprint(plan.code, scope, replace(settings, keep="current"), packs), scope, settings.price
    )


def _read_again(build: Build, like: Part, outdated: Collection[Spare], extraction: Sequence[Work]) -> int:
    """Extract earlier captures as `like` was, to compare like with like. Returns how many came out poorly."""
    plan = build.plan
    groups = [
        part
        for _, its in groupby(outdated, lambda each: each.page[1])
        for part in split_into_parts(list(its))
    ]
    tasks = (
        replace(
            plan.task(like, [], [], with_packs=True),
            snapshot=group[0].page[1],
            pages=[
                Page(each.page[2], each.captured_at, blob)
                for each, blob in zip(
                    group, read_blobs(build.draft, (each.raw for each in group)), strict=True
                )
            ],
        )
        for group in groups
    )
    poor = 0
    results = map_ordered(build.executor_for(len(outdated)), partial(_extract, extraction), tasks)
    with build.listener.progress("Comparing", len(outdated)) as advance:
        for group, done in zip(groups, results, strict=True):
            tables = done.tables.get("labelled_records"), done.tables.get("_fiex.page_facts")
            poor += len(spares.add_readings(build.draft.writer, group, _recipe(plan, like), *tables))
            advance(len(group))
    return poor


def _extract(extraction: Sequence[Work], task: Task) -> Done:
    for work in extraction:
        done = work(task)
        pairs = zip(task.pages, done.results, strict=True)
        task = replace(
            task, pages=[page._replace(blob=blob) for page, blob in pairs if isinstance(blob, bytes)]
        )
    return done
