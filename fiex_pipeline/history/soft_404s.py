"""Finds soft 404s: pages that a store sends, with no error status, in place of the one that was asked for.

They are its category, its home page, or a notice with suggestions. The notice may be in any words, so the
evidence is what the address showed before. Nothing on a soft 404 is new.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fiex_pipeline.history import titles
from fiex_pipeline.history.doubts import A_WEEK, AT_ONCE, SECOND_VISIT, shown_again
from fiex_pipeline.history.readings import Identity, PageOutcome, PageReading, Sections, VisitReading
from fiex_pipeline.history.state import PageState, State
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.page_keys import is_address, is_gate, leaves_product, listing_of, path_of

_FEW = 3  # suggestions. Fewer unknown offers may well be new ones at the listing's end
_LEADS_ELSEWHERE = "it leads to a page that does not have its offers"


def moved_products(state: State, visit: VisitReading) -> Iterator[tuple[Identity, str]]:
    """The offers whose page now redirects to the same product at another address, by their new identity."""
    for page in visit.pages:
        old = state.watches[visit.watch].pages.get(page.key)
        if not (old and old.is_product and page.redirected_to and page.outcome is PageOutcome.PRODUCT):
            continue
        has_moved = path_of(page.redirected_to) != path_of(old.redirected_to or page.key)
        for key in (each for each in (*old.former_offers, *old.offers) if each in state.offers):
            known = state.offers[key].identities[0]
            for new in (seen.identity for seen in page.observations):
                # Where only a parameter differs, it may choose another variant.
                is_elsewhere = has_moved or path_of(new.link) != path_of(known.link)
                if is_elsewhere and new.kind == known.kind and titles.is_same_product(new.title, known.title):
                    yield new, key


def is_store_down(visits: Sequence[VisitReading]) -> bool:
    """If no page of several has offers, the cause is the store's or the extractor's, and not a product's."""
    pages = [page for visit in visits for page in visit.pages]
    is_working = (page.observations or page.outcome is PageOutcome.UNCHANGED for page in pages)
    return len(pages) > 1 and not any(is_working)


def without_soft_404s(state: State, visit: VisitReading, is_down: bool) -> VisitReading:
    """The visit with each soft 404 made a page that is gone or empty."""
    check, elsewhere = _PageChecker(state, visit, is_down), set()
    pages: list[PageReading] = []
    for page in visit.pages:
        if page.key not in check.watch.pages and listing_of(page.key) in elsewhere:
            continue
        own = check.own_part(page, pages[-1] if pages else None)
        pages.append(own)
        if own is not page and own.outcome is not PageOutcome.EMPTY:
            elsewhere.add(listing_of(page.redirected_to or page.key))
            if visit.is_one_listing and len(pages) == 1:
                error = _LEADS_ELSEWHERE if page.redirected_to and not own.observations else None
                return replace(visit, pages=pages, ending=Ending.LAST_PAGE, error=error)
    return replace(visit, pages=pages)


