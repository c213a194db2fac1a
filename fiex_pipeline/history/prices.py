"""Which of an offer's prices to believe.

An unknown value leaves the last known one in place. A price is unknown when there is none, when there are
several, and until enough visits have shown it. So doubt holds back one offer, and only for a while.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from fiex_pipeline.history.doubts import A_WEEK, AT_ONCE, SECOND_VISIT, shown_again
from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import RECENT, DoubtedPrice, KnownPrice, OfferState, Sighting, State
from fiex_plugins.lexicon import read_lexicon

# How many times higher or lower a price may be, before it is doubted.
_RATIO_IF_UNSURE = 3  # such as an instalment
_RATIO_OF_A_LEAP = 10
_RATIO_OF_A_MISREADING = 50  # such as a lost decimal mark
_RATIO_OF_A_MISREAD_VISIT = 5  # if most of a visit's prices move so far
_LEAST_PRICES_A_VISIT = 3
_CHOSEN_CENTS = (0, 49, 50, 90, 95, 99)  # with which a seller ends a price


class BulkMove(Enum):
    """How most prices have moved at once."""

    NONE = auto()
    TAX = auto()  # by a rate of tax
    MISREAD = auto()  # manyfold


class PageObservation(NamedTuple):
    """An observation, and the page that it is on."""

    seen: Observation
    page: PageReading


class PriceEvidence(NamedTuple):
    """What a visit says about one offer's price, besides the price itself."""

    trusted_slots: Collection[str]
    bulk_move: BulkMove
    is_on_unread_page: bool
    has_other_watches: bool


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


def find_bulk_moves(state: State, visits: Sequence[VisitReading]) -> dict[str | None, BulkMove]:
    """How the prices of each template have moved. The slots that show known prices become trusted."""
    moves = defaultdict(list)
    for template, page in ((template_of(it, page), page) for it in visits for page in it.pages):
        for seen in (each for each in page.observations if each.price is not None):
            if old := known_price(state.offers[seen.offer_key], seen):
                moves[template].append((old.amount, seen))
                if seen.price_slot and seen.is_sure and seen.price == old.amount:
                    state.habits.price_slots.add(seen.price_slot)
    usual = BulkMove.TAX if _is_taxed([move for its in moves.values() for move in its]) else BulkMove.NONE
    bulk_moves: dict[str | None, BulkMove] = defaultdict(lambda: usual)
    for template, its in moves.items():
        leaps = sum(_ratio(old, seen.price) >= _RATIO_OF_A_MISREAD_VISIT for old, seen in its)
        is_misread = leaps >= _LEAST_PRICES_A_VISIT and 2 * leaps > len(its)
        bulk_moves[template] = BulkMove.MISREAD if is_misread else BulkMove.TAX if _is_taxed(its) else usual
    return bulk_moves


def template_of(visit: VisitReading, page: PageReading) -> str | None:
    """A watch's listings are taken to share one template, and the store's product pages another."""
    return None if page.outcome is PageOutcome.PRODUCT else visit.watch


def _is_taxed(moves: Sequence[tuple[Decimal, Observation]]) -> bool:
    """Whether most have lost or gained one rate of tax. A price or two must also look computed."""
    all_rates = read_lexicon("history")["tax_rates"]
    counts: Counter[float] = Counter()
    for old, seen in ((old, seen) for old, seen in moves if old != seen.price):
        net, gross = sorted((float(old), float(seen.price or 0)))
        is_chosen = round(100 * float(seen.price or 0)) % 100 in _CHOSEN_CENTS
        if len(moves) >= _LEAST_PRICES_A_VISIT or not is_chosen:
            rounding = min(0.5, net / 200) if net.is_integer() else 0.0
            rates = map(float, all_rates.get(seen.currency, all_rates["other"]))
            counts.update(rate for rate in rates if abs(gross / (1 + rate / 100) - net) <= rounding + 0.01)
    return 2 * max(counts.values(), default=0) > len(moves)


def update(
    offer: OfferState, sighting: Sighting, shown: Sequence[PageObservation], evidence: PriceEvidence
) -> PriceUpdate:
    """Take in what one visit showed of an offer, best first."""
    seen, page = shown[0]
    if seen.price is None:
        return PriceUpdate(offer.last_price.series if offer.last_price else 0)
    old = known_price(offer, seen)
    had_several = sighting.has_several_prices
    if _is_ambiguous(offer, sighting, shown, old, evidence.is_on_unread_page):
        return PriceUpdate()
    if old is None and evidence.bulk_move is not BulkMove.NONE:  # a first price would have the same fault
        return PriceUpdate()
    if old is None or seen.price == old.amount or not _is_comparable(offer, old, shown[0], had_several):
        return PriceUpdate(_set_price(offer, sighting, shown[0]))
    # A watch that disagrees with another, as a branch or a stale card does, is compared with itself.
    own = sighting.amount if sighting.series == old.series else None
    disagrees = evidence.has_other_watches and (sighting.disagrees or own in (None, seen.price))
    before = (own or seen.price) if disagrees or sighting.disagrees else old.amount
    move = Move(before, old.seen_at) if before != seen.price else None
    if move:
        doubted = sighting.doubted = _doubted_again(sighting.doubted, shown[0], seen.price)
        needed = _visits_to_believe(replace(old, amount=before), seen, evidence)
        is_corrected = needed == A_WEEK and seen.is_sure and not old.is_sure
        if not is_corrected and not doubted.doubt.is_settled(needed, page.captured_at):
            return PriceUpdate()
        if needed == A_WEEK:  # no move can be measured from a misreading
            return PriceUpdate(_set_price(offer, sighting, shown[0]))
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
    if _is_ambiguous(offer, sighting, shown, old, is_on_unread_page=False):
        return None
    if old and old.amount != seen.price:
        is_same_settings = page.price_settings in old.price_settings
        if seen.price == as_first_read or (is_same_settings and old.is_sure and not seen.is_sure):
            confirm_settings(offer, old.price_settings, page.price_settings)  # what was in doubt stays so
            return None
    return _set_price(offer, sighting, shown[0])


