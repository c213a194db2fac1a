"""Add to the facts of history: the captures of freshly labelled pages, and their readings."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count, groupby
from typing import NamedTuple

from fiex_pipeline.store import rows
from fiex_pipeline.store.history import readings
from fiex_pipeline.store.history.readings import OUTCOME, Recipe
from fiex_pipeline.store.history.slots import numbered_slots, slot_of
from fiex_pipeline.store.history.visits import NEWS
from fiex_pipeline.store.results import PageKey
from fiex_pipeline.store.rows import PAGE, SNAPSHOT, Connection, SnapshotKey

_PAGES = f"""
    SELECT collection, snapshot, page, digest, captured_at, {OUTCOME}
    FROM _fiex.files SEMI JOIN given USING (collection, snapshot)
    LEFT JOIN _fiex.page_facts USING (collection, snapshot, page)
    ORDER BY collection, snapshot, captured_at, length(page), page
"""
_CAPTURE = "capture, collection, snapshot, page, digest, captured_at, slot"
_LAST_OF_SLOTS = f"""
    SELECT {_CAPTURE} FROM _fiex.captures SEMI JOIN given USING (collection, snapshot)
    QUALIFY row_number()
        OVER (PARTITION BY collection, snapshot, slot ORDER BY (captured_at, capture) DESC) = 1
"""
_ALIKE = f"""
    SELECT {_CAPTURE} FROM _fiex.captures
    SEMI JOIN (FROM _fiex.files SEMI JOIN given USING (collection, snapshot))
        USING (collection, digest, captured_at)
    ORDER BY capture DESC
"""
_WITH_BROKEN_FILES = """
    SELECT collection, snapshot FROM page_errors ANTI JOIN _fiex.files USING (collection, snapshot, page)
"""
_REMOVED = ""  # as a digest


class _Capture(NamedTuple):
    number: int
    collection: str
    snapshot: str
    page: str
    digest: str
    captured_at: datetime
    slot: str


class Recorded(NamedTuple):
    new_captures: set[int]
    kept_readings: list[PageKey]  # the pages whose new reading was too poor to replace the old


def collections_with_history(connection: Connection) -> set[str]:
    return {name for (name,) in rows.fetch(connection, "SELECT DISTINCT collection FROM _fiex.captures")}


def record(
    connection: Connection, snapshots: Collection[SnapshotKey], recipes: Mapping[PageKey, Recipe]
) -> Recorded:
    """Take in these snapshots of labelled_records. One without pages is no more, which is no news."""
    with rows.given(connection, SNAPSHOT, snapshots):
        found = rows.fetch(connection, _PAGES)
        last, alike = (list(map(_Capture._make, rows.fetch(connection, q))) for q in (_LAST_OF_SLOTS, _ALIKE))
    [(highest,)] = rows.fetch(connection, "SELECT coalesce(max(capture), 0) FROM _fiex.captures")
    pages = [page for _, its in groupby(found, lambda row: row[:2]) for page in _with_slots(list(its))]
    numbers = count(highest + 1)
    captures, moved = _match(pages, last, alike, numbers)
    new = list({each.number: each for each in reversed(captures) if each.number > highest}.values())
    broken = set(rows.fetch(connection, _WITH_BROKEN_FILES))
    removed = list(_removed(pages, [each for each in new if each[1:3] not in broken], last, moved, numbers))
    rows.insert(connection, "_fiex.captures", [(*each, 0) for each in sorted([*new, *removed])])
    rows.update(connection, "_fiex.captures", ["capture"], ["snapshot", "page", "slot"], _places(moved))
    rows.update(
        connection, "_fiex.files", PAGE, ["capture"], [(*each[1:4], each.number) for each in captures]
    )
    readings.add_removals(connection, [each.number for each in removed])
    _note_snapshots(connection, snapshots, found)
    read = {each.number: (each.collection, each.snapshot, each.page) for each in captures}
    poor = readings.add(connection, [(number, key, recipes[key]) for number, key in read.items()])
    return Recorded({each.number for each in new}, [read[number] for number in poor])


def _with_slots(pages: Sequence[rows.Row]) -> Iterator[_Capture]:
    """One snapshot's. A failure does not count beside a good answer from the same address."""
    news = [page for page in pages if page[5] in NEWS]
    answered = {slot_of(page[2]) for page in news}
    others = {slot: page for page in pages if (slot := slot_of(page[2])) not in answered}
    for slot, page in (*zip(numbered_slots(page[2] for page in news), news, strict=True), *others.items()):
        yield _Capture._make((0, *page[:5], slot))


