"""Decide which saved pages are new captures, and which readings of a capture are worth keeping."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from fiex_pipeline.history.batches import Batch
from fiex_pipeline.history.readings import PageOutcome
from fiex_pipeline.sources.page_keys import key_of_page

DELETED = ""  # the digest of a capture that records the deletion of an undated file
_LEAST_LOSS = 3  # offers, for a reading that has under half of them to be clearly worse


class SavedPage(NamedTuple):
    """A file's page, or the stored capture of one."""

    number: int  # of the capture
    collection: str
    snapshot: str
    page: str
    digest: str
    captured_at: datetime
    requested_url: str | None

    @property
    def place(self) -> tuple[str, str, str]:
        return self.collection, self.snapshot, self.page


class ReadingSummary(NamedTuple):
    """A row of _fiex.readings: what one version of the extractor made of a capture."""

    capture: int
    reading: int
    extractor_version: str
    price_settings: str
    outcome: PageOutcome
    next_url: str | None
    offers: int
    rows_hash: str


def number_pages(
    pages: Sequence[SavedPage], last: Iterable[SavedPage], alike: Iterable[SavedPage], numbers: Iterator[int]
) -> list[SavedPage]:
    """Each page with the number of its capture. A rerun, a rename or a copy makes no new one.

    `last` is the newest stored capture of each place. `alike` are those with some page's content and time.
    """
    last_at = {each.place: each for each in last}
    present = {page.place: page.digest for page in pages}
    free = defaultdict(list)
    for each in alike:
        if present.get(each.place) != each.digest:
            free[each.collection, each.digest, each.captured_at].append(each)
    same_place = {(each.place, each.digest, each.captured_at): each for each in alike}
    numbered = []
    for page in pages:
        before, known = last_at.get(page.place), None
        if before and page.snapshot:  # a dated page's time of day is its file's, which a copy may lose
            page = page._replace(captured_at=max(page.captured_at, before.captured_at))
        if before and (before.captured_at == page.captured_at or page.snapshot):
            known = before if before.digest == page.digest else None  # if not, it was edited
        elif not (known := same_place.get((page.place, page.digest, page.captured_at))):
            renamed = free[page.collection, page.digest, page.captured_at]
            known = renamed.pop() if renamed else None
        numbered.append(page._replace(number=known.number if known else next(numbers)))
    return numbered


def deletions(
    pages: Sequence[SavedPage], new: Iterable[SavedPage], last: Iterable[SavedPage], numbers: Iterator[int]
) -> Iterator[SavedPage]:
    """A capture for each undated file that was deleted from a folder whose other pages are saved again."""
    saved_at: dict[str, datetime] = {}
    for each in (each for each in new if not each.snapshot):
        saved_at[each.collection] = max(each.captured_at, saved_at.get(each.collection, datetime.min))
    places, captures = {page.place for page in pages}, {page.number for page in pages}
    for each in last:
        is_file = not each.snapshot and "#" not in each.page and each.digest != DELETED
        is_gone = each.place not in places and each.number not in captures
        if is_file and is_gone and saved_at.get(each.collection, datetime.min) > each.captured_at:
            yield each._replace(number=next(numbers), digest=DELETED, captured_at=saved_at[each.collection])


def is_clearly_worse(new: ReadingSummary, old: ReadingSummary) -> bool:
    lost = old.offers - new.offers
    return lost > new.offers and (lost >= _LEAST_LOSS or not new.offers)


def needless_readings(
    batches: Sequence[Batch], readings: dict[int, list[ReadingSummary]]
) -> Iterator[ReadingSummary]:
    """The readings that can be dropped from captures that have two. `batches` are all of a collection's.

    The first reading is needed to compare with a day that could not be read again. The second is needed to
    compare with the next day, so one that is clearly worse is kept only for a page's last capture.
    """
    versions: dict[str, str] = {}  # by page: the version that its last capture hands on
    last_of_page = {key_of_page(each.page): each.number for batch in batches for each in batch.captures}
    version_before = None
    for batch in batches:
        version = version_before
        for capture in batch.captures:
            first, last = readings[capture.number][0], readings[capture.number][-1]
            key = key_of_page(capture.page)
            if first is not last and is_clearly_worse(last, first):
                if last_of_page[key] != capture.number and len(readings[last_of_page[key]]) > 1:
                    yield last
                    last = first
            elif first is not last and versions.get(key, version_before) in (None, last.extractor_version):
                yield first
            if last.outcome.has_offers:
                version = versions[key] = last.extractor_version
        version_before = version
