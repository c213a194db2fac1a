"""Which of an offer's prices to believe.

An unknown value leaves the last known one in place. A price is unknown when there is none, when there are
several, and until enough visits have shown it. So doubt holds back one offer, and only for a while.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading
from fiex_pipeline.history.state import (
    PATIENCE,
    RECENT,
    DoubtedPrice,
    KnownPrice,
    OfferState,
    Sighting,
    State,
)

# How many times higher or lower a price may be, before it is doubted.
_RATIO_IF_UNSURE = 3  # such as an instalment
_RATIO_OF_A_LEAP = 10
_RATIO_OF_A_MISREADING = 50  # such as a lost decimal mark
_RATIO_OF_A_MISREAD_VISIT = 5  # if most of a visit's prices move so far
_LEAST_PRICES_A_VISIT = 3
_ROUNDING = Decimal("0.005")  # of a ratio


class PageObservation(NamedTuple):
    """An observation, and the page that it is on."""

    seen: Observation
    page: PageReading


class PriceEvidence(NamedTuple):
    """What a visit says about one offer's price, besides the price itself."""

    trusted_slots: Collection[str]
    is_visit_misread: bool = False
    is_on_unread_page: bool = False
    has_other_watches: bool = False


class Move(NamedTuple):
    old_price: Decimal
    old_captured_at: datetime


class PriceUpdate(NamedTuple):
    """With no series, the price is left out of charts."""

    series: int | None = None
    move: Move | None = None


def rank(shown: PageObservation) -> tuple[bool, ...]:
    """The observation to go by sorts first."""
    seen, page = shown
    return seen.price is None, not seen.is_sure, page.outcome is not PageOutcome.PRODUCT, seen.is_sponsored


def known_price(offer: OfferState, seen: Observation) -> KnownPrice | None:
    """The offer's last price in the currency of this observation. One with no sign may be in any."""
    for price in offer.prices:
        is_coded = price.currency and seen.currency
        if price.currency == seen.currency if is_coded else price.currency_raw == seen.currency_raw:
            return price
    last = offer.last_price
    return None if last and _has_currency(last) and _has_currency(seen) else last


def _has_currency(price: KnownPrice | Observation) -> bool:
    return bool(price.currency or price.currency_raw)


def survey(state: State, pages: Iterable[PageReading]) -> bool:
    """Trust the slots that show known prices. Returns whether the visit's prices seem to be misread."""
    has_leapt: Counter[bool] = Counter()
    for seen in (each for page in pages for each in page.observations if each.price is not None):
        if old := known_price(state.offers[seen.offer_key], seen):
            has_leapt[_ratio(old.amount, seen.price) >= _RATIO_OF_A_MISREAD_VISIT] += 1
            if seen.price_slot and seen.is_sure and seen.price == old.amount:
                state.habits.price_slots.add(seen.price_slot)
    return has_leapt[True] >= max(_LEAST_PRICES_A_VISIT, has_leapt[False] + 1)


def update(
    offer: OfferState, sighting: Sighting, shown: Sequence[PageObservation], context: PriceEvidence
) -> PriceUpdate:
    """Take in what one visit showed of an offer, best first."""
    seen, page = shown[0]
    if seen.price is None:
        return PriceUpdate(offer.last_price.series if offer.last_price else 0)
    old = known_price(offer, seen)
    had_several = sighting.has_several_prices
    if _is_ambiguous(offer, sighting, shown, old, context.is_on_unread_page):
        return PriceUpdate()
    if old is None and context.is_visit_misread:
        return PriceUpdate()
    if old is None or seen.price == old.amount or not _is_comparable(offer, old, shown[0], had_several):
        return PriceUpdate(_set_price(offer, sighting, shown[0]))
    # A watch that disagrees with another, as a branch or a stale card does, is compared with itself.
    own = sighting.amount if sighting.series == old.series else None
    disagrees = context.has_other_watches and (sighting.disagrees or own in (None, seen.price))
    before = (own or seen.price) if disagrees or sighting.disagrees else old.amount
    move = Move(before, old.seen_at) if before != seen.price else None
    if move:
        doubted = sighting.doubted = _doubted_again(sighting.doubted, shown[0], seen.price)
        needed = _visits_to_believe(replace(old, amount=before), seen, seen.price, context)
        is_corrected = seen.is_sure and not old.is_sure
        if needed is None and (is_corrected or page.captured_at - doubted.since > PATIENCE):
            return PriceUpdate(_set_price(offer, sighting, shown[0]))
        if needed is None or doubted.visits < needed:
            return PriceUpdate()
    if disagrees:
        sighting.believe(seen.price, old.series, disagrees=True)
        return PriceUpdate(None, move)
    return PriceUpdate(_set_price(offer, sighting, shown[0], is_move=True), move)


def rebase(
    offer: OfferState, sighting: Sighting, shown: Sequence[PageObservation], as_first_read: Decimal | None
) -> int | None:
    """Take in a later reading of the same bytes. Returns the price's series."""
    seen, page = shown[0]
    if seen.price is None:
        return offer.last_price.series if offer.last_price else 0
    old = known_price(offer, seen)
    if _is_ambiguous(offer, sighting, shown, old, is_elsewhere=False):
        return None
    if old and old.amount != seen.price:
        is_same_settings = page.price_settings in old.price_settings
        if seen.price == as_first_read or (is_same_settings and old.is_sure and not seen.is_sure):
            old.price_settings.add(page.price_settings)  # what was in doubt stays so
            return None
    return _set_price(offer, sighting, shown[0])


