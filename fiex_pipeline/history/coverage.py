"""How much of its watch a visit saw, and so what an offer's absence or arrival means.

An offer that has left its page may have moved to another page of the listing. So it is only missing,
until a visit reads the whole listing without it. A product's own page is a listing of one page.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from fiex_pipeline.history import absences, titles
from fiex_pipeline.history.doubts import AT_ONCE, PATIENCE, SECOND_VISIT, THIRD_VISIT, shown_again
from fiex_pipeline.history.readings import Identity, PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import Absence, ListingEnd, Outcome, PageState, State
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.page_keys import is_address, is_among, is_page_of, listing_of, page_order
from fiex_pipeline.sources.urls import UNFINISHED

_CUT_SHORT = (Ending.PAGE_LIMIT, Ending.STILL_LOADING, Ending.INTERRUPTED)
_MOST_VARIANTS_KEPT = 20
_LEAST_OVERLAP_OF_VARIANTS = 0.7  # of the titles that one product's page shows on two days


class Coverage(Struct):
    """The sets hold keys of offers."""

    outcome: Outcome = Outcome.COMPLETE
    left: set[str] = set()  # the watch is known to list them no more
    may_be_new: set[str] = set()  # they cannot have been on a page that was never read


def update_pages(state: State, visit: VisitReading) -> Coverage:
    """Bring the watch's pages up to date with a visit whose observations are linked."""
    watch = state.watches[visit.watch]
    before, held = dict(watch.pages), watch.held()
    coverage, listed = _PageUpdate(state, visit).coverage, watch.offers()
    for page in (each for each in visit.pages if each.key in before):
        lost = [key for key in before[page.key].offers if key not in listed and key in state.offers]
        for old, new in product(lost, (seen for seen in page.observations if seen.offer_key not in held)):
            if _is_variant(new.identity, state.offers[old].identities[0], page):
                watch.missing.pop(old, None)
                coverage.left.discard(old)
                coverage.may_be_new.discard(new.offer_key)
    state.drop_sightings(visit.watch, held - watch.held())
    return coverage


def listed_offers(page: PageReading, held: Collection[str]) -> list[str]:
    """Adverts come and go, so one counts only if the watch already holds its offer."""
    keys = (seen.offer_key for seen in page.observations if not seen.is_sponsored or seen.offer_key in held)
    return list(dict.fromkeys(keys))


def _is_variant(new: Identity, old: Identity, page: PageReading) -> bool:
    """Whether another size, or a used copy, has taken an offer's place. That is no news."""
    if page.outcome is PageOutcome.PRODUCT:
        return titles.overlap(new.title, old.title) >= _LEAST_OVERLAP_OF_VARIANTS
    return new.title == old.title and (new.kind != old.kind or bool(new.link and new.link == old.link))


