"""Which of an offer's prices to believe.

An unknown value leaves the last known one in place. A price is unknown when there is none, when there are
several, and when it is in doubt. So doubt holds back one offer, and only for as long as it lasts.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading
from fiex_pipeline.history.state import PATIENCE, RECENT, KnownPrice, OfferState, Sighting, State

# How many times higher or lower a price may be, before it is doubted.
_RATIO_TO_CONFIRM = 10
_RATIO_OF_A_MISREADING = 50  # such as a lost decimal mark
_RATIO_OF_A_MISREAD_VISIT = 5  # if most of a visit's prices move so far
_LEAST_PRICES_A_VISIT = 3


class Shown(NamedTuple):
    """An observation, and the page that it is on."""

    seen: Observation
    page: PageReading


class Context(NamedTuple):
    """What a visit says about one offer's price, besides the price itself."""

    trusted_slots: Collection[str]
    is_visit_misread: bool = False
    is_on_unread_page: bool = False
    has_other_watches: bool = False


class Move(NamedTuple):
    old_price: Decimal
    old_captured_at: datetime
    is_sure: bool


class PriceUpdate(NamedTuple):
    """With no series, the price is left out of charts."""

    series: int | None = None
    move: Move | None = None


class _Doubt(Enum):
    UNSURE = auto()  # it waits for a sure reading
    UNCONFIRMED = auto()  # it waits for the next visit to show it again
    MISREAD = auto()  # it waits for a week, and then starts a new series with no event


def rank(shown: Shown) -> tuple[bool, ...]:
    """The observation to go by sorts first."""
    seen, page = shown
    return seen.price is None, not seen.is_sure, page.outcome is not PageOutcome.PRODUCT, seen.is_sponsored


def known_price(offer: OfferState, seen: Observation) -> KnownPrice | None:
    """The offer's last price in the currency of this observation."""
    for price in offer.prices:
        if (
            price.currency == seen.currency
            if price.currency and seen.currency
            else (price.currency_raw == seen.currency_raw)
        ):
            return price
    return None


def survey(state: State, pages: Iterable[PageReading]) -> bool:
    """Trust the slots that show known prices. Returns whether the visit's prices seem to be misread."""
    has_leapt: Counter[bool] = Counter()
    for seen in (each for page in pages for each in page.observations if each.price is not None):
        if old := known_price(state.offers[seen.offer_key], seen):
            has_leapt[_ratio(old.amount, seen.price) >= _RATIO_OF_A_MISREAD_VISIT] += 1
            if seen.price_slot and seen.price == old.amount:
                state.habits.price_slots.add(seen.price_slot)
    return has_leapt[True] >= max(_LEAST_PRICES_A_VISIT, has_leapt[False] + 1)


def update(offer: OfferState, sighting: Sighting, shown: Sequence[Shown], context: Context) -> PriceUpdate:
    """Take in what one visit showed of an offer, best first."""
    seen, page = shown[0]
    if seen.price is None:
        return PriceUpdate(offer.last_price.series if offer.last_price else 0)
    old = known_price(offer, seen)
    if _is_ambiguous(offer, sighting, shown, old, context.is_on_unread_page):
        return PriceUpdate()
    if old is None and context.is_visit_misread:
        return PriceUpdate()
    if old is None or (page.price_settings not in old.price_settings and old.amount != seen.price):
        return PriceUpdate(_set_price(offer, sighting, shown[0]))
    own = sighting.amount if sighting.series == old.series else None
    if sighting.disagrees and own is not None and not context.has_other_watches:
        old.amount, sighting.disagrees = own, False
    if seen.price != old.amount:
        if context.has_other_watches and (sighting.disagrees or own in (None, seen.price)):
            sighting.amount, sighting.series, sighting.disagrees = seen.price, old.series, True
            has_moved = own is not None and own != seen.price and not _doubt(old, seen, context)
            return PriceUpdate(None, Move(own, old.seen_at, seen.is_sure) if own and has_moved else None)
        if doubt := _doubt(old, seen, context):
            if not _has_waited(old, doubt, seen.price, page.captured_at):
                return PriceUpdate()
            if doubt is _Doubt.MISREAD:
                return PriceUpdate(_set_price(offer, sighting, shown[0]))
    is_sure = old.is_sure and (seen.is_sure or seen.list_price == old.amount)
    move = Move(old.amount, old.seen_at, is_sure) if seen.price != old.amount else None
    return PriceUpdate(_set_price(offer, sighting, shown[0], is_move=True), move)


