"""One run's work on a draft: a method an asset, each doing only what is not current."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from fiex_pipeline.api.extraction import PAGES_WORTH_A_POOL
from fiex_pipeline.build import tasks
from fiex_pipeline.build.ingest import ingest
from fiex_pipeline.build.measuring import lagging_metrics, update_metrics
from fiex_pipeline.build.plan import PAGE_STAGES, Part, Plan
from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.model.source import PageError, Scan
from fiex_pipeline.parallel import Executor, map_ordered
from fiex_pipeline.parallel.executors import InlineExecutor
from fiex_pipeline.quality.gold import read_gold
from fiex_pipeline.store import history, rows
from fiex_pipeline.store.draft import Draft
from fiex_pipeline.store.packs import update_packs
from fiex_pipeline.store.results import PageKey, Result, ResultWriter, read_blobs, stored_results
from fiex_pipeline.store.rows import SnapshotKey
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs

PAGES_A_PARSE = 4  # a task has a fixed cost, but a small collection should still use every core


class _Stage(NamedTuple):
    tables: tuple[str, ...]
    work: Callable[[tasks.Task], tasks.Done]
    activity: str
    by_page: bool = False
    needs_packs: bool = False


_STAGES = {
    "cleaned_text": _Stage(("cleaned_text", "regular_regions"), tasks.parse, "Parsing", by_page=True),
    "content_regions": _Stage(("content_regions",), tasks.find_content, "Finding offers"),
    "blocks": _Stage(("blocks",), tasks.make_blocks, "Blocking", needs_packs=True),
    "labelled_records": _Stage(("labelled_records",), tasks.label_records, "Labelling", needs_packs=True),
}


class Build:
    """Each update returns how many pages, packs or snapshots it worked on."""

    def __init__(self, draft: Draft, request: Request, executor: Executor, listener: Listener) -> None:
        self.draft = draft
        self.request = request
        self.scan: Scan | None = None  # None until, and unless, the path is scanned
        self.relabelled: set[str] = set()  # collections
        self._labelled_pages = 0
        self._executor = executor
        self._listener = listener
        self._gold = read_gold(request.gold) if request.gold else None

    @cached_property
    def plan(self) -> Plan:
        """Made once the pages are in."""
        return Plan(self.draft.reader, self.request, load_packs(self._listener.warn), self._listener)

    def update_raw_pages(self) -> int:
        self.scan, count = ingest(self.draft, self.request, self._listener)
        return count

    def update_parsed_pages(self) -> int:
        _, count = self._update("cleaned_text")
        self._refuse_if_nothing_parsed()
        return count

    def update_content_regions(self) -> int:
        return self._update("content_regions")[1]

    def update_knowledge_bases(self) -> int:
        return update_packs(self.draft, self.plan.packs, self._listener)

    def update_blocks(self) -> int:
        self.update_knowledge_bases()  # even if it was not selected: the table must show what was used
        return self._update("blocks")[1]

    def update_labelled_records(self) -> int:
        snapshots, self._labelled_pages = self._update("labelled_records")
        history.record(self.draft, snapshots)
        self.relabelled = {collection for collection, _ in snapshots}
        return self._labelled_pages

    def update_metrics(self) -> int:
        skipped = self.scan.skipped if self.scan else None
        executor = self._executor_for(self._labelled_pages)
        return update_metrics(self.draft, self.plan, self._gold, skipped, executor, self._listener)

    def mark_stale(self) -> dict[str, int]:
        """Record the options for the next run, and what is out of date. Returns snapshots by stage."""
        lagging = {stage: self.plan.lagging(self.draft.reader, stage) for stage in _STAGES}
        lagging["regular_regions"] = lagging["cleaned_text"]
        lagging["metrics"] = lagging_metrics(self.draft.reader, self.plan)
        stale = [(*snapshot, stage) for stage, snapshots in lagging.items() for snapshot in sorted(snapshots)]
        rows.synchronise(self.draft, "stale_stages", stale)
        rows.synchronise(self.draft, "_fiex.collections", self.plan.options.values())
        return {stage: len(snapshots) for stage, snapshots in lagging.items() if snapshots}

    def _update(self, name: str) -> tuple[list[SnapshotKey], int]:
        """A snapshot is updated whole or left alone, so its rows are never of two ages."""
        reader, plan = self.draft.reader, self.plan
        source = PAGE_STAGES[PAGE_STAGES.index(name) - 1]
        due = set(filter(plan.can_run, plan.lagging(reader, name) - plan.lagging(reader, source)))
        wanted = plan.wanted[name]
        stored = {page: result for page, result in stored_results(reader, name).items() if page[:2] in due}
        current = {page for page, result in stored.items() if result.fingerprint == wanted.get(page)}
        writer = ResultWriter(self.draft, name, _STAGES[name].tables)
        writer.drop(stored.keys() - current)
        inputs = stored_results(reader, source)
        units = list(self._units(name, sorted(due), current, inputs, writer))
        self._compute(name, units, inputs, writer)
        writer.flush()
        return sorted(due), sum(len(pages) for _, pages in units)

    def _units(
        self,
        name: str,
        snapshots: list[SnapshotKey],
        current: Collection[PageKey],
        inputs: dict[PageKey, Result],
        writer: ResultWriter,
    ) -> Iterator[tuple[Part, list[PageKey]]]:
        """The pages of each task. One that failed in an earlier stage is only noted."""
        for part in (part for snapshot in snapshots for part in self.plan.parts.get(snapshot, ())):
            pages = []
            for page in part.pages:
                if page not in current and inputs[page].blob is None:
                    writer.add_failure(page, self.plan.wanted[name][page], self.plan.files[page].path, None)
                elif page not in current:
                    pages.append(page)
            if _STAGES[name].by_page:
                yield from (
                    (part, pages[at : at + PAGES_A_PARSE]) for at in range(0, len(pages), PAGES_A_PARSE)
                )
            elif pages:
                yield part, pages

    def _compute(
        self,
        name: str,
        units: list[tuple[Part, list[PageKey]]],
        inputs: dict[PageKey, Result],
        writer: ResultWriter,
    ) -> None:
        stage, plan = _STAGES[name], self.plan
        all_pages = [page for _, pages in units for page in pages]
        blobs = read_blobs(self.draft, (inputs[page] for page in all_pages))
        todo = (plan.task(part, pages, islice(blobs, len(pages)), stage.needs_packs) for part, pages in units)
        executor = self._executor_for(len(all_pages))
        with self._listener.progress(stage.activity, len(all_pages)) as advance:
            for (_, pages), done in zip(units, map_ordered(executor, stage.work, todo), strict=True):
                for page, result in zip(pages, done.results, strict=True):
                    if isinstance(result, PageError):
                        writer.add_failure(page, plan.wanted[name][page], plan.files[page].path, str(result))
                    else:
                        writer.add(page, plan.wanted[name][page], result)
                for table, batch in done.tables.items():
                    writer.add_batch(table, batch)
                advance(len(pages))

    def _executor_for(self, pages: int) -> Executor:
        is_free_to_choose = self.request.workers is None and self._executor.shares_disk
        return InlineExecutor() if is_free_to_choose and pages < PAGES_WORTH_A_POOL else self._executor

    def _refuse_if_nothing_parsed(self) -> None:
        """Earlier results are worth more than a folder of nothing but bad pages."""
        results = stored_results(self.draft.reader, "cleaned_text")
        pages = [result for page, result in results.items() if page[0] in self.plan.under_path]
        if pages and all(result.blob is None for result in pages):
            errors = rows.fetch(
                self.draft.reader, "SELECT collection, path, cause FROM page_errors ORDER BY ALL"
            )
            causes = [f"\n  {path}: {cause}" for name, path, cause in errors if name in self.plan.under_path]
            raise FiexError(
                f"{self.request.path}: no page could be read, so nothing was changed{''.join(causes[:20])}"
            )
