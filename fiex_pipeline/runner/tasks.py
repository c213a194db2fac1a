"""What a worker does for any stage: decode its input, call the stage, and make the rows.

Bytes and Arrow tables go to and fro, so the main process never builds an object for an offer.
Nothing here reads a file or the database, so a worker may be on another machine.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

import pyarrow as pa

from fiex_pipeline.api.failures import skip_failing_pages
from fiex_pipeline.extraction.batches import BATCH_SIZE
from fiex_pipeline.extraction.steps import Step, StepOptions
from fiex_pipeline.model.offer import Method, PageOffers
from fiex_pipeline.model.source import PageError, Settings
from fiex_pipeline.parallel import Shared
from fiex_pipeline.parallel.pool import run_apart
from fiex_pipeline.quality import gold as gold_files
from fiex_pipeline.quality.metrics import Metric, measure
from fiex_pipeline.runner import rows
from fiex_pipeline.store import codec
from fiex_plugins.faults import Fault, collecting_faults
from fiex_plugins.pack import Pack


class PageInput(NamedTuple):
    name: str
    captured_at: datetime
    blob: bytes  # its result of the stage before


@dataclass(frozen=True)
class Task:
    """Pages of one snapshot, and how to treat them."""

    collection: str
    snapshot: str
    pages: Sequence[PageInput]
    method: Method = "auto"
    settings: Settings = field(default_factory=Settings)  # its `pack`, if any, is a key of the packs
    packs: Shared[Mapping[str, Pack]] = field(default_factory=lambda: Shared({}))
    is_large: bool = False


class Done(NamedTuple):
    results: list[bytes | PageError]  # one a page
    tables: dict[str, pa.Table]
    faults: list[Fault]


def measure_snapshot(job: tuple[Task, gold_files.Gold | None]) -> list[Metric]:
    task, gold = job

    def pages() -> Iterator[PageOffers]:
        return (codec.decode(page.blob, PageOffers) for page in task.pages)

    scores = gold_files.score(gold, task.collection, pages(), task.snapshot) if gold else []
    return measure(pages(), task.packs.value) + scores


def run(step: Step, rows_of: Callable[[Any, rows.Origin], rows.Rows], task: Task) -> Done:
    """Whatever goes wrong with a page, in the stage or in storing its result, costs that page alone."""
    if task.is_large:  # Python keeps much of the memory that it has used, until its process ends
        return run_apart(partial(run, step, rows_of, replace(task, is_large=False)))
    settings = task.settings
    options = StepOptions(
        task.collection, task.method, settings, task.packs.value, settings.pack, all_regions=True
    )

    def attempt(pages: Sequence[PageInput]) -> list[tuple[bytes, list[tuple[str, pa.Table]]]]:
        results = step.run([codec.decode(page.blob, step.reads) for page in pages], options)
        made = []
        for result, page in zip(results, pages, strict=True):
            key = {"collection": task.collection, "snapshot": task.snapshot, "page": page.name}
            its_rows = rows_of(result, rows.Origin(task.method, task.settings, page.captured_at))
            made.append((codec.encode(result), list(_as_arrow(its_rows, key))))
        return made

    groups = [list(task.pages)] if step.pools_evidence else [[page] for page in task.pages]
    with collecting_faults() as faults:
        outcomes = [each for group in groups for each in skip_failing_pages(attempt, group, task.collection)]
    batches = defaultdict(list)
    for outcome in outcomes:
        for table, batch in () if isinstance(outcome, PageError) else outcome[1]:
            batches[table].append(batch)
    tables = {table: pa.concat_tables(its, promote_options="permissive") for table, its in batches.items()}
    return Done([each if isinstance(each, PageError) else each[0] for each in outcomes], tables, faults)


def _as_arrow(page_rows: rows.Rows, key: dict[str, str]) -> Iterator[tuple[str, pa.Table]]:
    """A batch at a time, since a feed's rows would be large as dicts."""
    for table, its in groupby(page_rows, itemgetter(0)):
        while batch := [row | key for _, row in islice(its, BATCH_SIZE)]:
            yield table, pa.Table.from_pylist(batch)
