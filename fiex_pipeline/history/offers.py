"""Bring each offer's state up to date with what a visit showed of it, and make its events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from fiex_pipeline.history import prices, stock
from fiex_pipeline.history.coverage import Coverage, listed_offers
from fiex_pipeline.history.doubts import PATIENCE
from fiex_pipeline.history.linking import Linker
from fiex_pipeline.history.prices import BulkMove, PageObservation, PriceEvidence
from fiex_pipeline.history.readings import PageReading, VisitReading
from fiex_pipeline.history.state import (
    RECENT,
    Findings,
    KnownPrice,
    OfferEvent,
    OfferState,
    Sighting,
    State,
    Status,
)

_LEAST_PRICES_TO_AGREE = 5  # for two settings to be taken to read a store alike


def follow(
    state: State,
    visit: VisitReading,
    coverage: Coverage,
    bulk: Mapping[str | None, BulkMove],
    found: Findings,
) -> None:
    watch, now = state.watches[visit.watch], visit.ended_at
    trusted_slots = frozenset(state.habits.price_slots)
    no_notice = stock.meanings_of_no_notice(state, visit.pages)
    held = watch.offers()
    on_unread_pages = {key for page in watch.pages.values() if page.unread_since for key in page.offers}
    for key, shown in _by_offer(visit.pages).items():
        offer, (seen, page) = state.offers[key], shown[0]
        is_shared = _is_listed_by(state, (each for each in offer.sightings if each != visit.watch), now)
        sighting = offer.sightings.setdefault(visit.watch, Sighting()) if key in held else Sighting()
        before = offer.last_price if seen.price is None else prices.known_price(offer, seen)
        evidence = PriceEvidence(
            trusted_slots, bulk[prices.template_of(visit, page)], key in on_unread_pages, is_shared
        )
        series, move = prices.update(offer, sighting, shown, evidence)
        kind = stock.update(offer, sighting, shown, no_notice[page.key], is_shared) if key in held else None
        if key in coverage.may_be_new and not offer.status.was_listed:
            kind = "new"
        _remember(state, shown, series, key in held, found)
        price = None if series is None and offer.prices and not move else seen.price  # not one in doubt
        if move and price is not None:
            event = _event(key, offer, "fell" if price < move.old_price else "rose", page.captured_at, before)
            found.events.append(event._replace(new_price=price, currency=seen.currency, **move._asdict()))
        if kind:
            found.events.append(
                _event(key, offer, kind, now, before)._replace(new_price=price, currency=seen.currency)
            )


def note_if_gone(state: State, key: str, now: datetime, found: Findings) -> None:
    """The offer has left a watch. It is gone unless another still lists it."""
    offer = state.offers.get(key)
    if offer and offer.status is Status.LISTED and not _is_listed_by(state, offer.sightings, now):
        offer.status, offer.as_of, last = Status.GONE, now, offer.last_price
        event = _event(key, offer, "gone", now, last)
        if last:
            event = event._replace(
                old_price=last.amount, old_captured_at=last.seen_at, currency=last.currency
            )
        found.events.append(event)


def _event(key: str, offer: OfferState, kind: str, at: datetime, before: KnownPrice | None) -> OfferEvent:
    """With no prices yet. `before` is what was known of the price until then."""
    in_stock = offer.is_available if offer.stock_notice or not offer.is_available else None
    event = OfferEvent(
        key, kind, at, False, offer.title, offer.variant, None, None, None, in_stock, offer.url
    )
    if not before:
        return event
    recent = [before.amount, *(amount for amount, until in before.earlier if at - until <= RECENT)]
    return event._replace(lowest_before=before.lowest, lowest_30_days=min(recent))


def take_baselines(state: State, visit: VisitReading, found: Findings) -> None:
    """Let later readings of the same bytes stand for their pages from now on. That makes no event."""
    if not (baselines := [page.baseline for page in visit.pages if page.baseline]):
        return
    watch = state.watches[visit.watch]
    pages, held_before = Linker(state, [visit.watch]).link(baselines), watch.offers()
    for page in pages:
        if known := watch.pages.get(page.key):
            read = replace(known, offers=listed_offers(page, held_before), sections=page.sections())
            watch.pages[page.key] = replace(read, price_settings=page.price_settings)
    held = watch.offers()
    state.drop_sightings(visit.watch, held_before - held)
    as_first_read = {key: shown[0].seen.price for key, shown in _by_offer(visit.pages).items()}
    agreeing: Counter[bool] = Counter()
    for key, shown in _by_offer(pages).items():
        offer, seen = state.offers[key], shown[0].seen
        sighting = offer.sightings.setdefault(visit.watch, Sighting()) if key in held else Sighting()
        agreeing[as_first_read.get(key, seen.price) == seen.price] += 1
        series = prices.rebase(offer, sighting, shown, as_first_read.get(key))
        if seen.in_stock is not None:
            offer.is_available = sighting.is_available = seen.in_stock
        _remember(state, shown, series, key in held, found)
    if agreeing[True] >= _LEAST_PRICES_TO_AGREE and not agreeing[False]:
        # The new settings read this store as the old ones did, so the absent offers' prices still hold.
        old_settings = {page.price_settings for page in visit.pages if page.baseline}
        for offer in state.offers.values():
            prices.confirm_settings(offer, old_settings, pages[0].price_settings)


def _by_offer(pages: Iterable[PageReading]) -> dict[str, list[PageObservation]]:
    """Each offer's observations, the one to go by first."""
    shown = defaultdict(list)
    for page in pages:
        for seen in page.observations:
            shown[seen.offer_key].append(PageObservation(seen, page))
    return {key: its if len(its) == 1 else sorted(its, key=prices.rank) for key, its in shown.items()}


def _is_listed_by(state: State, watches: Iterable[str], now: datetime) -> bool:
    """A watch that was removed or has long been failing says nothing of what is listed."""
    times = (state.watches[watch].worked_at for watch in watches)
    return any(worked_at and now - worked_at <= PATIENCE for worked_at in times)


def _remember(
    state: State, shown: Sequence[PageObservation], series: int | None, is_listed: bool, found: Findings
) -> None:
    """Remember how the offer was last shown, and link its observations to it."""
    seen, page = shown[0]
    offer = state.offers[seen.offer_key]
    offer.title, offer.variant, offer.url = seen.title, seen.variant, seen.url
    offer.as_of, offer.has_price = page.captured_at, seen.price is not None
    if is_listed or offer.status is Status.UNSEEN:
        offer.status = Status.LISTED if is_listed else Status.ADVERTISED
    if offer.is_available and seen.in_stock is not False:
        offer.stock_notice = bool(offer.stock_notice or seen.in_stock)
    if series is not None and seen.price_slot and seen.is_sure:
        state.habits.price_slots.add(seen.price_slot)
    for each, its_page in shown:
        its_series = series if each.price in (None, seen.price) else None
        found.links[its_page.capture, its_page.reading, each.position] = each.offer_key, its_series
