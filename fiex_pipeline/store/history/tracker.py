"""Follow a collection's offers from visit to visit, and tell what changed.

Only readings on one basis, or on bases that agree, are compared. Where the recipe changed, a capture has a
reading by each: the one that matches the visit before tells the news, and the other then takes its place,
telling only of prices that the first could not compare.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from fiex_pipeline.store.history.coverage import Coverage
from fiex_pipeline.store.history.linking import Linker, Sightings
from fiex_pipeline.store.history.state import (
    Change,
    Event,
    Findings,
    Observation,
    Page,
    Price,
    Reading,
    State,
    Track,
)
from fiex_pipeline.store.history.visits import NEWS

MOST_GONE_OFFERS = 200_000  # that are remembered, so that memory has a bound. One before them returns as new


class Tracker:
    def __init__(self, state: State, alike: Mapping[str, Collection[str]] | None = None) -> None:
        """`alike` has, for some bases, all those that find the same offers and prices."""
        _drop_long_gone(state)
        self._alike = alike or {}
        self._compared: set[int] = set()  # the tracks whose price this visit has held against an earlier one
        self.state = state
        self._linker = Linker(state)
        self._missed = {track.number for track in state.tracks.values() if track.status == "missed"}
        self._found = Findings()
        self._now = datetime.min
        self._price_kinds: dict[str, str] = {}  # by slot, of the readings that tell the news

    def follow(self, captures: Sequence[Sequence[Reading]], now: datetime) -> Findings:
        """Take in a visit: each capture's readings, oldest first."""
        self._found, self._now, self._compared = Findings(), now, set()
        turns = [self._in_turn(readings) for readings in captures]
        self._price_kinds = {first.slot: first.price_kind for first, *_ in turns}
        told = self._tell({first.slot: first for first, *_ in turns})
        for turn in range(1, max(map(len, turns))):
            self._replace({each[turn].slot: each[turn] for each in turns if len(each) > turn}, told)
        self.state.visits += 1
        return self._found

    def _in_turn(self, readings: Sequence[Reading]) -> list[Reading]:
        usable = [each for each in readings if each.outcome in NEWS] or readings[-1:]
        page = self.state.pages.get(usable[0].slot)
        recipe = page.recipe if page and page.recipe else self.state.recipe
        turns = [next((each for each in reversed(usable) if each.recipe == recipe), usable[0])]
        for reading in (*(each for each in usable if each.is_shown), usable[-1]):
            if reading is not turns[-1]:
                turns.append(reading)
        return turns

    def _link(
        self, read: Mapping[str, Reading], is_rereading: bool
    ) -> tuple[dict[int, Sightings], dict[str, list[int]]]:
        """The sightings of each track, and the tracks on each slot."""
        observations = [each for reading in read.values() for each in reading.observations]
        seen = self._linker.link(observations, read, is_rereading)
        numbers = {(each.slot, each.position): number for number, its in seen.items() for each in its}
        return seen, {
            slot: [numbers[slot, each.position] for each in reading.observations]
            for slot, reading in read.items()
        }

    def _tell(self, readings: Mapping[str, Reading]) -> dict[int, Sightings]:
        state, pages = self.state, self.state.pages
        read = {slot: reading for slot, reading in readings.items() if reading.outcome in NEWS}
        tracks_before = state.tracks_made
        seen, on_slots = self._link(read, is_rereading=False)
        coverage = Coverage(state, readings, on_slots, self._now)
        quiet = {slot for slot in read if slot in pages and self._is_read_otherwise(pages[slot], read[slot])}
        for number, sightings in seen.items():
            track, slot = state.tracks[number], sightings[0].slot
            if number <= tracks_before:
                event = self._return_or_stock(track, sightings, coverage)
            else:
                event = "new" if tracks_before and coverage.is_seen_new(number, slot) else None
            unread = list(filter(coverage.may_still_hold, track.slots)) if track.status == "listed" else []
            self._see(track, sightings, read, unread, may_tell=True)
            if event and slot not in quiet:
                self._event(track, event)
        left = {slot: pages[slot] for slot in read if slot in pages} | coverage.closed
        for slot, track in self._absent(left, seen):
            if others := [each for each in track.slots if each not in left and coverage.may_still_hold(each)]:
                track.slots = others
            elif slot in quiet:
                track.status = "unread"
            else:
                track.status, track.missed_at = "missed", self._now
                self._missed.add(track.number)
        self._tell_gone(coverage)
        self._remember(read, on_slots)
        return seen

    def _is_read_otherwise(self, page: Page, reading: Reading) -> bool:
        """What other selectors or another method find, or fail to, is no news of the store."""
        return page.scope not in ("", reading.scope) and page.basis not in self._alike.get(reading.basis, ())

    def _return_or_stock(self, track: Track, sightings: Sightings, coverage: Coverage) -> str | None:
        is_away = track.status == "gone"
        if (
            is_away
            and track.is_presumed_gone
            and any(coverage.was_unread_in(each.slot, track.gone_in) for each in sightings)
        ):
            self._event(track, "not gone", track.gone_in)
            is_away = False
        if _is_available(sightings):
            return "back_in_stock" if is_away or not track.is_available else None
        return "sold_out" if track.is_available else None

    def _tell_gone(self, coverage: Coverage) -> None:
        for track in (self.state.tracks[number] for number in sorted(self._missed)):
            if coverage.is_seen_gone(track):
                track.status, track.gone_in, track.slots = "gone", self.state.visits, []
                track.is_presumed_gone = not coverage.is_whole
                self._missed.remove(track.number)
                self._event(track, "gone")

    def _replace(self, read: Mapping[str, Reading], told: Mapping[int, Sightings]) -> None:
        """Take other readings of the same captures as the ones to compare with from now on."""
        seen, on_slots = self._link(read, is_rereading=True)
        self._take_back_misreadings(seen, read, told)
        for number, sightings in seen.items():
            track = self.state.tracks[number]
            if track.gone_in == self.state.visits:
                self._event(track, "not gone", track.gone_in)
            reading = read[sightings[0].slot]
            last = self._last_price(track, reading.basis)
            may_tell = (
                last is not None
                and last.seen_at < reading.captured_at
                and number not in self._compared
                and (number in told or last.recipe == reading.recipe)
            )
            others = [slot for slot in track.slots if slot not in read] if track.status == "listed" else []
            self._see(track, sightings, read, others, may_tell)
        for slot, track in self._absent({slot: self.state.pages[slot] for slot in read}, seen):
            track.slots.remove(slot)
            track.status = "listed" if track.slots else "unread"
        self._remember(read, on_slots)

    def _take_back_misreadings(
        self, seen: Mapping[int, Sightings], read: Mapping[str, Reading], told: Mapping[int, Sightings]
    ) -> None:
        """A change is none if a better reading of the same kind of price finds the old one."""

        def is_misread(change: Change) -> bool:
            if change.track not in seen or change.track not in told:
                return False
            first, again = told[change.track][0], seen[change.track][0]
            is_same_kind = self._price_kinds[first.slot] == read[again.slot].price_kind
            return is_same_kind and again.price == change.old_price

        self._found.changes = [change for change in self._found.changes if not is_misread(change)]

    def _absent(
        self, pages: Mapping[str, Page], seen: Mapping[int, Sightings]
    ) -> Iterable[tuple[str, Track]]:
        """The offers that these pages had, and that were not seen."""
        for slot, page in pages.items():
            for track in (self.state.tracks.get(number) for number in page.tracks if number not in seen):
                if track and track.status == "listed" and slot in track.slots:
                    yield slot, track

    def _see(
        self,
        track: Track,
        sightings: Sightings,
        read: Mapping[str, Reading],
        unread: list[str],
        may_tell: bool,
    ) -> None:
        """`unread` are its other slots, where it may still be."""
        shown = next((each for each in sightings if each.price is not None), sightings[0])
        is_ambiguous = self._is_ambiguous(track, sightings, read[shown.slot].basis, bool(unread))
        if not is_ambiguous:
            self._take_price(track, shown, read[shown.slot], may_tell)
        track.status, track.is_available = "listed", _is_available(sightings)
        track.slots = list(dict.fromkeys((*(each.slot for each in sightings), *unread)))
        track.title, track.url, track.price, track.currency = (
            shown.title,
            shown.url,
            shown.price,
            shown.currency,
        )
        self._missed.discard(track.number)
        self._found.links += ((each, track.number, is_ambiguous) for each in sightings)

    def _is_ambiguous(self, track: Track, sightings: Sightings, basis: str, is_elsewhere: bool) -> bool:
        """Whether it has several prices now, or may have one more on a page that was not read."""
        prices = {each.price for each in sightings if each.price is not None}
        if len(sightings) > 1 and track.has_only_a_title:
            by_slot = defaultdict(set)
            for each in sightings:
                by_slot[each.slot].add(each.price)
            if any(len(its) > 1 for its in by_slot.values()):
                self._event(track, "twins")
        if len(prices) > 1:
            track.is_split, track.rival_prices = True, sorted(prices)
            return True
        if is_elsewhere and (track.is_split or track.has_only_a_title):
            last = self._last_price(track, basis)
            return last is None or prices != {last.amount}
        track.is_split = False
        return False

    def _last_price(self, track: Track, basis: str) -> Price | None:
        """The newest that a price on this basis can be compared with."""
        if basis not in self._alike:
            return track.prices.get(basis)
        comparable = (price for each, price in track.prices.items() if each in self._alike[basis])
        return max(comparable, key=lambda price: price.seen_at, default=None)

    def _take_price(self, track: Track, seen: Observation, reading: Reading, may_tell: bool) -> None:
        old = self._last_price(track, reading.basis)
        if seen.price is None or (old and old.seen_at > reading.captured_at):
            return
        new = Price(seen.price, seen.currency, seen.currency_raw, reading.captured_at, reading.recipe)
        track.prices[reading.basis] = new
        if not (may_tell and old):
            return
        self._compared.add(track.number)
        if old.amount == new.amount or not _is_one_currency(old, new):
            return
        track.prices = {reading.basis: new}  # or a return to another basis would tell this change again
        if not (new.amount in track.rival_prices and track.has_only_a_title):  # or it may be a namesake's
            change = (seen.title, old.amount, new.amount, new.currency, old.seen_at, new.seen_at, seen.url)
            self._found.changes.append(Change(track.number, self.state.visits, *change))

    def _event(self, track: Track, event: str, about: int | None = None) -> None:
        details = (track.title, event, self._now, track.price, track.currency, track.url, about)
        self._found.events.append(Event(track.number, self.state.visits, *details))

    def _remember(self, read: Mapping[str, Reading], on_slots: Mapping[str, list[int]]) -> None:
        visit = self.state.visits
        for slot, reading in read.items():
            known_in = self.state.pages[slot].known_in if slot in self.state.pages else visit
            page = Page(
                known_in, visit, None, on_slots[slot], reading.recipe, reading.scope, reading.has_next
            )
            page.is_product, page.basis = reading.outcome == "product", reading.basis
            self.state.pages[slot], self.state.recipe = page, reading.recipe


def _is_available(sightings: Sightings) -> bool:
    return any(each.in_stock is not False for each in sightings)


def _is_one_currency(old: Price, new: Price) -> bool:
    if old.currency and new.currency:
        return old.currency == new.currency
    return old.currency_raw == new.currency_raw


def _drop_long_gone(state: State) -> None:
    away = (track for track in state.tracks.values() if track.status in ("missed", "gone"))
    for _, number in sorted((track.missed_at, track.number) for track in away)[:-MOST_GONE_OFFERS]:
        del state.tracks[number]
