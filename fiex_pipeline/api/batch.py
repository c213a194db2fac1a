"""Take pages through every stage, with no database: what `fiex extract` and the Python API do."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from fiex_pipeline.api.failures import as_page_error, skip_failing_pages
from fiex_pipeline.extraction import steps
from fiex_pipeline.extraction.parts import group_into_parts
from fiex_pipeline.model.offer import Method, PageOffers
from fiex_pipeline.model.source import PageError, PageRef, RawPage, Settings, Variants
from fiex_pipeline.parallel import Shared, map_ordered, open_executor
from fiex_pipeline.sources.load import load_all
from fiex_pipeline.sources.notices import where
from fiex_plugins.errors import FiexError
from fiex_plugins.faults import Fault, FaultLog, collecting_faults, print_warning
from fiex_plugins.pack import Pack
from fiex_plugins.registry import select_pack

PAGES_A_TASK = 8  # smaller parts travel together, since each task has a fixed cost
PAGES_WORTH_A_POOL = 40  # fewer are done in the time that workers would take to start

T = TypeVar("T")
PageOutcome = PageOffers | PageError


class PackChoice(NamedTuple):
    packs: Mapping[str, Pack]
    chosen: str | None  # the key of the one that the user asked for


@dataclass(frozen=True)
class _Part:
    """Pages of one snapshot that pool their evidence."""

    collection: str
    refs: Sequence[PageRef]
    settings: Settings
    packs: Shared[PackChoice]
    next_urls: bool
    loaded: Sequence[RawPage | PageError] | None = None  # for a worker that cannot read our files


def extract_pages(
    refs: Sequence[PageRef],
    packs: Mapping[str, Pack],
    *,
    pack: str | Path | None = None,
    method: Method = "auto",
    variants: Variants | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    warn: Callable[[str], None] = print_warning,
    next_urls: bool = True,
) -> Generator[tuple[PageRef, PageOutcome]]:
    """Lazily yield each page's offers, or why it was skipped, in the scan's order.

    An unknown pack is refused at once. `pack` and `variants` override what a `fiex.yaml` says.
    `warn` is told of each fault once, with its traceback. Who wants only offers can do without `next_urls`.
    """
    packs_for = cache(lambda wanted: Shared(with_pack(packs, wanted)))

    def make_part(collection: str, pages: Sequence[PageRef]) -> _Part:
        settings = replace(pages[0].settings, variants=variants or pages[0].settings.variants)
        return _Part(collection, pages, settings, packs_for(pack or settings.pack), next_urls)

    parts = [
        make_part(collection, part)
        for (collection, _), pages in groupby(refs, key=lambda ref: (ref.collection, ref.snapshot))
        for part in group_into_parts(pages, lambda ref: ref.name)
    ]
    if workers is None and len(refs) < PAGES_WORTH_A_POOL:
        workers = 1
    return _in_order(refs, _run_parts(parts, method, workers, scheduler, FaultLog(warn)))


def with_pack(packs: Mapping[str, Pack], name_or_folder: str | Path | None) -> PackChoice:
    """The packs with the one that the user asked for, if any, which may come from a folder."""
    if name_or_folder is None:
        return PackChoice(packs, None)
    pack = select_pack(packs, name_or_folder)
    return PackChoice({**packs, pack.name: pack}, pack.name)


def extract_part(
    pages: Iterable[RawPage | PageError],
    choice: PackChoice,
    method: Method,
    collection: str,
    settings: Settings,
    next_urls: bool = True,
) -> list[PageOutcome]:
    """One outcome a page. Whatever goes wrong with a page costs that page alone."""
    options = steps.StepOptions(collection, method, settings, choice.packs, choice.chosen, next_urls)
    parsed = [_attempt(lambda raw: steps.PARSE.run([raw], options)[0], page) for page in pages]
    readable = [page for page in parsed if not isinstance(page, PageError)]
    labelled = iter(skip_failing_pages(partial(steps.offers_of, options=options), readable, collection))
    return [page if isinstance(page, PageError) else next(labelled) for page in parsed]


def find_regions(
    refs: Sequence[PageRef], threshold: float
) -> Iterator[tuple[PageRef, list[steps.RegionText] | PageError]]:
    """Lazily yield each page's regular regions, or why it was skipped."""
    for ref, page in zip(refs, load_all(refs), strict=True):
        yield ref, _attempt(lambda raw: steps.describe_regions(raw, threshold), page)


def good_pages(outcomes: Iterable[tuple[PageRef, T | PageError]], warn: Callable[[str], None]) -> Iterator[T]:
    """Name the bad pages and those with no offers, and yield the rest. Raises FiexError if all were bad."""
    any_good = False
    for ref, outcome in outcomes:
        if isinstance(outcome, PageError):
            warn(f"skipped {where(ref)}: {outcome}")
            continue
        if isinstance(outcome, PageOffers) and not outcome.offers:
            reason = outcome.facts.explanation
            warn(f"{where(ref)}: no offers found" + (f"; {reason}" if reason else ""))
        if isinstance(outcome, PageOffers) and (fields := outcome.facts.unmatched_selectors):
            warn(f"{where(ref)}: nothing matches the selector of fiex.yaml for: {', '.join(fields)}")
        any_good = True
        yield outcome
    if not any_good:
        raise FiexError("no page could be read")


def _run_parts(
    parts: list[_Part], method: Method, workers: int | None, scheduler: str | None, log: FaultLog
) -> Generator[tuple[PageRef, PageOutcome]]:
    refs = (ref for part in parts for ref in part.refs)
    with open_executor(workers, scheduler) as executor:
        tasks = _batches(parts if executor.shares_disk else map(_with_content, parts))
        for outcomes, faults in map_ordered(executor, partial(_run_task, method), tasks):
            log.add(faults)
            yield from ((next(refs), outcome) for outcome in outcomes)


def _in_order(
    refs: Sequence[PageRef], outcomes: Generator[tuple[PageRef, PageOutcome]]
) -> Generator[tuple[PageRef, PageOutcome]]:
    """The pages of two templates may alternate, so some outcomes come before their turn."""
    early: dict[PageRef, PageOutcome] = {}
    with closing(outcomes):
        for ref in refs:
            while ref not in early:
                early.update([next(outcomes)])
            yield ref, early.pop(ref)


def _with_content(part: _Part) -> _Part:
    return replace(part, refs=(), loaded=list(load_all(part.refs)))


def _batches(parts: Iterable[_Part]) -> Iterator[list[_Part]]:
    batch: list[_Part] = []
    for part in parts:
        batch.append(part)
        if sum(len(each.loaded or each.refs) for each in batch) >= PAGES_A_TASK:
            yield batch
            batch = []
    if batch:
        yield batch


def _run_task(method: Method, parts: list[_Part]) -> tuple[list[PageOutcome], list[Fault]]:
    outcomes = []
    with collecting_faults() as faults:
        for part in parts:
            pages = part.loaded or load_all(part.refs)
            outcomes += extract_part(
                pages, part.packs.value, method, part.collection, part.settings, part.next_urls
            )
    return outcomes, faults


def _attempt(step: Callable[[RawPage], T], page: RawPage | PageError) -> T | PageError:
    if isinstance(page, PageError):
        return page
    try:
        return step(page)
    except Exception as error:
        return as_page_error(error, f"the page {page.name}")
