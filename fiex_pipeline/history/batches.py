"""Group a collection's captures into visits, and the visits into batches.

A fetcher records its visits. For pages that were saved by hand or by another program, the collection is one
watch, and the visits are inferred from the snapshots and the times.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from fiex_pipeline.history.readings import SAVED_BY_HAND, PageOutcome, PageReading, VisitReading
from fiex_pipeline.model.visit import Ending, PageRequest, Visit
from fiex_pipeline.sources.page_keys import key_of_page, key_of_url

LONGEST_PAUSE_IN_A_VISIT = timedelta(hours=6)  # between two undated pages

_FAILURES = {Ending.NOT_FOUND: PageOutcome.NOT_FOUND, Ending.BLOCKED: PageOutcome.BLOCKED}


class Capture(NamedTuple):
    """A page's content at one time."""

    captured_at: datetime
    number: int
    snapshot: str
    page: str
    requested_url: str | None  # if it was reached by a redirect
    outcome: PageOutcome

    @property
    def key(self) -> str:
        return key_of_url(self.requested_url) if self.requested_url else key_of_page(self.page)


class Batch(NamedTuple):
    """What was fetched or saved together."""

    captures: list[Capture]
    records: list[Visit]  # none if no fetcher recorded them

    @property
    def members(self) -> list[object]:
        """Each capture's number, and each record's watch and time."""
        return [*(it.number for it in self.captures), *((it.watch, it.started_at) for it in self.records)]

    @property
    def times(self) -> list[datetime]:
        return [*(each.captured_at for each in self.captures), *(each.started_at for each in self.records)]


def batches_of(captures: Iterable[Capture], records: Iterable[Visit]) -> list[Batch]:
    """In order of time, however their snapshots are named."""
    fetches: dict[object, Batch] = defaultdict(lambda: Batch([], []))
    repeats: Counter[object] = Counter()  # a ZIP file may hold several fetches
    owners: dict[object, Batch] = {}
    for record in sorted(records, key=lambda each: (each.started_at, each.watch)):
        repeats[record.path, record.watch] += 1
        fetch = fetches[record.path, repeats[record.path, record.watch]]
        fetch.records.append(record)
        owners |= {request.page: fetch for request in record.requests}
    snapshots: dict[str, list[Capture]] = defaultdict(list)
    for capture in sorted(captures):
        owner = owners.get(capture.page)
        (owner.captures if owner else snapshots[capture.snapshot]).append(capture)
    batches = [*fetches.values(), *(Batch(each, []) for its in snapshots.values() for each in _split(its))]
    return sorted(batches, key=lambda batch: (max(batch.times), [each.number for each in batch.captures[:1]]))


def _split(captures: Sequence[Capture]) -> Iterator[list[Capture]]:
    """A page that is saved again starts another visit, unless that is a second try after a failure."""
    visit: list[Capture] = []
    answers: dict[str, Capture] = {}
    for capture in captures:
        pause = capture.captured_at - visit[-1].captured_at if visit else timedelta()
        before = answers.get(capture.key)
        # One archive may hold several answers from one address, as when an API pages by the request's body.
        is_saved_again = before is not None and not _is_in_one_archive(before, capture)
        if is_saved_again or (not capture.snapshot and pause >= LONGEST_PAUSE_IN_A_VISIT):
            yield visit
            visit, answers = [], {}
        visit.append(capture)
        if capture.outcome.is_conclusive:
            answers[capture.key] = capture
    yield visit


def _is_in_one_archive(one: Capture, other: Capture) -> bool:
    """Two files of one dated snapshot that differ only by the time in their names count too."""
    is_together = one.page.partition("#")[0] == other.page.partition("#")[0] or bool(one.snapshot)
    return one.page != other.page and is_together


def visits_of(batch: Batch, read: Mapping[int, PageReading]) -> list[VisitReading]:
    """`read` has each capture's stored reading."""
    if batch.records:
        by_name = {capture.page: capture for capture in batch.captures}
        visits = [_recorded(record, by_name, read) for record in batch.records]
        return [visit for visit in visits if visit.pages]
    pages = []
    for capture in batch.captures:
        target = key_of_page(capture.page) if capture.requested_url else None
        pages.append(_with_key(read[capture.number], capture.key, target))
    return [VisitReading(SAVED_BY_HAND, _with_unique_keys(pages), max(batch.times))]


def _recorded(record: Visit, captures: dict[str, Capture], read: Mapping[int, PageReading]) -> VisitReading:
    pages = []
    # A visit that failed before its first request, as by robots.txt, is a failure of that page.
    unasked = [] if record.is_crawl and record.ending is Ending.LAST_PAGE else [PageRequest(record.watch)]
    for request in record.requests or ([] if record.ending is Ending.INTERRUPTED else unasked):
        if capture := captures.get(request.page or ""):
            page = read[capture.number]
        else:
            outcome = _FAILURES.get(request.failure or Ending.ERROR, PageOutcome.FAILED)
            page = PageReading(
                "", PageOutcome.UNCHANGED if request.is_unchanged else outcome, record.started_at
            )
        target = key_of_url(request.final_url) if request.redirects else None
        pages.append(_with_key(page, key_of_url(request.url), target))
    ended_at = max((page.captured_at for page in pages), default=record.started_at)
    return VisitReading(
        record.watch, _with_unique_keys(pages), ended_at, record.ending, record.is_crawl, record.error
    )


def _with_key(page: PageReading, key: str, redirected_to: str | None) -> PageReading:
    baseline = page.baseline and replace(page.baseline, key=key)
    return replace(
        page, key=key, redirected_to=redirected_to if redirected_to != key else None, baseline=baseline
    )


def _with_unique_keys(pages: Sequence[PageReading]) -> list[PageReading]:
    """Several answers from one address are numbered. A failure does not count beside an answer."""
    answered = {page.key for page in pages if page.outcome.is_conclusive}
    counts: Counter[str] = Counter()
    kept = {}
    for page in pages:
        if page.outcome.is_conclusive:
            counts[page.key] += 1
            key = page.key if counts[page.key] == 1 else f"{page.key} ({counts[page.key]})"
            kept[key] = page if key == page.key else _with_key(page, key, page.redirected_to)
        elif page.key not in answered:
            kept[page.key] = page
    return list(kept.values())
