"""A collection's captures, grouped by the times that it was saved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

# "empty" is a page that says that it has no offers; "other" just has none. A "failed" one is blocked or
# unreadable. "removed" marks an undated file that was deleted while its neighbours were saved again.
Outcome = Literal["listing", "product", "empty", "other", "failed", "unchanged", "removed"]
WITH_OFFERS = ("listing", "product")
NEWS = (*WITH_OFFERS, "empty")

LONGEST_PAUSE_IN_A_VISIT = timedelta(hours=6)


class Capture(NamedTuple):
    captured_at: datetime
    number: int
    snapshot: str
    slot: str
    outcome: Outcome  # of its last reading
    recipe: str  # likewise
    digest: int  # of its readings
    was_ever_news: bool


Visit = list[Capture]  # at most one a slot


def visits_of(captures: Iterable[Capture]) -> list[Visit]:
    """In order of time, however their snapshots are named."""
    snapshots = defaultdict(list)
    for capture in sorted(captures):
        snapshots[capture.snapshot].append(capture)
    visits = [visit for its in snapshots.values() for visit in _split(its)]
    return sorted(visits, key=lambda visit: (time_of(visit), visit[0].snapshot, visit[-1].number))


def time_of(visit: Visit) -> datetime:
    return visit[-1].captured_at


def _split(captures: list[Capture]) -> Iterator[Visit]:
    """A page that is saved again starts another visit, unless that is a second try after a failure."""
    visit: dict[str, Capture] = {}
    last = captures[0]
    for capture in captures:
        before = visit.get(capture.slot)
        is_late = not capture.snapshot and capture.captured_at - last.captured_at >= LONGEST_PAUSE_IN_A_VISIT
        if is_late or (before and before.was_ever_news):
            yield sorted(visit.values())
            visit = {}
        visit[capture.slot] = last = capture
    yield sorted(visit.values())
