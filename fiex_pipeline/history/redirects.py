"""Whether an address still shows what it showed, and so which of a visit's offers count.

A product that is withdrawn often leads to its category, to the home page or to suggestions. Its offer is
then gone, and nothing that the other page shows is new.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from fiex_pipeline.history import titles
from fiex_pipeline.history.addresses import is_address, is_gate, listing_of
from fiex_pipeline.history.readings import Identity, PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import PageState, State, WatchState
from fiex_pipeline.model.visit import Ending

_LEADS_ELSEWHERE = "it now leads to a page that does not have its offers"


def moved_products(state: State, visit: VisitReading) -> Iterator[tuple[Identity, str]]:
    """The offers whose page now redirects to the same product at another address, by their new identity."""
    for page in visit.pages:
        old = state.watches[visit.watch].pages.get(page.key)
        if not (old and old.is_product and page.redirected_to and page.outcome is PageOutcome.PRODUCT):
            continue
        has_moved = _path(page.redirected_to) != _path(old.redirected_to or page.key)
        for key in (each for each in (*old.former_offers, *old.offers) if each in state.offers):
            known = state.offers[key].identities[0]
            for new in (seen.identity for seen in page.observations):
                # Where only a parameter differs, it may choose another variant.
                is_elsewhere = has_moved or _path(new.link) != _path(known.link)
                if is_elsewhere and new.kind == known.kind and _is_same_product(new, known):
                    yield new, key


def own_pages(state: State, visit: VisitReading) -> VisitReading:
    """The visit without what its redirects showed in place of the pages that were asked for."""
    watch, pages, elsewhere = state.watches[visit.watch], [], set()
    for page in visit.pages:
        old = watch.pages.get(page.key)
        if old is None and listing_of(page.key) in elsewhere:
            continue
        if page.outcome is PageOutcome.WITHDRAWN:
            page = _withdrawn(page, old)
        own = _own_part(state, watch, page, old) if old and is_address(page.key) else page
        pages.append(own)
        if own is not page:
            elsewhere.add(listing_of(page.redirected_to or page.key))
            if visit.is_one_listing and len(pages) == 1:
                error = None if own.observations else _LEADS_ELSEWHERE
                return replace(visit, pages=pages, ending=Ending.LAST_PAGE, error=error)
    return replace(visit, pages=pages)


def _own_part(state: State, watch: WatchState, page: PageReading, old: PageState) -> PageReading:
    had, has_moved = {*old.offers, *old.former_offers}, _has_moved(page, old)
    removed = _as_removed(page)
    if not had or not (has_moved or (old.is_product and page.outcome is PageOutcome.LISTING)):
        return page
    if not page.outcome.has_offers:  # a check or a sign-in form may have an address of its own
        if is_gate(page.redirected_to or "", page.key):
            return replace(page, outcome=PageOutcome.BLOCKED)
        is_elsewhere = page.outcome in (PageOutcome.OTHER, PageOutcome.EMPTY) or page.redirected_to == "/"
        return removed if is_elsewhere and page.capture is not None else page
    if not old.is_product:
        had |= watch.offers()
        kept = sum(seen.offer_key in had for seen in page.observations)
        return page if 2 * kept >= min(len(had), len(page.observations)) else removed
    own = [seen for seen in page.observations if seen.offer_key in had]
    if page.outcome is PageOutcome.PRODUCT:
        known = (state.offers[key].identities[0] for key in had if key in state.offers)
        is_variant = any(_is_same_product(page.observations[0].identity, each) for each in known)
        return page if own or is_variant else removed
    return replace(removed, outcome=PageOutcome.PRODUCT, observations=own) if own else removed


def _withdrawn(page: PageReading, old: PageState | None) -> PageReading:
    """A product that was withdrawn before it was first seen is only shown, as an advert is."""
    if old and (old.offers or old.former_offers):
        return _as_removed(page)
    shown = [replace(seen, is_sponsored=True) for seen in page.observations]
    baseline = page.baseline and _withdrawn(page.baseline, None)
    return replace(page, outcome=PageOutcome.PRODUCT, observations=shown, baseline=baseline)


def _as_removed(page: PageReading) -> PageReading:
    return replace(page, outcome=PageOutcome.NOT_FOUND, observations=[], next_url=None, baseline=None)


def _path(address: str) -> str:
    return address.partition("?")[0]


def _has_moved(page: PageReading, old: PageState) -> bool:
    return page.redirected_to not in (None, old.redirected_to)


def _is_same_product(new: Identity, old: Identity) -> bool:
    return titles.is_reworded(new.title, old.title) or titles.has_same_model(new.title, old.title)