class _PageUpdate:
    """Compares one visit with the pages as they were before it, and updates them.

    Each page is read, empty, failed, deleted, or absent from the visit.
    """

    def __init__(self, state: State, visit: VisitReading) -> None:
        self.coverage, watch = Coverage(), state.watches[visit.watch]
        self._watch, self._visit, self._before, self._held = watch, visit, dict(watch.pages), watch.held()
        self._had_absences = any(each.doubt for each in watch.missing.values())
        self._read: dict[str, PageState] = {}
        self._empty: dict[str, PageReading] = {}
        self._failed: set[str] = set()
        self._deleted: set[str] = set()
        for page in visit.pages:
            self._classify(page)
        if not self._read and not self._empty:
            self.coverage.outcome = Outcome.FAILED
            return
        self._seen = Counter(key for page in self._read.values() for key in page.offers)
        on_new_pages = (page.offers for key, page in self._read.items() if key not in self._before)
        self._on_new_pages = {key for offers in on_new_pages for key in offers}
        watch.missing = {key: absence for key, absence in watch.missing.items() if key not in self._seen}
        for name, keys in self._listings().items():
            self._follow_listing(name, keys if visit.is_one_listing else sorted(keys, key=page_order))
        watch.pages |= self._read
        self.coverage.left -= watch.offers()
        if self._is_removed() and not watch.offers():
            self.coverage.outcome = Outcome.REMOVED
        elif visit.ending in _CUT_SHORT:
            self.coverage.outcome = Outcome.PARTIAL
        else:
            watch.was_uncut = True

    def _classify(self, page: PageReading) -> None:
        old = self._before.get(page.key, PageState())
        if page.outcome.has_offers:
            self._read[page.key] = self._state_of(page, old)
        elif page.outcome is PageOutcome.UNCHANGED and old.offers:
            self._read[page.key] = replace(
                old, seen_at=page.captured_at, failed_capture=page.capture, unread_since=None, is_absent=False
            )
        elif page.outcome.has_none:
            self._empty[page.key] = page
        elif page.outcome is PageOutcome.DELETED:
            self._deleted.add(page.key)
        elif not page.outcome.is_unexplained or old.offers:
            self._failed.add(page.key)
            self._leave_unread(page.key, page)

    def _state_of(self, page: PageReading, old: PageState) -> PageState:
        listed = listed_offers(page, self._held)
        is_product = page.outcome is PageOutcome.PRODUCT and (
            old.is_product or is_page_of(page.redirected_to or page.key, page.observations[0].identity.link)
        )
        variants = [key for key in (*old.offers, *old.former_offers) if is_product and key not in listed]
        return PageState(
            offers=listed,
            former_offers=variants[:_MOST_VARIANTS_KEPT],
            sections=page.sections(),
            is_product=is_product,
            next_url=None if is_product else page.next_url,
            is_linked=old.is_linked,
            redirected_to=page.redirected_to,
            price_settings=page.price_settings,
            capture=page.capture,
            seen_at=page.captured_at,
        )

    def _listings(self) -> dict[str, list[str]]:
        listings = defaultdict(list)
        for key in dict.fromkeys([*(page.key for page in self._visit.pages), *self._before]):
            if self._is_product(key):
                listings[key].append(key)
            elif key in self._read or key in self._watch.pages or key in self._empty:
                listings["" if self._visit.is_one_listing else listing_of(key)].append(key)
        return listings

    def _follow_listing(self, name: str, keys: Sequence[str]) -> None:
        watch, read = self._watch, [key for key in keys if key in self._read]
        closed, unread, dead_ends = self._classify_unread(keys)
        # A link that led to nothing worth saving, or back to the first page, is a dead end too.
        is_broken = not name and self._visit.is_one_listing and self._visit.ending is Ending.BROKEN_LINK
        end = ListingEnd.EMPTY_PAGE if dead_ends or is_broken else ListingEnd.LAST_PAGE
        has_ended = end is ListingEnd.LAST_PAGE or self._is_true_end(name, read, [*dead_ends, *unread])
        if has_ended and end is ListingEnd.EMPTY_PAGE:
            closed, unread, dead_ends = [*closed, *dead_ends, *unread], [], []
        unread = [key for key in (*unread, *dead_ends) if self._is_still_awaited(key)]
        is_whole = has_ended and not unread and not self._is_cut_short(keys)
        for key in closed:
            self._close(key)
            watch.missing |= dict.fromkeys(self._lost_by(key), Absence(name))
        for key in read:
            self._follow_page(key, name, end, earlier=keys[: keys.index(key)], is_whole=is_whole)
        watch.ends.setdefault(name, ListingEnd.UNKNOWN)
        if not is_whole:
            self.coverage.outcome = Outcome.PARTIAL
        elif read or closed:
            has_shifted = self._confirm_absences(name, keys)
            if not has_shifted and watch.ends[name] is not ListingEnd.LAST_PAGE:
                watch.ends[name] = end

    def _classify_unread(self, keys: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
        """The listing's pages that have closed, those that were not read, and those linked to but empty."""
        closed: list[str] = []
        unread: list[str] = []
        dead_ends: list[str] = []
        links_on = is_past_end = False
        for place, key in enumerate(keys):
            old = self._before.get(key, PageState())
            pages = self._read if key in self._read else self._watch.pages
            if links_on and key in pages:
                pages[key] = replace(pages[key], is_linked=True)
            if key in self._read:
                links_on = bool(self._read[key].next_url)
                is_past_end = not links_on
            elif key in self._empty:
                has_sequel = bool(old.next_url) and any(each in self._read for each in keys[place:])
                is_dead_end = links_on or has_sequel or (self._visit.is_one_listing and place > 0)
                (dead_ends if is_dead_end else closed).append(key)
                pages[key] = replace(old, is_linked=is_dead_end)
                links_on, is_past_end = False, not is_dead_end
            elif key not in self._failed and (
                self._is_renamed(key)
                or (is_past_end and old.is_linked)
                or (key in self._deleted and not links_on)
                or (self._visit.ending is Ending.LAST_PAGE and not unread and not dead_ends)
            ):
                closed.append(key)
            else:
                unread.append(key)
                links_on, is_past_end = bool(old.next_url) if old.seen_at else links_on, False
        return closed, unread, dead_ends

    def _follow_page(
        self, key: str, listing: str, end: ListingEnd, earlier: Sequence[str], is_whole: bool
    ) -> None:
        page, old, known_end = self._read[key], self._before.get(key), self._watch.ends.get(listing)
        if old and old.offers and old.price_settings != page.price_settings:
            return  # what other settings find, or fail to find, is no news of the store
        self._watch.missing |= dict.fromkeys(self._lost_by(key), Absence(listing))
        if not is_whole and self._has_only_lost(key) and all(each in self._read for each in earlier):
            self._mark_left(self._lost_by(key))
        if old and old.is_product and not page.is_product:  # a file with suggestions in place of its product
            return
        if known_end in (ListingEnd.LAST_PAGE, end) or (not known_end and not old and self._watch.was_uncut):
            self.coverage.may_be_new.update(page.offers)
        elif old and (known := [place for place, each in enumerate(page.offers) if each in old.offers]):
            # Those at the page's edges may have come from the pages that were never read.
            self.coverage.may_be_new.update(page.offers[known[0] if earlier else 0 : known[-1]])

    def _confirm_absences(self, name: str, keys: Sequence[str]) -> bool:
        """The whole listing was read. Returns whether it shifted meanwhile."""
        visit, missing, seen = self._visit, self._watch.missing, self._seen
        before, now = ([pages[key] for key in keys if key in pages] for pages in (self._before, self._read))
        # A store may pin an offer to every page. It was then on two before as well, and hid no other.
        pinned = absences.on_two_pages([it for it in before if not (it.unread_since or self._had_absences)])
        is_paged = visit.is_one_listing or any(page.next_url for page in now)
        has_shifted = is_paged and bool(absences.on_two_pages(now) - pinned)
        # A fetched listing that is suddenly empty may be a fault of the store.
        is_blank = visit.ending and not (now or self._is_removed() or self._is_product(keys[0]))
        doubtful = {
            *absences.in_changed_sections(before, seen),
            *absences.past_a_lost_link(before, now, seen),
        }
        doubtful.update(absences.at_page_breaks(before, now, seen) if visit.is_one_listing else ())
        for key in [key for key, absence in missing.items() if absence.listing == name]:
            doubt = shown_again(missing[key].doubt, visit.ended_at)
            missing[key] = Absence(name, doubt)
            needed = THIRD_VISIT if has_shifted else SECOND_VISIT if is_blank or key in doubtful else AT_ONCE
            if doubt.is_settled(needed, visit.ended_at):
                self._mark_left([key])
        return has_shifted

    def _mark_left(self, keys: Sequence[str]) -> None:
        self.coverage.left.update(keys)
        for key in keys:
            self._watch.missing.pop(key, None)

    def _is_product(self, key: str) -> bool:
        return (self._read.get(key) or self._before.get(key, PageState())).is_product

    def _lost_by(self, key: str) -> list[str]:
        """The offers that a page had, and that this visit has not seen."""
        return [each for each in self._before.get(key, PageState()).offers if each not in self._seen]

    def _leave_unread(self, key: str, page: PageReading | None) -> None:
        old = self._watch.pages.get(key, PageState())
        self._watch.pages[key] = replace(
            old,
            unread_since=old.unread_since or self._visit.ended_at,
            is_absent=page is None,
            failed_capture=page.capture if page else old.failed_capture,
        )

    def _is_still_awaited(self, key: str) -> bool:
        """Whether a page that was not read may still hold offers. One that is no longer saved lapses."""
        if key not in self._failed:
            self._leave_unread(key, self._empty.get(key))
        page = self._watch.pages[key]
        is_late = page.unread_since is not None and self._visit.ended_at - page.unread_since > PATIENCE
        has_lapsed = is_late and self._visit.ending is None and (page.is_absent or not page.offers)
        if has_lapsed and key not in self._failed:
            self._close(key)
        return not has_lapsed

    def _close(self, key: str) -> None:
        """Take a page's offers off it. One that says that it is empty is kept, since it may return."""
        old = self._watch.pages.pop(key, PageState())
        if key in self._empty:
            kept = replace(old, offers=[], former_offers=[*old.offers, *old.former_offers], next_url=None)
            self._watch.pages[key] = replace(
                kept, seen_at=self._visit.ended_at, unread_since=None, is_absent=False
            )

    def _is_renamed(self, key: str) -> bool:
        """Whether the offers of a page that is absent are on others. An empty one has none to wait for."""
        old = self._before[key]
        moved = len(self._on_new_pages.intersection(old.offers))
        if old.is_product and not old.offers:  # it is kept, to know the product if it returns
            return False
        return old.seen_at is not None and (not self._lost_by(key) or 2 * moved >= len(old.offers))

    def _is_true_end(self, name: str, read: Sequence[str], beyond: Sequence[str]) -> bool:
        """Whether a link to an empty page is only that of a pager that always links on."""
        if self._watch.ends.get(name) is ListingEnd.LAST_PAGE or not self._failed.isdisjoint(beyond):
            return False
        sizes = [len(self._read[key].offers) for key in read]
        since = [page.unread_since for key in beyond if (page := self._before.get(key)) and page.unread_since]
        has_lasted = bool(since) and self._visit.ended_at - min(since) > PATIENCE
        return has_lasted or sizes[-1:] < sizes[:1] or not any(map(self._lost_by, beyond))

    def _is_cut_short(self, keys: Sequence[str]) -> bool:
        """Whether a page links to one that was not saved. Of files, only their order can tell."""
        if self._visit.is_one_listing or self._visit.ending in (Ending.LAST_PAGE, *_CUT_SHORT):
            return self._visit.ending in _CUT_SHORT and not self._is_product(keys[0])
        saved = [key for key in keys if key in self._read or key in self._empty or key in self._failed]
        for key in saved:
            page = self._read.get(key)
            # A pager that has no end repeats its last page, which then has no offer of its own.
            if not page or not page.next_url or all(self._seen[each] > 1 for each in page.offers):
                continue
            if not is_among(page.next_url, key, saved) if is_address(key) else key == saved[-1]:
                return True
        return False

    def _has_only_lost(self, key: str) -> bool:
        """A page whose offers had been pushed onto a later one would be as full as before."""
        page, old = self._read[key], self._before.get(key, PageState())
        is_loaded = self._visit.ending is not Ending.STILL_LOADING and UNFINISHED not in (page.next_url or "")
        return is_loaded and len(old.sections) < 2 and set(page.offers) < set(old.offers)

    def _is_removed(self) -> bool:
        return not self._read and all(
            page.outcome is PageOutcome.NOT_FOUND or self._is_product(key)
            for key, page in self._empty.items()
        )
