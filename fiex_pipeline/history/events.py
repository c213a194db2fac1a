"""Give each event an id that lasts, and decide whether it may be sent.

Folding a batch again makes its events again. One that was stored before keeps its id and `muted`, even if
its time has moved within the batch, as it does when a run lands between two pages of one saving.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from fiex_pipeline.history.batches import Batch
from fiex_pipeline.history.state import Findings, OfferEvent, State, WatchEvent


class StoredEvent(NamedTuple):
    event_id: str
    subject: str  # the offer's key, or the watch's address
    event: str
    new_price: Decimal | None
    captured_at: datetime
    muted: bool


class LoggedEvents(NamedTuple):
    """Each event comes after its id."""

    events: list[tuple[str, OfferEvent]]
    watch_events: list[tuple[str, WatchEvent]]


class EventLog:
    def __init__(
        self, collection: str, stored: Iterable[StoredEvent], known: State, visited_at: Mapping[str, datetime]
    ) -> None:
        """The last two are the state and each watch's last visit, as the previous run left them."""
        self._collection, self._visited_at = collection, visited_at
        self._last_visit = max(visited_at.values(), default=datetime.min)
        self._as_of = {key: offer.as_of for key, offer in known.offers.items() if offer.as_of}
        self._stored: dict[str, list[StoredEvent]] = defaultdict(list)
        self._taken = set()
        for each in sorted(stored, key=lambda each: each.captured_at):
            self._stored[_signature(each.subject, each.event, each.new_price)].append(each)
            self._taken.add(each.event_id)

    def add(self, batch: Batch, found: Findings, is_new: bool, is_last: bool) -> LoggedEvents:
        """An event is news if its batch has a new page, and nothing later was known of its offer or watch.

        A collection's first run has no news, but for the watches that its last batch finds not working.
        """
        start, end = min(batch.times), max(batch.times)
        logged, has_history = LoggedEvents([], []), bool(self._visited_at)
        for event in found.events:
            is_news = is_new and has_history and self._as_of.get(event.offer_key, self._last_visit) <= end
            signature = _signature(event.offer_key, event.event, event.new_price)
            event_id, muted = self._identify(signature, start, end, not is_news)
            logged.events.append((event_id, event._replace(muted=muted)))
        for notice in [*found.watch_events, *self._late_recoveries(found, start, end)]:
            is_news = is_new and (has_history or is_last) and self._visited_at.get(notice.watch, end) <= end
            event_id, muted = self._identify(_signature(notice.watch, notice.event), start, end, not is_news)
            logged.watch_events.append((event_id, notice._replace(muted=muted)))
        return logged

    def _late_recoveries(self, found: Findings, start: datetime, end: datetime) -> Iterator[WatchEvent]:
        """A visit may have been reported as failed before its other pages came. Then it has recovered."""
        for visit in (each for each in found.visits if each.outcome.is_working):
            for told in self._stored.get(_signature(visit.watch, "stopped"), ()):
                if not told.muted and start <= told.captured_at <= end:
                    yield WatchEvent(
                        visit.watch, "stopped", told.captured_at, False, "its first pages failed"
                    )
                    yield WatchEvent(visit.watch, "recovered", visit.captured_at, False, None)

    def _identify(self, signature: str, start: datetime, end: datetime, muted: bool) -> tuple[str, bool]:
        for each in self._stored.get(signature, ()):
            if start <= each.captured_at <= end:
                self._stored[signature].remove(each)
                return each.event_id, each.muted
        event_id = _hash(f"{self._collection}\n{signature}\n{start.isoformat()}")
        while event_id in self._taken:  # a dated page that is edited twice has two batches at one time
            event_id = _hash(event_id)
        self._taken.add(event_id)
        return event_id, muted


def _signature(subject: str, event: str, new_price: Decimal | None = None) -> str:
    """A day that arrives late may change a move's old price and its direction, but not where it led."""
    return f"{subject}\n{new_price:.4f}" if event in ("fell", "rose") else f"{subject}\n{event}"


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]
