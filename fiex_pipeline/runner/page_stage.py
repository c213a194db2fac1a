"""A stage that keeps a result a page, made by workers from the page's result of the stage before."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from fiex_pipeline.extraction.steps import Step
from fiex_pipeline.model.source import PageError
from fiex_pipeline.parallel import map_ordered
from fiex_pipeline.runner import rows, tasks
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.plan import Part, Plan
from fiex_pipeline.runner.stage import ResultStage, Stage
from fiex_pipeline.store.codec import fingerprint
from fiex_pipeline.store.results import PageKey, Result, ResultWriter, read_blobs, stored_results
from fiex_pipeline.store.rows import SnapshotKey

PAGES_A_TASK = 4  # where pages stand alone: a task has a fixed cost, but a few pages should use every core

_Unit = tuple[Part, list[PageKey]]  # the pages of one task


@dataclass(frozen=True, kw_only=True, eq=False)
class PageStage(ResultStage):
    """Its first input is the stage whose results it reads: `raw_pages`, or another PageStage."""

    step: Step
    rows_of: Callable[[Any, rows.Origin], rows.Rows]  # what a page's result adds to the tables
    activity: str  # for the progress bar
    depends_on: Callable[[Plan, Part], object] = lambda _plan, _part: None  # besides its input and the code
    needs_packs: bool = False
    more_tables: tuple[str, ...] = ()  # that `rows_of` makes rows for
    afterwards: Callable[[RunContext, list[SnapshotKey]], None] = lambda _context, _updated: None

    @property
    def source(self) -> Stage:
        return self.inputs[0]

    @property
    def tables(self) -> tuple[str, ...]:
        return self.table or self.name, *self.more_tables

    @property
    def work(self) -> Callable[[tasks.Task], tasks.Done]:
        return partial(tasks.run, self.step, self.rows_of)

    @property
    def all_work(self) -> list[Callable[[tasks.Task], tasks.Done]]:
        """What makes its result from a raw page."""
        return [*(self.source.all_work if isinstance(self.source, PageStage) else ()), self.work]

    def wanted(self, plan: Plan) -> dict[PageKey, str]:
        """The fingerprint that each page's result should have."""
        if self.name not in plan.wanted:
            source = self.source
            before = source.wanted(plan) if isinstance(source, PageStage) else plan.wanted[source.name]
            wanted: dict[PageKey, str] = {}
            for part in (part for parts in plan.parts.values() for part in parts):
                shared = fingerprint(plan.code, self.depends_on(plan, part))
                for pages in [part.pages] if self.step.pools_evidence else ([page] for page in part.pages):
                    names = pages if self.step.pools_evidence else None
                    wanted |= dict.fromkeys(
                        pages, fingerprint(shared, names, [before[each] for each in pages])
                    )
            plan.wanted[self.name] = wanted
        return plan.wanted[self.name]

    def lagging(self, context: RunContext) -> set[SnapshotKey]:
        """The snapshots with a result that is missing, outdated or left over."""
        results = stored_results(context.draft.reader, self.name)
        stored = {page: result.fingerprint for page, result in results.items()}
        return {page[:2] for page, _ in stored.items() ^ self.wanted(context.plan).items()}

    def update(self, context: RunContext) -> int:
        """A snapshot is updated whole or left alone, so its rows are never of two ages."""
        if self.needs_packs:  # even if they were not selected: their table must show what was used
            for stage in self.inputs[1:]:
                context.update(stage)
        reader, plan = context.draft.reader, context.plan
        behind = self.source.lagging(context) if isinstance(self.source, PageStage) else set()
        due = set(filter(plan.can_run, self.lagging(context) - behind))
        wanted = self.wanted(plan)
        stored = {
            page: result for page, result in stored_results(reader, self.name).items() if page[:2] in due
        }
        current = {page for page, result in stored.items() if result.fingerprint == wanted.get(page)}
        writer = ResultWriter(context.draft, self.name, self.tables)
        writer.drop(stored.keys() - current)
        inputs = stored_results(reader, self.source.name)
        units = list(self._units(plan, sorted(due), current, inputs, writer))
        self._compute(context, units, inputs, writer)
        writer.flush()
        if units:
            context.draft.release_memory()
        self.afterwards(context, sorted(due))
        return sum(len(pages) for _, pages in units)

    def _units(
        self,
        plan: Plan,
        snapshots: list[SnapshotKey],
        current: Collection[PageKey],
        inputs: dict[PageKey, Result],
        writer: ResultWriter,
    ) -> Iterator[_Unit]:
        """A page that failed in an earlier stage is only noted."""
        for part in (part for snapshot in snapshots for part in plan.parts.get(snapshot, ())):
            pages = []
            for page in part.pages:
                if page not in current and inputs[page].blob is None:
                    writer.add_failure(page, self.wanted(plan)[page], plan.files[page].path, None)
                elif page not in current:
                    pages.append(page)
            size = len(part.pages) if self.step.pools_evidence else PAGES_A_TASK
            yield from ((part, pages[at : at + size]) for at in range(0, len(pages), size))

    def _compute(
        self, context: RunContext, units: list[_Unit], inputs: dict[PageKey, Result], writer: ResultWriter
    ) -> None:
        plan, wanted = context.plan, self.wanted(context.plan)
        all_pages = [page for _, pages in units for page in pages]
        blobs = read_blobs(context.draft, (inputs[page] for page in all_pages))
        todo = (plan.task(part, pages, islice(blobs, len(pages)), self.needs_packs) for part, pages in units)
        executor = context.executor_for(len(all_pages))
        with context.listener.progress(self.activity, len(all_pages)) as advance:
            for (part, pages), done in zip(units, map_ordered(executor, self.work, todo), strict=True):
                for page, result in zip(pages, done.results, strict=True):
                    if isinstance(result, PageError):
                        writer.add_failure(page, wanted[page], plan.files[page].path, str(result))
                    else:
                        writer.add(page, wanted[page], result)
                for table, batch in done.tables.items():
                    writer.add_batch(table, batch)
                if done.faults:
                    context.faults.add(done.faults)
                    context.doubtful[self].update(part.pages)
                advance(len(pages))