def rebase(
    offer: OfferState, sighting: Sighting, shown: Sequence[Shown], as_first_read: Decimal | None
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


def _set_price(offer: OfferState, sighting: Sighting, shown: Shown, is_move: bool = False) -> int:
    """Make this the offer's price. If it differs and is no move, it starts a series. Returns its series."""
    seen, page = shown
    assert seen.price is not None
    old = known_price(offer, seen)
    series = max((each.series for each in offer.prices), default=-1) + 1
    new = KnownPrice(seen.price, page.captured_at, series, seen.price, seen.currency, seen.currency_raw)
    new.price_settings, new.slot, new.list_price = {page.price_settings}, seen.price_slot, seen.list_price
    new.is_sure = seen.is_sure
    if old and old.amount == new.amount:
        new.price_settings |= old.price_settings
    if old and (is_move or old.amount == new.amount):
        new.series, new.earlier, new.is_sure = old.series, old.earlier, old.is_sure or seen.is_sure
        if old.is_sure or not seen.is_sure or old.amount == new.amount:  # a misread low is no record
            new.lowest = min(old.lowest, new.amount)
            if old.amount != new.amount:
                earlier = (*old.earlier, (old.amount, old.seen_at))
                new.earlier = [each for each in earlier if new.seen_at - each[1] <= RECENT]
    offer.prices = [new, *(each for each in offer.prices if each is not old)]
    sighting.amount, sighting.series, sighting.disagrees = new.amount, new.series, False
    return new.series


def _is_ambiguous(
    offer: OfferState, sighting: Sighting, shown: Sequence[Shown], old: KnownPrice | None, is_elsewhere: bool
) -> bool:
    """Whether it has several prices now, or may have one more on a page that was not read."""
    price = shown[0].seen.price
    rivals = [each for each in shown if each.seen.price not in (None, price)]
    has_only_a_title = not any(each.product_id or each.gtin or each.link for each in offer.identities)
    if has_only_a_title and any(each.page is shown[0].page for each in rivals):
        offer.has_namesakes = True
    may_have_another = is_elsewhere and (sighting.has_several_prices or has_only_a_title)
    sighting.has_several_prices = bool(rivals) or (is_elsewhere and sighting.has_several_prices)
    if offer.has_namesakes or any(rank(each) == rank(shown[0]) for each in rivals):
        return True
    is_own_page = shown[0].page.outcome is PageOutcome.PRODUCT and not has_only_a_title
    return may_have_another and not is_own_page and (old is None or old.amount != price)


def _doubt(old: KnownPrice, seen: Observation, context: Context) -> _Doubt | None:
    ratio = _ratio(old.amount, seen.price)
    is_explained = seen.list_price == old.amount or (seen.is_sure and old.list_price == seen.price)
    if is_explained and ratio < _RATIO_TO_CONFIRM:  # a sale begins or ends, and the page says so
        return None
    if old.is_sure and not seen.is_sure:
        return _Doubt.UNSURE
    if ratio >= (_RATIO_OF_A_MISREAD_VISIT if context.is_visit_misread else _RATIO_OF_A_MISREADING):
        return _Doubt.MISREAD
    is_new_slot = old.slot and seen.price_slot not in (None, old.slot, *context.trusted_slots)
    return _Doubt.UNCONFIRMED if is_new_slot or ratio >= _RATIO_TO_CONFIRM else None


def _has_waited(old: KnownPrice, doubt: _Doubt, amount: Decimal, now: datetime) -> bool:
    doubted, since = old.doubted or (None, now)
    old.doubted = amount, since
    if doubt is _Doubt.MISREAD:
        return now - since > PATIENCE or not old.is_sure
    return doubt is _Doubt.UNCONFIRMED and doubted == amount


def _ratio(one: Decimal, other: Decimal | None) -> Decimal:
    low, high = sorted((one, other or Decimal(0)))
    return high / low if low > 0 else Decimal("Infinity" if high else 1)
