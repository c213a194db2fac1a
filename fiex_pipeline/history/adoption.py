"""Hand a new watch the pages that history knows already, from archives in which no visit was recorded."""

from msgspec.structs import replace

from fiex_pipeline.history.readings import SAVED_BY_HAND, VisitReading
from fiex_pipeline.history.state import State, WatchState
from fiex_pipeline.sources.page_keys import listing_of


def adopt_pages(state: State, visit: VisitReading) -> WatchState:
    """The state of a watch that is visited for the first time."""
    watch, unrecorded = WatchState(), state.watches.get(SAVED_BY_HAND, WatchState())
    for page in visit.pages:
        if page.redirected_to in unrecorded.pages:
            watch.pages[page.key] = replace(
                unrecorded.pages.pop(page.redirected_to), redirected_to=page.redirected_to
            )
        elif page.key in unrecorded.pages:
            watch.pages[page.key] = unrecorded.pages.pop(page.key)
    firsts = [key for key, page in watch.pages.items() if page.next_url]
    for key, known in list(unrecorded.pages.items()):
        if known.is_linked and any(_is_later_page(key, first) for first in firsts):
            watch.pages[key] = unrecorded.pages.pop(key)
    for key, own in watch.pages.items():
        name = key if own.is_product else listing_of(key)
        if end := unrecorded.ends.get(name):
            watch.ends["" if visit.is_one_listing and not own.is_product else name] = end
        for offer in (state.offers[each] for each in own.offers if each in state.offers):
            if SAVED_BY_HAND in offer.sightings:
                offer.sightings[visit.watch] = offer.sightings.pop(SAVED_BY_HAND)
    if watch.pages:
        watch.worked_at, watch.was_uncut = unrecorded.worked_at, unrecorded.was_uncut
    return watch


def _is_later_page(key: str, first: str) -> bool:
    """It must keep the first page's parameters, since two searches share a path."""
    return listing_of(key) == listing_of(first) and all(
        pair in key for pair in first.partition("?")[2].split("&") if not pair.endswith("=1")
    )
