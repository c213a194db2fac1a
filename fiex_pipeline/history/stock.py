"""Whether an offer can be bought. A day with no stock notice leaves the last known state in place."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from fiex_pipeline.history.prices import PageObservation
from fiex_pipeline.history.readings import PageOutcome, PageReading
from fiex_pipeline.history.state import OfferState, Sighting, State, Status


class NoNotice(Enum):
    """What it means that an offer has no stock notice. Some stores mark only what is sold out."""

    IN_STOCK = auto()  # the page has notices, and most of its offers have none
    UNKNOWN = auto()  # the store says "in stock" when it is, so the notice did not load
    PROBABLY_IN_STOCK = auto()  # the store's other offers never have one, but all may have failed to load
    AS_USUAL = auto()  # the page cannot tell, so the offer's own past must


def meanings_of_no_notice(state: State, pages: Sequence[PageReading]) -> dict[str, NoNotice]:
    """By the key of each page."""
    usual = Counter(state.offers[seen.offer_key].stock_notice for page in pages for seen in page.observations)
    meanings = {}
    for page in pages:
        notices = Counter(seen.in_stock for seen in page.observations)
        if notices[None] > max(1, notices[True]) and (notices[False] or notices[True]):
            meanings[page.key] = NoNotice.IN_STOCK
        elif notices[True] or (page.outcome is PageOutcome.LISTING and usual[True] > usual[False]):
            meanings[page.key] = NoNotice.UNKNOWN
        elif page.outcome is PageOutcome.LISTING and usual[False] > usual[True]:
            meanings[page.key] = NoNotice.PROBABLY_IN_STOCK
        else:
            meanings[page.key] = NoNotice.AS_USUAL
    return meanings


def update(
    offer: OfferState,
    sighting: Sighting,
    shown: Sequence[PageObservation],
    meaning: NoNotice,
    is_shared: bool,
) -> str | None:
    """Returns the event, if there is one. A watch that only repeats itself does not overrule another."""
    before, was_available = sighting.is_available, offer.is_available
    is_repeated, sighting.had_no_notice = sighting.had_no_notice, meaning is NoNotice.PROBABLY_IN_STOCK
    if meaning is NoNotice.PROBABLY_IN_STOCK:
        meaning = NoNotice.IN_STOCK if is_repeated and not offer.stock_notice else NoNotice.AS_USUAL
    if (is_available := _availability(offer, shown, meaning)) is not None:
        sighting.is_available = is_available
        if not is_shared or was_available is None or before not in (None, is_available):
            offer.is_available = is_available
    if not offer.status.was_listed:
        return None
    if offer.is_available is False:
        return "sold_out" if was_available else None
    return "back_in_stock" if offer.status is Status.GONE or was_available is False else None


def _availability(offer: OfferState, shown: Sequence[PageObservation], meaning: NoNotice) -> bool | None:
    """Whether it can be bought, or None if this visit cannot tell."""
    if stated := [each.seen.in_stock for each in shown if each.seen.in_stock is not None]:
        return any(stated)
    if meaning is not NoNotice.AS_USUAL or offer.stock_notice:
        return True if meaning is NoNotice.IN_STOCK else None
    seen, page = shown[0]  # a product's own page would have a button as well
    has_price_again = page.outcome is PageOutcome.LISTING and seen.price is not None and not offer.has_price
    return (offer.is_available is not False or offer.stock_notice is False or has_price_again) or None