def _match(
    pages: Sequence[_Capture], last: Iterable[_Capture], alike: Iterable[_Capture], numbers: Iterator[int]
) -> tuple[list[_Capture], list[_Capture]]:
    """Each page with its capture's number, and those of them that were renamed or moved."""
    last_of = {_place(each): each for each in last}
    by_content = defaultdict(list)
    for each in alike:
        by_content[each.collection, each.digest, each.captured_at].append(each)
    present = {_place(page): page.digest for page in pages}
    captures, moved = [], []
    for page in pages:
        before = last_of.get(_place(page))
        if before and page.snapshot:  # what is saved over a dated page is not older than it
            page = page._replace(captured_at=max(page.captured_at, before.captured_at))
        is_same_time = before is not None and before.captured_at == page.captured_at
        twins = by_content[page.collection, page.digest, page.captured_at]
        # The time of a dated page is its file's, which a copy may lose.
        if before and before.digest == page.digest and (is_same_time or page.snapshot):
            twin: _Capture | None = before
        elif is_same_time:  # it was edited, perhaps back to what it once was
            twin = None
        else:
            free = (each for each in twins if each.slot == page.slot or _place(each) not in present)
            twin = min(free, key=lambda each: each.slot != page.slot, default=None)
        captures.append(page._replace(number=twin.number if twin else next(numbers)))
        if twin is None:
            twins.append(captures[-1])
        elif _place(twin) != _place(page) and present.get(_place(twin)) != twin.digest:
            moved.append(captures[-1])
            twins[twins.index(twin)] = captures[-1]
    return captures, moved


def _removed(
    pages: Sequence[_Capture],
    new: Sequence[_Capture],
    last: Iterable[_Capture],
    moved: Iterable[_Capture],
    numbers: Iterator[int],
) -> Iterator[_Capture]:
    """The undated files that were deleted from a folder whose other pages are saved again."""
    saved_at: dict[str, datetime] = {}
    for each in (each for each in new if not each.snapshot):
        saved_at[each.collection] = max(each.captured_at, saved_at.get(each.collection, datetime.min))
    present, renamed = set(map(_place, pages)), {each.number for each in moved}
    for each in last:
        is_file = not each.snapshot and "#" not in each.page and each.digest != _REMOVED
        is_gone = _place(each) not in present and each.number not in renamed
        if is_file and is_gone and saved_at.get(each.collection, datetime.min) > each.captured_at:
            yield each._replace(number=next(numbers), digest=_REMOVED, captured_at=saved_at[each.collection])


def _note_snapshots(
    connection: Connection, snapshots: Collection[SnapshotKey], pages: list[rows.Row]
) -> None:
    """A stray undated file beside dated folders gets no time, so that it is not taken for the latest."""
    query = "SELECT collection, snapshot FROM _fiex.snapshots WHERE is_format_1"
    format_1 = set(rows.fetch(connection, query))
    noted = []
    for key, its in groupby(pages, lambda row: row[:2]):
        times = [page[4] for page in its if key[1] or page[5] != "other"]
        noted.append((*key, max(times, default=datetime.min), False, key in format_1))
    rows.delete(connection, ["_fiex.snapshots"], SNAPSHOT, snapshots)
    rows.insert(connection, "_fiex.snapshots", noted)


def _place(capture: _Capture) -> tuple[str, str, str]:
    return capture.collection, capture.snapshot, capture.slot


def _places(captures: Iterable[_Capture]) -> list[rows.Row]:
    return [(each.number, each.snapshot, each.page, each.slot) for each in captures]