def _set_price(offer: OfferState, sighting: Sighting, shown: PageObservation, is_move: bool = False) -> int:
    """Make this the offer's price. If it differs and is no move, it starts a series. Returns its series."""
    seen, page = shown
    assert seen.price is not None
    old = known_price(offer, seen)
    series = max((each.series for each in offer.prices), default=-1) + 1
    signed = seen if _has_currency(seen) else old or seen
    new = KnownPrice(seen.price, page.captured_at, series, seen.price, signed.currency, signed.currency_raw)
    new.price_settings, new.slot, new.list_price = {page.price_settings}, seen.price_slot, seen.list_price
    new.is_sure = seen.is_sure
    if old and old.amount == new.amount:
        new.price_settings |= old.price_settings
    if old and (is_move or old.amount == new.amount):
        new.series, new.earlier, new.is_sure = old.series, old.earlier, old.is_sure or seen.is_sure
        new.lowest = min(old.lowest, new.amount)
        if old.amount != new.amount:
            earlier = (*old.earlier, (old.amount, old.seen_at))
            new.earlier = [each for each in earlier if new.seen_at - each[1] <= RECENT]
    offer.prices = [new, *(each for each in offer.prices if each is not old)]
    sighting.believe(new.amount, new.series)
    return new.series


def _is_ambiguous(
    offer: OfferState,
    sighting: Sighting,
    shown: Sequence[PageObservation],
    old: KnownPrice | None,
    is_elsewhere: bool,
) -> bool:
    """Whether it has several prices now, or may have one more on a page that was not read."""
    price = shown[0].seen.price
    rivals = [each for each in shown if each.seen.price not in (None, price)]
    has_only_a_title = not any(each.product_id or each.gtin or each.link for each in offer.identities)
    if has_only_a_title and any(each.page is shown[0].page for each in rivals):
        offer.namesakes_prices |= {each.seen.price for each in shown if each.seen.price is not None}
    may_have_another = is_elsewhere and (sighting.has_several_prices or has_only_a_title)
    sighting.has_several_prices = bool(rivals) or (is_elsewhere and sighting.has_several_prices)
    if any(rank(each) == rank(shown[0]) for each in rivals):
        return True
    is_own_page = shown[0].page.outcome is PageOutcome.PRODUCT and not has_only_a_title
    return may_have_another and not is_own_page and (old is None or old.amount != price)


def _is_comparable(offer: OfferState, old: KnownPrice, shown: PageObservation, had_several: bool) -> bool:
    """Not if other settings read it, or if a product of the same title may have taken the offer's place."""
    may_be_namesake = offer.namesakes_prices and (had_several or shown.seen.price in offer.namesakes_prices)
    return shown.page.price_settings in old.price_settings and not may_be_namesake


def _visits_to_believe(
    old: KnownPrice, seen: Observation, amount: Decimal, context: PriceEvidence
) -> int | None:
    """How many visits in a row must show a new amount. A misreading gets None: it is never a move."""
    ratio = _ratio(old.amount, amount)
    is_leap = ratio >= (_RATIO_OF_A_MISREAD_VISIT if context.is_visit_misread else _RATIO_OF_A_LEAP)
    if seen.list_price == old.amount or (seen.is_sure and old.list_price == amount):
        return 1 + (ratio >= _RATIO_OF_A_LEAP)  # a sale begins or ends, and the page says so
    is_new_slot = bool(old.slot) and seen.price_slot not in (None, old.slot, *context.trusted_slots)
    if is_leap:
        # A decimal mark that has moved, or one of ten or twelve instalments, divides the price exactly.
        is_exact = ratio.is_finite() and abs(ratio - round(ratio)) < _ROUNDING
        is_suspect = is_exact or is_new_slot or context.is_visit_misread or ratio >= _RATIO_OF_A_MISREADING
        # Some stores give what is sold out a huge price, so that nobody orders it.
        return None if is_suspect or not seen.is_sure or seen.in_stock is False else 2
    is_steady = not is_new_slot and seen.price_slot and ratio < _RATIO_IF_UNSURE
    return 1 + is_new_slot + (not seen.is_sure and not is_steady)


def _doubted_again(before: DoubtedPrice | None, shown: PageObservation, amount: Decimal) -> DoubtedPrice:
    """A price may move a little while it waits. One from elsewhere in the page starts the count again."""
    slot = shown.seen.price_slot
    if before and before.slot == slot and _ratio(before.amount, amount) < _RATIO_IF_UNSURE:
        return DoubtedPrice(amount, slot, before.since, before.visits + 1)
    return DoubtedPrice(amount, slot, shown.page.captured_at, 1)


def _ratio(one: Decimal, other: Decimal | None) -> Decimal:
    low, high = sorted((one, other or Decimal(0)))
    return high / low if low > 0 else Decimal("Infinity" if high else 1)
