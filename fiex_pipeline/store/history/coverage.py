"""How much of a collection one visit saw, and so what an offer's absence or arrival can mean."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta

from fiex_pipeline.sources.urls import UNFINISHED
from fiex_pipeline.store.history.slots import is_among, listing_of, page_order
from fiex_pipeline.store.history.state import Page, Reading, State, Track
from fiex_pipeline.store.history.visits import NEWS

# How long a page that is no longer saved, or that has never had an offer, holds back the others' news.
PATIENCE = timedelta(days=7)
_BEYOND = "\U0010ffff"  # stands for the pages past the last that was saved, and sorts after all


class Coverage:
    """Made before the visit's readings are put in the state. It updates the pages that were not read."""

    def __init__(
        self, state: State, readings: Mapping[str, Reading], tracks: Mapping[str, list[int]], now: datetime
    ) -> None:
        """`tracks` are those on each slot that was read, in order."""
        self._state, self._tracks = state, tracks
        self._readings = readings
        self._saved = {slot for slot in readings if readings[slot].outcome != "removed"}
        self._times_seen = Counter(track for its in tracks.values() for track in set(its))
        self.closed: dict[str, Page] = {}  # the pages that are no more, as they last were
        self._drop_dissolved()
        self._blind_slots = {slot for slot in tracks if slot in state.pages and state.pages[slot].read_in < 0}
        self._unread: dict[str, list[str]] = defaultdict(list)  # by listing: where an offer may be hiding
        self._awaited: set[str] = set()  # the unread pages that the page before still links to
        self._follow_next_links()
        self._note_unread(now)
        never_read = (
            slot for slot, page in state.pages.items() if page.read_in < 0 and self.may_still_hold(slot)
        )
        self._blind_listings = set(map(listing_of, (*self._blind_slots, *never_read))) - state.whole_listings
        state.whole_listings |= set(map(listing_of, tracks)) - self._unread.keys()
        self.is_whole = not self._unread and not self._lapsed and all(slot in tracks for slot in state.pages)

    def may_still_hold(self, slot: str) -> bool:
        """Whether a page that was not read is taken to have the offers that it had."""
        if slot in self._tracks or slot not in self._state.pages:
            return False
        return slot not in self._lapsed

    def is_seen_gone(self, track: Track) -> bool:
        """Whether an offer that has left its pages cannot have moved to one that was not read."""
        return all(
            not self._unread.get(listing_of(slot)) or self._only_lost(track, slot) for slot in track.slots
        )

    def is_seen_new(self, track: int, slot: str) -> bool:
        """Whether an offer that is seen for the first time cannot have been on a page that was never read."""
        if listing_of(slot) not in self._blind_listings:
            return True
        if self._readings[slot].outcome == "product":
            return slot not in self._blind_slots
        page, order = self._state.pages.get(slot), self._tracks[slot]
        return page is not None and not set(page.tracks).isdisjoint(order[order.index(track) :])

    def was_unread_in(self, slot: str, visit: int) -> bool:
        """Whether this is the slot's first reading since a visit that should have had it."""
        page = self._state.pages.get(slot)
        return page.read_in < visit and page.known_in <= visit if page else slot in self._blind_slots

    def _only_lost(self, track: Track, slot: str) -> bool:
        """A page whose offers had spilled onto a later one would be as full as before."""
        page, now = self._state.pages.get(slot), self._tracks.get(slot)
        if page is None or now is None or track.number not in page.tracks:
            return False
        if page.is_product:
            return True
        if (self._readings[slot].next_url or "").endswith(UNFINISHED):
            return False
        is_first = all(page_order(slot) < page_order(other) for other in self._unread[listing_of(slot)])
        return set(now) < set(page.tracks) and is_first

    def _drop_dissolved(self) -> None:
        """A page that is not saved any more, and whose offers are elsewhere, was renamed or has emptied."""
        pages = self._state.pages
        absent = [slot for slot in pages if slot not in self._saved]
        on_new = {track for slot, tracks in self._tracks.items() if slot not in pages for track in tracks}
        for slot in absent:
            had = pages[slot].tracks
            is_renamed = 2 * len(on_new.intersection(had)) >= len(had)
            if had and not pages[slot].is_product and (is_renamed or self._times_seen.keys() >= set(had)):
                self.closed[slot] = pages.pop(slot)

    def _follow_next_links(self) -> None:
        """Find the pages that a listing has lost from its end, and those that were there but never saved."""
        listings = defaultdict(list)
        for slot in self._state.pages.keys() | self._tracks.keys():
            listings[listing_of(slot)].append(slot)
        for slots in listings.values():
            self._follow_listing(sorted(slots, key=page_order))

    def _follow_listing(self, slots: list[str]) -> None:
        pages = self._state.pages
        has_pager = any(slot in self._tracks and self._readings[slot].has_next for slot in slots)
        before = Page(-1, read_in=self._state.visits)  # the page before, as it was last read
        links_on = is_end = False  # what is now known of the page before
        for slot in slots:
            page = pages.get(slot)
            if slot in self._tracks:
                if page is None and before.has_next:
                    self._blind_slots.add(slot)
                links_on = self._readings[slot].has_next
                is_end = not links_on
            elif page:
                came_since = page.read_in < 0 or page.known_in > before.read_in
                if is_end and (before.has_next or (has_pager and came_since and slot not in self._readings)):
                    self.closed[slot] = pages.pop(slot)
                else:
                    self._awaited.update([slot] if links_on else [])
                    links_on, is_end = page.has_next or (links_on and page.read_in < 0), False
            if page and page.read_in >= 0:
                before = page
        saved = [slot for slot in slots if slot in self._saved]
        if any(self._stops_short(slot, is_last=slot == saved[-1]) for slot in saved):
            self._unread[listing_of(saved[0])].append(_BEYOND)

    def _stops_short(self, slot: str, is_last: bool) -> bool:
        """Whether a page links to one that was not saved. Of files, only their order can tell."""
        reading = self._readings[slot]
        if slot not in self._tracks or not reading.has_next or not self._has_own_offers(slot):
            return False
        if reading.next_url and slot.startswith("/"):
            return not is_among(reading.next_url, slot, self._saved)
        return is_last

    def _has_own_offers(self, slot: str) -> bool:
        """A pager that has no end repeats its last page."""
        return any(self._times_seen[track] == 1 for track in self._tracks[slot])

    def _note_unread(self, now: datetime) -> None:
        pages = self._state.pages
        self._lapsed: set[str] = set()
        for slot, reading in self._readings.items():
            if reading.outcome == "failed" and slot not in self.closed:
                pages.setdefault(slot, Page(self._state.visits))
        for slot, page in list(pages.items()):
            outcome = self._readings[slot].outcome if slot in self._readings else None
            if outcome in NEWS:
                continue
            if outcome == "unchanged" and page.read_in >= 0:
                page.unread_since = None
                continue
            page.unread_since = page.unread_since or now
            if outcome == "removed" and slot not in self._awaited:
                self.closed[slot], page.is_removed = page, True
            is_refused = outcome == "failed" and page.tracks
            if page.is_removed or (now - page.unread_since > PATIENCE and not is_refused):
                self._lapsed.add(slot)
                if page.read_in < 0 and outcome is None:
                    del pages[slot]
            elif not page.is_product and (page.tracks or page.read_in < 0 or outcome == "failed"):
                self._unread[listing_of(slot)].append(slot)
