"""The fold: a collection's state and its next visits give the next state and the events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal

from msgspec.structs import replace

from fiex_pipeline.history import redirects, titles, values
from fiex_pipeline.history.coverage import Coverage, cover
from fiex_pipeline.history.linking import Linker
from fiex_pipeline.history.readings import SAVED_BY_HAND, Identity, PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import (
    PATIENCE,
    Findings,
    KnownPrice,
    LinkedObservation,
    OfferEvent,
    OfferState,
    Outcome,
    Sighting,
    State,
    Status,
    VisitSummary,
    WatchEvent,
    WatchState,
)
from fiex_pipeline.history.values import Context, Shown
from fiex_pipeline.model.visit import Ending

_LEAST_OVERLAP_OF_VARIANTS = 0.7  # of the titles that one product's page shows on two days
_LEAST_PRICES_TO_AGREE = 5  # for two settings to be taken to read a store alike
_CAUSES = {
    PageOutcome.BLOCKED: "the store sent a check, a sign-in form or an error",
    PageOutcome.NOT_FOUND: "the store says that the page or the product is gone",
    PageOutcome.FAILED: "a page could not be read",
    PageOutcome.EMPTY: "a page has no offers",
    PageOutcome.OTHER: "nothing on the page reads as an offer",
}


def fold(state: State, visits: Sequence[VisitReading]) -> tuple[State, Findings]:
    """Take in a batch: the visits that were made together, one for each watch.

    They are folded together so that an offer which moves from one watch to another is no news. The result
    depends on the arguments alone. The state is reused for it, since a copy would cost more than the fold.
    """
    for visit in visits:
        if visit.watch not in state.watches:
            state.watches[visit.watch] = redirects.adopt_pages(state, visit)
    batch = _Batch(state, max((visit.ended_at for visit in visits), default=datetime.min))
    linked = [redirects.own_pages(state, visit) for visit in _link(state, visits)]
    covered = [(visit, batch.follow_pages(visit)) for visit in linked]
    for visit, coverage in covered:
        batch.follow_offers(visit, coverage)
    for key in sorted({key for _, coverage in covered for key in coverage.left}):
        batch.note_if_gone(key)
    for visit in linked:
        batch.take_baselines(visit)
    for page in (
        each for visit in visits for first in visit.pages for each in (first, first.baseline) if each
    ):
        places = ((page.capture, page.reading, seen.position) for seen in page.observations)
        batch.found.observations += (
            LinkedObservation(*at, *batch.links.get(at, (None, None))) for at in places
        )
    return state, batch.found


def _link(state: State, visits: Sequence[VisitReading]) -> list[VisitReading]:
    if not any(page.observations for visit in visits for page in visit.pages):
        return list(visits)
    moved = {identity: key for visit in visits for identity, key in redirects.moved_products(state, visit)}
    linker = Linker(state, [visit.watch for visit in visits])
    pages = iter(linker.link([page for visit in visits for page in visit.pages], moved))
    return [replace(visit, pages=[next(pages) for _ in visit.pages]) for visit in visits]


class _Batch:
    def __init__(self, state: State, now: datetime) -> None:
        self.found = Findings()
        self.links: dict[tuple[int | None, int, int], tuple[str, int | None]] = {}  # the key and the series
        self._state, self._now = state, now
        self._trusted_slots = state.habits.price_slots

    def follow_pages(self, visit: VisitReading) -> Coverage:
        """Find what has left the watch, and note how the visit went."""
        watch = self._state.watches[visit.watch]
        before = {page.key: watch.pages[page.key].offers for page in visit.pages if page.key in watch.pages}
        coverage = cover(watch, visit)
        for old, new in self._swapped_variants(visit, watch, before):
            watch.missing.pop(old, None)
            coverage.left.discard(old)
            coverage.forgotten.add(old)
            coverage.may_be_new.discard(new)
        for key in (coverage.left | coverage.forgotten) & self._state.offers.keys():
            self._state.offers[key].sightings.pop(visit.watch, None)
        self._report(visit, watch, coverage.outcome)
        return coverage

    def _swapped_variants(
        self, visit: VisitReading, watch: WatchState, before: Mapping[str, list[str]]
    ) -> Iterator[tuple[str, str]]:
        """The pairs of offers of which one has taken the other's place: another size, or a used copy."""
        offers, held = self._state.offers, watch.offers()
        for page in visit.pages:
            left = [key for key in before.get(page.key, ()) if key not in held and key in offers]
            shown = (seen for seen in page.observations if left)
            for seen in (each for each in shown if visit.watch not in offers[each.offer_key].sightings):
                for key in left:
                    if _is_variant(seen.identity, offers[key].identities[0], page):
                        yield key, seen.offer_key

    def _report(self, visit: VisitReading, watch: WatchState, outcome: Outcome) -> None:
        outcomes = {page.outcome for page in visit.pages}
        cause = visit.error or next((words for each, words in _CAUSES.items() if each in outcomes), None)
        cause = None if outcome is Outcome.COMPLETE else cause
        was_working = watch.outcome.is_working if watch.outcome else visit.watch != SAVED_BY_HAND
        if was_working and not outcome.is_working:
            self.found.watch_events.append(WatchEvent(visit.watch, "stopped", visit.ended_at, False, cause))
        elif outcome.is_working and not was_working and (watch.worked_at or visit.ending):
            self.found.watch_events.append(WatchEvent(visit.watch, "recovered", visit.ended_at, False, None))
        watch.outcome = outcome
        watch.worked_at = visit.ended_at if outcome.is_working else watch.worked_at
        is_refused = visit.ending in (Ending.BLOCKED, Ending.DISALLOWED) or PageOutcome.BLOCKED in outcomes
        is_blocked = outcome is Outcome.FAILED and is_refused and visit.ending is not Ending.ERROR
        held = watch.offers()
        counts = len(visit.pages), len(held), min(held) if len(held) == 1 else None
        self.found.visits.append(
            VisitSummary(visit.watch, visit.ended_at, outcome, is_blocked, cause, *counts)
        )

    def follow_offers(self, visit: VisitReading, coverage: Coverage) -> None:
        is_misread = values.survey_prices(self._state, visit.pages)
        trusted_slots, watch = frozenset(self._trusted_slots), self._state.watches[visit.watch]
        silences = values.meanings_of_silence(self._state, visit.pages)
        held = watch.offers()
        for key, shown in _by_offer(visit.pages).items():
            offer = self._state.offers[key]
            is_shared = any(self._is_active(each) for each in offer.sightings if each != visit.watch)
            context = Context(trusted_slots, is_misread, key in coverage.on_unread_pages, is_shared)
            sighting = offer.sightings.setdefault(visit.watch, Sighting()) if key in held else Sighting()
            seen, page = shown[0]
            lows = values.lowest_prices(values.known_price(offer, seen) or _price_of(offer), page.captured_at)
            series, move = values.update_price(offer, sighting, shown, context)
            event = None
            if key in held:
                is_available = values.availability(offer, shown, silences[page.key])
                event = _update_stock(offer, sighting, is_available, is_shared)
                event = "new" if key in coverage.may_be_new and _is_unlisted(offer) else event
            self._describe(offer, shown, series, is_listed=key in held)
            if move:
                kind = "fell" if seen.price is not None and seen.price < move.old_price else "rose"
                details = (move.old_price, seen.price, seen.currency, move.old_captured_at)
                self._emit(key, kind, page.captured_at, not move.is_sure, *details, lows)
            if event:
                is_unsure = bool(offer.prices) and not offer.prices[0].is_sure
                price = None if series is None and offer.prices else seen.price
                self._emit(key, event, visit.ended_at, is_unsure, None, price, seen.currency, None, lows)

    def _describe(
        self, offer: OfferState, shown: Sequence[Shown], series: int | None, is_listed: bool
    ) -> None:
        seen, page = shown[0]
        offer.title, offer.variant, offer.url, offer.as_of = (
            seen.title,
            seen.variant,
            seen.url,
            page.captured_at,
        )
        offer.has_price = seen.price is not None
        if is_listed or offer.status is Status.UNSEEN:
            offer.status = Status.LISTED if is_listed else Status.ADVERTISED
        if (
            offer.is_available
            and seen.in_stock is not False
            and not (offer.stock_notice and seen.in_stock is None)
        ):
            offer.stock_notice = bool(seen.in_stock)
        if series is not None and seen.price_slot and seen.is_sure:
            self._trusted_slots.add(seen.price_slot)
        for each, its_page in shown:
            its_series = series if each.price in (None, seen.price) else None
            self.links[its_page.capture, its_page.reading, each.position] = each.offer_key, its_series

    def _is_active(self, watch: str) -> bool:
        """A watch that was removed or has long been failing says nothing of what is listed."""
        worked_at = self._state.watches[watch].worked_at
        return worked_at is not None and self._now - worked_at <= PATIENCE

    def note_if_gone(self, key: str) -> None:
        offer = self._state.offers.get(key)
        if offer and offer.status is Status.LISTED and not any(map(self._is_active, offer.sightings)):
            offer.status, offer.as_of = Status.GONE, self._now
            price = _price_of(offer)
            last = (price.amount, None, price.currency, price.seen_at) if price else (None, None, None, None)
            is_unsure = price is not None and not price.is_sure
            self._emit(key, "gone", self._now, is_unsure, *last, values.lowest_prices(price, self._now))

    def _emit(
        self,
        key: str,
        event: str,
        at: datetime,
        muted: bool,
        old_price: Decimal | None,
        new_price: Decimal | None,
        currency: str | None,
        old_at: datetime | None,
        lows: tuple[Decimal | None, Decimal | None],
    ) -> None:
        offer = self._state.offers[key]
        in_stock = offer.is_available if offer.stock_notice or not offer.is_available else None
        described = offer.title, offer.variant, old_price, new_price, currency, in_stock, offer.url
        self.found.events.append(OfferEvent(key, event, at, muted, *described, old_at, *lows))

    def take_baselines(self, visit: VisitReading) -> None:
        """Let later readings of the same bytes stand for their pages from now on. That makes no event."""
        if not (baselines := [page.baseline for page in visit.pages if page.baseline]):
            return
        state, watch = self._state, self._state.watches[visit.watch]
        pages, held_before = Linker(state, [visit.watch]).link(baselines), watch.offers()
        for page in (each for each in pages if each.key in watch.pages):
            listed = [
                o.offer_key for o in page.observations if not o.is_sponsored or o.offer_key in held_before
            ]
            known = watch.pages[page.key]
            known.offers, known.price_settings = list(dict.fromkeys(listed)), page.price_settings
        held = watch.offers()
        for key in (held_before - held) & state.offers.keys():
            state.offers[key].sightings.pop(visit.watch, None)
        agreeing: Counter[bool] = Counter()
        old_settings = {page.price_settings for page in visit.pages if page.baseline}
        as_first_read = {key: shown[0].seen.price for key, shown in _by_offer(visit.pages).items()}
        for key, shown in _by_offer(pages).items():
            offer, seen = state.offers[key], shown[0].seen
            sighting = offer.sightings.setdefault(visit.watch, Sighting()) if key in held else Sighting()
            agreeing[as_first_read.get(key, seen.price) == seen.price] += 1
            series = values.rebase_price(offer, sighting, shown, as_first_read.get(key))
            if seen.in_stock is not None:
                offer.is_available = sighting.is_available = seen.in_stock
            self._describe(offer, shown, series, is_listed=key in held)
        if agreeing[True] >= _LEAST_PRICES_TO_AGREE and not agreeing[False]:
            # The new settings read this store as the old ones did, so the absent offers' prices still hold.
            for price in (each for offer in state.offers.values() for each in offer.prices):
                if price.price_settings in old_settings:
                    price.price_settings = pages[0].price_settings