def confirm_settings(offer: OfferState, old: set[str], new: str) -> None:
    """The prices that the old settings read hold under the new ones."""
    offer.prices = [
        replace(price, price_settings=price.price_settings | {new}) if price.price_settings & old else price
        for price in offer.prices
    ]


def _set_price(offer: OfferState, sighting: Sighting, shown: PageObservation, is_move: bool = False) -> int:
    """Make this the offer's price. If it differs and is no move, it starts a series. Returns its series."""
    (seen, page), amount = shown, shown.seen.price
    assert amount is not None
    old, settings = known_price(offer, seen), {page.price_settings}
    if old and old.amount == amount:
        new = replace(old, price_settings=old.price_settings | settings)
    elif old and is_move:
        earlier = [
            it for it in (*old.earlier, (old.amount, old.seen_at)) if page.captured_at - it[1] <= RECENT
        ]
        new = replace(
            old, amount=amount, lowest=min(old.lowest, amount), earlier=earlier, price_settings=settings
        )
    else:
        series = max((each.series for each in offer.prices), default=-1) + 1
        new = KnownPrice(amount, page.captured_at, series, amount, price_settings=settings, is_sure=False)
    signed = seen if _has_currency(seen) else old or seen
    new = replace(
        new,
        seen_at=page.captured_at,
        currency=signed.currency,
        currency_raw=signed.currency_raw,
        slot=seen.price_slot,
        list_price=seen.list_price,
        is_sure=new.is_sure or seen.is_sure,
    )
    offer.prices = [new, *(each for each in offer.prices if each is not old)]
    sighting.believe(amount, new.series)
    return new.series


def _is_ambiguous(
    offer: OfferState,
    sighting: Sighting,
    shown: Sequence[PageObservation],
    old: KnownPrice | None,
    is_on_unread_page: bool,
) -> bool:
    """Whether it has several prices now, or may have one more on a page that was not read."""
    price = shown[0].seen.price
    rivals = [each for each in shown if each.seen.price not in (None, price)]
    has_only_a_title = not any(each.product_id or each.gtin or each.link for each in offer.identities)
    if has_only_a_title and any(each.page is shown[0].page for each in rivals):
        together = {each.seen.price for each in shown if each.seen.price is not None}
        offer.namesakes_prices = offer.namesakes_prices | together
    may_have_another = is_on_unread_page and (sighting.has_several_prices or has_only_a_title)
    sighting.has_several_prices = bool(rivals) or (is_on_unread_page and sighting.has_several_prices)
    if any(rank(each) == rank(shown[0]) for each in rivals):
        return True
    is_own_page = shown[0].page.outcome is PageOutcome.PRODUCT and not has_only_a_title
    return may_have_another and not is_own_page and (old is None or old.amount != price)


def _is_comparable(offer: OfferState, old: KnownPrice, shown: PageObservation, had_several: bool) -> bool:
    """Not if other settings read it, or if a product of the same title may have taken the offer's place."""
    may_be_namesake = offer.namesakes_prices and (had_several or shown.seen.price in offer.namesakes_prices)
    return shown.page.price_settings in old.price_settings and not may_be_namesake


def _visits_to_believe(old: KnownPrice, seen: Observation, evidence: PriceEvidence) -> int:
    """How many visits in a row must show a new price. One that needs A_WEEK is taken for a misreading."""
    ratio, is_misread = _ratio(old.amount, seen.price), evidence.bulk_move is BulkMove.MISREAD
    if seen.list_price == old.amount or (seen.is_sure and old.list_price == seen.price):
        # The page says that a sale begins or ends.
        return SECOND_VISIT if ratio >= _RATIO_OF_A_LEAP else AT_ONCE
    is_new_slot = bool(old.slot) and seen.price_slot not in (None, old.slot, *evidence.trusted_slots)
    if ratio >= (_RATIO_OF_A_MISREAD_VISIT if is_misread else _RATIO_OF_A_LEAP):
        # Some stores give what is sold out a huge price, so that nobody orders it.
        is_placeholder = seen.in_stock is False and (seen.price or 0) > old.amount
        is_suspect = is_new_slot or is_misread or is_placeholder or ratio >= _RATIO_OF_A_MISREADING
        return A_WEEK if is_suspect or not seen.is_sure else SECOND_VISIT
    is_steady = not is_new_slot and seen.price_slot and ratio < _RATIO_IF_UNSURE
    reasons = is_new_slot, not seen.is_sure and not is_steady, evidence.bulk_move is BulkMove.TAX
    return AT_ONCE + sum(reasons)  # each reason for doubt costs a visit


def _doubted_again(before: DoubtedPrice | None, shown: PageObservation, amount: Decimal) -> DoubtedPrice:
    """A price may move a little while it waits. One from elsewhere in the page starts the count again."""
    slot = shown.seen.price_slot
    is_same = before and before.slot == slot and _ratio(before.amount, amount) < _RATIO_IF_UNSURE
    return DoubtedPrice(
        amount, slot, shown_again(before.doubt if before and is_same else None, shown.page.captured_at)
    )


def _ratio(one: Decimal, other: Decimal | None) -> Decimal:
    low, high = sorted((one, other or Decimal(0)))
    return high / low if low > 0 else Decimal("Infinity" if high else 1)
