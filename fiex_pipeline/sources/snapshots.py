"""Sort a collection's pages into snapshots, and give each page a name of its own there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import count
from pathlib import Path

from fiex_pipeline.model.source import PageRef, Scan
from fiex_pipeline.sources.dates import split_date
from fiex_pipeline.sources.urls import UNFINISHED
from fiex_pipeline.sources.walk import absolute

PAUSE_BETWEEN_VISITS = timedelta(hours=1)


def snapshot_label(when: datetime | None) -> str:
    """Such as "2026-03-01" or "2026-03-01T08:00:00", or "" for no time."""
    if when is None:
        return ""
    return when.date().isoformat() if when.time() == time.min else f"{when:%Y-%m-%dT%H:%M:%S}"


def sort_into_snapshots(pages: Iterable[PageRef]) -> list[PageRef]:
    """The pages with their final snapshots and names, sorted."""
    revisited = [
        page for group in _by_snapshot(_join_across_midnight(pages)) for page in _split_revisits(group)
    ]
    named = [page for group in _by_snapshot(revisited) for page in _name_apart(group)]
    return sorted(named, key=lambda page: (page.collection, page.snapshot, page.name))


def latest_only(found: Scan, paths: Sequence[Path]) -> Scan:
    """Keep each collection's latest snapshot under each path, and count the other pages as skipped.

    Of a watch, the pages of its last visit are kept, wherever those that had not changed were saved.
    """
    roots = set(map(absolute, paths))

    def scope(page: PageRef) -> tuple[str, Path | None]:
        return page.collection, next(
            (path for path in (page.path, *page.path.parents) if path in roots), None
        )

    scopes = [scope(page) for page in found.pages]
    in_time = sorted(
        zip(scopes, found.pages, strict=True), key=lambda each: (each[1].captured_at, each[1].snapshot)
    )
    latest = {key: page.snapshot for key, page in in_time}
    skipped = defaultdict(Counter, {name: Counter(counts) for name, counts in found.skipped.items()})
    kept, watched = [], _pages_of_last_visits(found)
    for page, key in zip(found.pages, scopes, strict=True):
        if (page.path, page.entry) in watched if page.watch else page.snapshot == latest[key]:
            kept.append(page)
        else:
            skipped[page.collection]["pages of older snapshots"] += 1
    return replace(found, pages=tuple(kept), skipped=dict(skipped))


def _pages_of_last_visits(found: Scan) -> set[tuple[Path, int | None]]:
    pages = {(page.collection, page.snapshot, page.name): page for page in found.pages if page.watch}
    by_watch: dict[tuple[str, str], dict[str, PageRef | None]] = {}
    for visit in found.visits:
        before = by_watch.get((visit.collection, visit.watch), {})
        by_watch[visit.collection, visit.watch] = {
            request.final_url: before.get(request.final_url)
            if request.is_unchanged
            else pages.get((visit.collection, visit.snapshot, request.page or ""))
            for request in visit.requests
        }
    return {(page.path, page.entry) for its in by_watch.values() for page in its.values() if page}


def _by_snapshot(pages: Iterable[PageRef]) -> Iterable[list[PageRef]]:
    groups = defaultdict(list)
    for page in pages:
        groups[page.collection, page.snapshot].append(page)
    return groups.values()


def _join_across_midnight(pages: Iterable[PageRef]) -> Iterator[PageRef]:
    """A crawl that goes on into the next day keeps its first day's snapshot, until a page comes again."""
    last: PageRef | None = None
    seen: set[str] = set()
    for page in sorted(pages, key=lambda page: (page.collection, page.captured_at, page.name)):
        last = last or page
        if page.collection != last.collection or page.captured_at - last.captured_at >= PAUSE_BETWEEN_VISITS:
            seen = set()
        elif page.snapshot != last.snapshot and not page.watch:
            is_next_day = "" < last.snapshot[:10] < page.snapshot[:10]
            if is_next_day and _without_date(page) not in seen:
                page = replace(page, snapshot=last.snapshot)
            else:
                seen = set()
        seen.add(_without_date(page))
        last = page
        yield page


@lru_cache(maxsize=1 << 16)
def _name_without_date(name: str) -> str:
    return split_date(name).rest


def _without_date(page: PageRef) -> str:
    return page.url or _name_without_date(page.name)


def _split_revisits(pages: list[PageRef]) -> Iterator[PageRef]:
    """Each fetch starts a new snapshot, and so does a listing that is saved again after a pause."""
    snapshots: list[list[PageRef]] = []
    seen: set[str] = set()
    for visit in _visits(pages):
        listings = {listing for page in visit if (listing := _listing(page))}
        if not snapshots or visit[0].watch or listings & seen:
            snapshots.append([])
            seen = set()
        snapshots[-1] += visit
        seen |= listings
    yield from snapshots[0]  # keeps its label, so that a later visit changes nothing before it
    for snapshot in snapshots[1:]:
        label = snapshot_label(snapshot[0].captured_at)
        yield from (replace(page, snapshot=label) for page in snapshot)


def _visits(pages: list[PageRef]) -> list[list[PageRef]]:
    visits: list[list[PageRef]] = []
    for page in sorted(pages, key=lambda page: (page.captured_at, page.name)):
        if not visits or _is_another_visit(visits[-1][-1], page):
            visits.append([])
        visits[-1].append(page)
    return visits


def _is_another_visit(last: PageRef, page: PageRef) -> bool:
    """An archive that is named by its time is a visit of its own, however soon it follows."""
    if page.watch or last.watch:
        return page.path != last.path
    named = split_date(page.path.name).when if page.entry is not None and page.path != last.path else None
    return (
        bool(named and named.time() != time.min)
        or page.captured_at - last.captured_at >= PAUSE_BETWEEN_VISITS
    )


def _listing(page: PageRef) -> str | None:
    """What two savings of one listing have in common: the URL, or the name without its date."""
    rest, when = split_date(page.path.name)
    return page.url.removesuffix(UNFINISHED) if page.url else rest if when else None


def _name_apart(pages: list[PageRef]) -> Iterator[PageRef]:
    taken: set[str] = set()
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for page in sorted(pages, key=lambda page: (page.name, page.path, page.entry or 0)):
        name = page.name
        while name in taken:
            name = f"{page.name} ({next(numbers[page.name])})"
        taken.add(name)
        yield page if name == page.name else replace(page, name=name)
