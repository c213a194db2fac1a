"""Give each event an id that lasts, and decide whether it may be sent.

Folding a batch again makes its events again. One that was stored before keeps its id and its mark, even if
its time has moved within the batch, as it does when a run lands between two pages of one saving.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple


class StoredEvent(NamedTuple):
    event_id: str
    subject: str  # the offer's key, or the watch's address
    event: str
    new_price: Decimal | None
    captured_at: datetime
    muted: bool


class EventIds:
    def __init__(self, collection: str, stored: Iterable[StoredEvent]) -> None:
        self._collection = collection
        self._stored: dict[str, list[StoredEvent]] = defaultdict(list)
        self._taken = set()
        for each in sorted(stored, key=lambda each: each.captured_at):
            self._stored[_what(each.subject, each.event, each.new_price)].append(each)
            self._taken.add(each.event_id)

    def assign(
        self,
        subject: str,
        event: str,
        new_price: Decimal | None,
        span: tuple[datetime, datetime],
        is_news: bool,
    ) -> tuple[str, bool]:
        """The id of an event in the batch with this first and last time, and whether it is muted."""
        what = _what(subject, event, new_price)
        for each in self._stored.get(what, ()):
            if span[0] <= each.captured_at <= span[1]:
                self._stored[what].remove(each)
                return each.event_id, each.muted
        event_id = f"{self._collection}\n{what}\n{span[0].isoformat()}"
        # A dated page that is edited twice has two batches at one time.
        while (event_id := hashlib.sha256(event_id.encode(errors="replace")).hexdigest()[:20]) in self._taken:
            pass
        self._taken.add(event_id)
        return event_id, not is_news


def _what(subject: str, event: str, new_price: Decimal | None) -> str:
    """A day that arrives late may change a move's old price and its direction, but not where it led."""
    return f"{subject}\n{new_price:.4f}" if event in ("fell", "rose") else f"{subject}\n{event}"