class _PageChecker:
    def __init__(self, state: State, visit: VisitReading, is_down: bool) -> None:
        self.watch, self._offers, self._visit = state.watches[visit.watch], state.offers, visit
        self._held, self._is_down = self.watch.held(), is_down
        self._seen = Counter(key for page in visit.pages for key in page.offer_keys())

    def own_part(self, page: PageReading, previous: PageReading | None) -> PageReading:
        old = self.watch.pages.get(page.key, PageState())
        had = {*old.offers, *old.former_offers}
        if page.outcome is PageOutcome.WITHDRAWN:
            return _without_offers(page) if had else _only_shown(page)
        if not had:
            is_named = self._visit.is_one_listing and not previous and page.outcome is PageOutcome.LISTING
            is_category = is_named and leaves_product(page.key, page.redirected_to)
            return _without_offers(page) if is_category else page
        has_moved = is_address(page.key) and page.redirected_to not in (None, old.redirected_to)
        if page.outcome is PageOutcome.UNCHANGED:
            self.watch.doubts.pop(page.key, None)
        if not page.outcome.has_offers:
            return self._unexplained(page, old, has_moved)
        if old.is_product or has_moved:
            self.watch.doubts.pop(page.key, None)
        if old.is_product:
            is_other = has_moved or (is_address(page.key) and page.outcome is PageOutcome.LISTING)
            return self._product_among(page, had) if is_other else page
        if has_moved:
            known = had | self._held
            kept = len(known.intersection(page.offer_keys()))
            return page if 2 * kept >= min(len(known), len(page.observations)) else _without_offers(page)
        if 2 * len(had.difference(page.offer_keys())) > len(had) and self._has_only_suggestions(
            page, old, previous
        ):
            return _without_offers(page, PageOutcome.EMPTY)
        self.watch.doubts.pop(page.key, None)
        return page

    def _unexplained(self, page: PageReading, old: PageState, has_moved: bool) -> PageReading:
        """A page with no offers. One that does not say why may be a fault, or a notice in unknown words."""
        if has_moved and is_gate(page.redirected_to or "", page.key):
            return replace(page, outcome=PageOutcome.BLOCKED)
        is_redirect = has_moved and page.capture is not None
        if is_redirect and (page.outcome is PageOutcome.EMPTY or page.redirected_to == "/"):
            return _without_offers(page)
        may_be_notice = old.is_product and page.outcome is PageOutcome.OTHER
        may_be_notice |= is_redirect and page.outcome.is_unexplained
        if not may_be_notice or (self._is_down and old.offers):
            return page
        # A store that is closed for a while often redirects its listings to a page that says so.
        needed = AT_ONCE if is_redirect and old.is_product else SECOND_VISIT
        return _without_offers(page) if self._is_confirmed(page, needed) else page

    def _product_among(self, page: PageReading, had: set[str]) -> PageReading:
        own = [seen for seen in page.observations if seen.offer_key in had]
        if page.outcome is PageOutcome.PRODUCT:
            known = (self._offers[key].identities[0].title for key in had if key in self._offers)
            is_variant = any(titles.is_same_product(page.observations[0].identity.title, it) for it in known)
            return page if own or is_variant else _without_offers(page)
        outcome = PageOutcome.PRODUCT if own else PageOutcome.NOT_FOUND
        return replace(_without_offers(page, outcome), observations=own)

    def _has_only_suggestions(self, page: PageReading, old: PageState, previous: PageReading | None) -> bool:
        """Whether a page that lost most of its offers is a notice, by its sections, offers and next link."""
        # The page before shows how the listing looks, if it links here and is much as it was.
        is_later = previous is not None and bool(previous.next_url) and self._has_own_offers(previous)
        if not is_later and not is_address(page.key):  # a file may be saved over with any other page
            return False
        own, usual = page.sections(), previous.sections() if previous and is_later else {}
        if own and not old.next_url and _is_unlike(old.sections, usual) and not _is_unlike(own, usual):
            self.watch.forget_page(page.key)  # the soft 404 was what the last visit read
            return False
        is_unlike, is_last = _is_unlike(own, old.sections), not page.next_url
        if is_unlike and _is_unlike(own, usual):
            is_odd = is_last or not self._has_own_offers(page)
        else:
            had_link = bool(old.next_url) or page.key in self.watch.doubts
            has_lost_link = had_link and len(page.observations) >= _FEW
            is_odd = is_last and not self._has_own_offers(page) and (is_unlike or has_lost_link)
        return is_odd and not self._is_confirmed(page, A_WEEK)

    def _has_own_offers(self, page: PageReading) -> bool:
        """Whether a third of its offers are the watch's, and on no other page."""
        former = self.watch.pages.get(page.key, PageState()).former_offers
        known = (key for key in page.offer_keys() if key in self._held or key in former)
        return 3 * sum(self._seen[key] == 1 for key in known) >= len(page.observations)

    def _is_confirmed(self, page: PageReading, needed: int) -> bool:
        doubt = self.watch.doubts[page.key] = shown_again(self.watch.doubts.get(page.key), page.captured_at)
        return doubt.is_settled(needed, page.captured_at)


def _is_unlike(one: Sections, other: Sections) -> bool:
    """Whether a page lacks the largest section of another. Offers that came from data have no sections."""
    return bool(one and other) and max(other, key=lambda name: len(other[name])) not in one


def _only_shown(page: PageReading) -> PageReading:
    """A product that was withdrawn before it was first seen counts as an advert does."""
    shown = [replace(seen, is_sponsored=True) for seen in page.observations]
    baseline = page.baseline and _only_shown(page.baseline)
    return replace(page, outcome=PageOutcome.PRODUCT, observations=shown, baseline=baseline)


def _without_offers(page: PageReading, outcome: PageOutcome = PageOutcome.NOT_FOUND) -> PageReading:
    return replace(page, outcome=outcome, observations=[], next_url=None, baseline=None)
