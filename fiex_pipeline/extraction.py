"""Take pages through every stage, with no database: what `fiex extract` and the Python API do."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from fiex_pipeline import stages
from fiex_pipeline.offer import Method, PageOffers
from fiex_pipeline.pages.load import load_all
from fiex_pipeline.pages.notices import where
from fiex_pipeline.pages.source import PageError, PageRef, RawPage, Settings
from fiex_pipeline.parallel import Executor, Shared, map_ordered, open_executor
from fiex_plugins.errors import FiexError
from fiex_plugins.pack import Pack
from fiex_plugins.registry import select_pack

PAGES_A_TASK = 8  # smaller parts travel together, since each task has a fixed cost
PAGES_WORTH_A_POOL = 40  # fewer are done in the time that workers would take to start

T = TypeVar("T")
Parsed = tuple[stages.PageText, tuple[stages.Region, ...]]
Outcome = PageOffers | PageError


@dataclass(frozen=True)
class Part:
    """Pages of one snapshot that pool their evidence."""

    collection: str
    refs: Sequence[PageRef]
    settings: Settings  # its `pack`, if any, is a key of the packs
    loaded: Sequence[RawPage | PageError] | None = None  # for a worker that cannot read our files


class _Task(NamedTuple):
    parts: list[Part]
    packs: Shared[Mapping[str, Pack]]
    method: Method


def extract_pages(
    refs: Sequence[PageRef],
    packs: Mapping[str, Pack],
    *,
    pack: str | Path | None = None,
    method: Method = "auto",
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[tuple[PageRef, Outcome]]:
    """Lazily yield each page's offers, or why it was skipped, in the scan's order.

    An unknown pack is refused at once. `pack` overrides any that a `fiex.yaml` names.
    """
    packs = dict(packs)
    chosen: dict[str | Path | None, str | None] = {None: None}
    parts = []
    for (collection, _), pages in groupby(refs, key=lambda ref: (ref.collection, ref.snapshot)):
        for part in stages.split_into_parts(list(pages)):
            wanted = pack or part[0].settings.pack
            if wanted not in chosen:
                chosen[wanted] = add_pack(packs, wanted)
            parts.append(Part(collection, part, replace(part[0].settings, pack=chosen[wanted])))
    if workers is None and len(refs) < PAGES_WORTH_A_POOL:
        workers = 1
    return _run_parts(parts, packs, method, workers, scheduler)


def add_pack(packs: dict[str, Pack], name_or_folder: str | Path | None) -> str | None:
    """Add the pack that the user chose, if any, and return its key."""
    if name_or_folder is None:
        return None
    pack = select_pack(packs, name_or_folder)
    packs[pack.name] = pack
    return pack.name


def extract_part(
    pages: Iterable[RawPage | PageError],
    packs: Mapping[str, Pack],
    method: Method,
    collection: str,
    settings: Settings,
) -> list[Outcome]:
    """One outcome a page. Whatever goes wrong with a page costs that page alone."""

    def label(parsed: Sequence[Parsed]) -> list[PageOffers]:
        contents = stages.find_content(parsed, method)
        blocks = stages.make_blocks(contents, packs, method, settings.pack)
        return stages.label_records(blocks, packs, method, collection, settings)

    parsed = [_attempt(stages.parse_page, page) for page in pages]
    labelled = iter(_without_culprits(label, [page for page in parsed if not isinstance(page, PageError)]))
    return [page if isinstance(page, PageError) else next(labelled) for page in parsed]


def find_regions(
    refs: Sequence[PageRef], threshold: float
) -> Iterator[tuple[PageRef, list[stages.RegionText] | PageError]]:
    """Lazily yield each page's regular regions, or why it was skipped."""
    for ref, page in zip(refs, load_all(refs), strict=True):
        yield ref, _attempt(lambda raw: stages.describe_regions(raw, threshold), page)


def good_pages(outcomes: Iterable[tuple[PageRef, T | PageError]], warn: Callable[[str], None]) -> Iterator[T]:
    """Name the bad pages and those with no offers, and yield the rest. Raises FiexError if all were bad."""
    any_good = False
    for ref, outcome in outcomes:
        if isinstance(outcome, PageError):
            warn(f"skipped {where(ref)}: {outcome}")
            continue
        if isinstance(outcome, PageOffers) and not outcome.offers:
            warn(f"{where(ref)}: no offers found")
        any_good = True
        yield outcome
    if not any_good:
        raise FiexError("no page could be read")


def _run_parts(
    parts: list[Part], packs: Mapping[str, Pack], method: Method, workers: int | None, scheduler: str | None
) -> Generator[tuple[PageRef, Outcome]]:
    shared = Shared(packs)
    refs = (ref for part in parts for ref in part.refs)
    with open_executor(workers, scheduler) as executor:
        tasks = (_Task(batch, shared, method) for batch in _batches(parts, executor))
        for outcomes in map_ordered(executor, _run_task, tasks):
            yield from ((next(refs), outcome) for outcome in outcomes)


def _batches(parts: list[Part], executor: Executor) -> Iterator[list[Part]]:
    batch: list[Part] = []
    for part in parts:
        batch.append(
            part if executor.shares_disk else replace(part, refs=(), loaded=list(load_all(part.refs)))
        )
        if sum(len(each.loaded or each.refs) for each in batch) >= PAGES_A_TASK:
            yield batch
            batch = []
    if batch:
        yield batch


def _run_task(task: _Task) -> list[Outcome]:
    return [
        outcome
        for part in task.parts
        for outcome in extract_part(
            part.loaded or load_all(part.refs), task.packs.value, task.method, part.collection, part.settings
        )
    ]


def _attempt(step: Callable[[RawPage], T], page: RawPage | PageError) -> T | PageError:
    try:
        return page if isinstance(page, PageError) else step(page)
    except Exception as error:
        return as_page_error(error)


def _without_culprits(
    label: Callable[[Sequence[Parsed]], list[PageOffers]], pages: list[Parsed]
) -> Sequence[Outcome]:
    """Label the pages together. If that fails, find those that fail alone and pool the rest."""
    with suppress(Exception):
        return label(pages) if pages else []
    alone: list[Outcome] = []
    for page in pages:
        try:
            alone += label([page])
        except Exception as error:
            alone.append(as_page_error(error))
    sound = [page for page, result in zip(pages, alone, strict=True) if isinstance(result, PageOffers)]
    with suppress(Exception):
        pooled = iter(label(sound))
        return [next(pooled) if isinstance(result, PageOffers) else result for result in alone]
    return alone


def as_page_error(error: Exception) -> PageError:
    """A fresh error, since a traceback would keep the page in memory."""
    if isinstance(error, FiexError):
        return PageError(str(error))
    return PageError(f"FIEX failed on it ({type(error).__name__}: {error})")