def _by_offer(pages: Iterable[PageReading]) -> dict[str, list[Shown]]:
    shown = defaultdict(list)
    for page in pages:
        for seen in page.observations:
            shown[seen.offer_key].append(Shown(seen, page))
    return {key: its if len(its) == 1 else values.best_first(its) for key, its in shown.items()}


def _price_of(offer: OfferState) -> KnownPrice | None:
    return offer.prices[0] if offer.prices else None


def _is_unlisted(offer: OfferState) -> bool:
    return offer.status in (Status.UNSEEN, Status.ADVERTISED)


def _is_variant(new: Identity, old: Identity, page: PageReading) -> bool:
    if page.outcome is PageOutcome.PRODUCT:
        return titles.overlap(new.title, old.title) >= _LEAST_OVERLAP_OF_VARIANTS
    return new.title == old.title and (new.kind != old.kind or bool(new.link and new.link == old.link))


def _update_stock(
    offer: OfferState, sighting: Sighting, is_available: bool | None, is_shared: bool
) -> str | None:
    """Returns the event, if there is one. A watch that only repeats itself does not overrule another."""
    before, was_available = sighting.is_available, offer.is_available
    if is_available is not None:
        sighting.is_available = is_available
        if not is_shared or was_available is None or before not in (None, is_available):
            offer.is_available = is_available
    if _is_unlisted(offer):
        return None
    if offer.is_available is False:
        return "sold_out" if was_available else None
    return "back_in_stock" if offer.status is Status.GONE or was_available is False else None
