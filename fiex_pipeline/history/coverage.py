"""How much of its watch a visit saw, and so what an offer's absence or arrival means.

An offer that has left its page may have moved to another page of the listing. So it is only missing,
until a visit reads the whole listing without it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fiex_pipeline.history import shifts
from fiex_pipeline.history.addresses import is_address, is_among, key_of_url, listing_of, page_order
from fiex_pipeline.history.keys import host_and_link
from fiex_pipeline.history.readings import PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import PATIENCE, ListingEnd, Outcome, PageState, WatchState
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources.urls import UNFINISHED

_CUT_SHORT = (Ending.PAGE_LIMIT, Ending.STILL_LOADING, Ending.INTERRUPTED)
_MOST_VARIANTS_KEPT = 20
_MOST_SHIFTED_VISITS = 2  # in a row, that an offer which is still listed may be missing from


class Coverage(Struct):
    """The sets hold keys of offers."""

    outcome: Outcome = Outcome.COMPLETE
    left: set[str] = set()  # the watch is known to list them no more
    forgotten: set[str] = set()  # the watch no longer follows them, which says nothing of the store
    may_be_new: set[str] = set()  # they cannot have been on a page that was never read
    on_unread_pages: set[str] = set()


def cover(watch: WatchState, visit: VisitReading) -> Coverage:
    """Bring the watch's pages up to date with a visit whose observations are linked."""
    return _Pass(watch, visit).coverage


def listed_offers(page: PageReading, held: Collection[str]) -> list[str]:
    """Adverts come and go, so one counts only if the watch already holds its offer."""
    keys = (seen.offer_key for seen in page.observations if not seen.is_sponsored or seen.offer_key in held)
    return list(dict.fromkeys(keys))


class _Pass:
    """One visit, held against the pages as they were before it.

    Each page is read, empty, failed, deleted, or absent from the visit. A product's page is then followed by
    itself, and the other pages a listing at a time.
    """

    def __init__(self, watch: WatchState, visit: VisitReading) -> None:
        self.coverage = Coverage()
        self._watch, self._visit, self._before = watch, visit, dict(watch.pages)
        self._held = watch.offers() | watch.missing.keys()
        self._had_absences = bool(watch.absences)
        self._read: dict[str, PageState] = {}
        self._empty: dict[str, PageReading] = {}
        self._failed: set[str] = set()
        self._deleted: set[str] = set()
        for page in visit.pages:
            self._sort(page)
        if not self._read and not self._empty:
            self.coverage.outcome = Outcome.FAILED
            return
        self._seen = Counter(key for page in self._read.values() for key in set(page.offers))
        on_new_pages = (page.offers for key, page in self._read.items() if key not in self._before)
        self._on_new_pages = {key for offers in on_new_pages for key in offers}
        watch.missing = {key: listing for key, listing in watch.missing.items() if key not in self._seen}
        watch.absences = {key: count for key, count in watch.absences.items() if key in watch.missing}
        listings = defaultdict(list)
        for key in dict.fromkeys([*(page.key for page in visit.pages), *self._before]):
            if (known := self._read.get(key) or watch.pages.get(key)) and known.is_product:
                self._follow_product(key)
            elif known or key in self._empty:
                listings["" if visit.is_one_listing else listing_of(key)].append(key)
        for name, keys in listings.items():
            self._follow_listing(name, keys if visit.is_one_listing else sorted(keys, key=page_order))
        self._conclude()

    def _sort(self, page: PageReading) -> None:
        old = self._before.get(page.key)
        if page.outcome.has_offers:
            self._read[page.key] = self._state_of(page, old)
        elif page.outcome is PageOutcome.UNCHANGED and old and old.offers:
            self._read[page.key] = replace(
                old, seen_at=page.captured_at, failed_capture=page.capture, unread_since=None, is_absent=False
            )
        elif page.outcome.has_none:
            self._empty[page.key] = page
        elif page.outcome is PageOutcome.DELETED:
            self._deleted.add(page.key)
        elif page.outcome is not PageOutcome.OTHER or (old and old.offers):
            self._failed.add(page.key)
            self._leave_unread(page.key, page)

    def _state_of(self, page: PageReading, old: PageState | None) -> PageState:
        listed = listed_offers(page, self._held)
        is_product = page.outcome is PageOutcome.PRODUCT and (
            bool(old and old.is_product) or _is_own_page(page)
        )
        return PageState(
            offers=listed,
            former_offers=_other_variants(old, listed) if old and is_product else [],
            is_product=is_product,
            next_url=page.next_url,
            is_linked=bool(old and old.is_linked),
            redirected_to=page.redirected_to,
            price_settings=page.price_settings,
            capture=page.capture,
            seen_at=page.captured_at,
        )

    def _leave_unread(self, key: str, page: PageReading | None = None) -> None:
        state = self._watch.pages.setdefault(key, PageState())
        state.unread_since = state.unread_since or self._visit.ended_at
        state.is_absent = page is None
        state.failed_capture = page.capture if page else state.failed_capture

    def _lost_by(self, key: str) -> list[str]:
        """The offers that a page had, and that this visit has not seen."""
        old = self._before.get(key)
        return [each for each in old.offers if each not in self._seen] if old else []

    def _is_read_otherwise(self, key: str) -> bool:
        """What other settings find, or fail to find, is no news of the store."""
        old, now = self._before.get(key), self._read.get(key)
        return bool(old and now and old.offers and old.price_settings != now.price_settings)

    def _close(self, key: str) -> list[str]:
        """Take a page's offers off it. One that says that it is empty is kept, since it may return."""
        old = self._watch.pages.pop(key, None)
        if key in self._empty:
            had = [*old.offers, *old.former_offers] if old else []
            kept = replace(old or PageState(), offers=[], former_offers=had, next_url=None, unread_since=None)
            self._watch.pages[key] = replace(kept, seen_at=self._visit.ended_at, is_absent=False)
        return self._lost_by(key)

    def _is_renamed(self, key: str) -> bool:
        """Whether the offers of a page that is absent are on others. An empty one has none to wait for."""
        old = self._before[key]
        moved = len(self._on_new_pages.intersection(old.offers))
        return old.seen_at is not None and (not self._lost_by(key) or 2 * moved >= len(old.offers))

    def _has_lapsed(self, key: str) -> bool:
        """Whether to stop waiting for a page that the user no longer saves, or that never had an offer."""
        page = self._watch.pages[key]
        is_late = page.unread_since is not None and self._visit.ended_at - page.unread_since > PATIENCE
        return is_late and self._visit.ending is None and (page.is_absent or not page.offers)

    def _wait_for(self, key: str) -> bool:
        """Returns whether the page, which was not read, may still hold offers."""
        if key not in self._failed:
            self._leave_unread(key, self._empty.get(key))
        if not self._has_lapsed(key):
            return True
        if key not in self._failed:
            self.coverage.forgotten.update(self._close(key))
        return False

    def _follow_product(self, key: str) -> None:
        coverage, old = self.coverage, self._before.get(key)
        if key in self._read:
            is_quiet = self._is_read_otherwise(key)
            (coverage.forgotten if is_quiet else coverage.left).update(self._lost_by(key))
            if not is_quiet and (old.seen_at if old else self._watch.was_uncut):
                coverage.may_be_new.update(self._read[key].offers)
        elif key not in self._failed and (
            key in self._empty
            or key in self._deleted
            or self._visit.ending is Ending.LAST_PAGE
            or (self._before[key].offers and not self._lost_by(key))
        ):
            coverage.left.update(self._close(key))
        elif self._wait_for(key):
            coverage.outcome = Outcome.PARTIAL

    def _follow_listing(self, name: str, keys: Sequence[str]) -> None:
        watch, read = self._watch, [key for key in keys if key in self._read]
        closed, unread, dead_ends = self._walk(keys)
        # A link that led to nothing worth saving, or back to the first page, is a dead end too.
        is_broken = self._visit.is_one_listing and self._visit.ending is Ending.BROKEN_LINK
        end = ListingEnd.EMPTY_PAGE if dead_ends or is_broken else ListingEnd.LAST_PAGE
        has_ended = end is ListingEnd.LAST_PAGE or self._is_true_end(name, read, [*dead_ends, *unread])
        if has_ended and end is ListingEnd.EMPTY_PAGE:
            closed, unread, dead_ends = [*closed, *dead_ends, *unread], [], []
        unread = [key for key in (*unread, *dead_ends) if self._wait_for(key)]
        is_whole = has_ended and not unread and not self._is_cut_short(keys)
        for key in closed:
            watch.missing |= dict.fromkeys(self._close(key), name)
        for key in read:
            self._follow_page(key, name, end, earlier=keys[: keys.index(key)], is_whole=is_whole)
        watch.ends.setdefault(name, ListingEnd.UNKNOWN)
        if not is_whole:
            self.coverage.outcome = Outcome.PARTIAL
        elif read or closed:
            has_shifted = self._confirm_absences(name, keys, read)
            if watch.ends[name] is not ListingEnd.LAST_PAGE and not has_shifted:
                watch.ends[name] = end

    def _follow_page(
        self, key: str, listing: str, end: ListingEnd, earlier: Sequence[str], is_whole: bool
    ) -> None:
        if self._is_read_otherwise(key):
            self.coverage.forgotten.update(self._lost_by(key))
            return
        self._watch.missing |= dict.fromkeys(self._lost_by(key), listing)
        if not is_whole and self._has_only_lost(key) and all(each in self._read for each in earlier):
            self.coverage.left.update(self._lost_by(key))
        offers, old, known_end = self._read[key].offers, self._before.get(key), self._watch.ends.get(listing)
        if old and old.is_product:  # a file that now has suggestions in place of its product
            return
        if known_end in (ListingEnd.LAST_PAGE, end) or (not known_end and not old and self._watch.was_uncut):
            self.coverage.may_be_new.update(offers)
        elif old and (known := [place for place, each in enumerate(offers) if each in old.offers]):
            # Those at the page's edges may have come from the pages that were never read.
            self.coverage.may_be_new.update(offers[known[0] if earlier else 0 : known[-1]])

    def _confirm_absences(self, name: str, keys: Sequence[str], read: Sequence[str]) -> bool:
        """The whole listing was read. Returns whether it shifted, in which case an absence must wait."""
        visit, absences = self._visit, self._watch.absences
        missing = [key for key, listing in self._watch.missing.items() if listing == name]
        before, now = (
            [self._before[key] for key in keys if key in self._before],
            [self._read[key] for key in read],
        )
        is_paged = visit.is_one_listing or any(page.next_url for page in now)
        twice = shifts.on_two_pages([page.offers for page in now if is_paged])
        # A store may pin an offer to every page. It was then on two before as well, and hid no other.
        pinned = shifts.on_two_pages([page.offers for page in before if not page.unread_since])
        has_shifted = bool(twice if self._had_absences else twice - pinned)
        # A fetched listing that is suddenly empty may be a fault of the store.
        is_blank = visit.ending is not None and not read and not self._is_removed()
        skipped = shifts.at_page_breaks([it.offers for it in before], [it.offers for it in now])
        for key in missing:
            absences[key] = absences.get(key, 0) + 1
            if absences[key] == 1:
                must_wait = has_shifted or is_blank or (visit.is_one_listing and key in skipped)
            else:
                must_wait = bool(twice) and absences[key] <= _MOST_SHIFTED_VISITS
            if not must_wait:
                self.coverage.left.add(key)
        return has_shifted

    def _walk(self, keys: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
        """The pages of a listing that are no more, those that were not read, and the linked but empty."""
        closed: list[str] = []
        unread: list[str] = []
        dead_ends: list[str] = []
        links_on = is_past_end = False
        for place, key in enumerate(keys):
            old, page = self._before.get(key), self._read.get(key) or self._watch.pages.get(key)
            if page and links_on:
                page.is_linked = True
            if key in self._read:
                links_on = bool(self._read[key].next_url)
                is_past_end = not links_on
            elif key in self._empty:
                has_sequel = bool(old and old.next_url) and any(each in self._read for each in keys[place:])
                is_dead_end = links_on or has_sequel or (self._visit.is_one_listing and place > 0)
                (dead_ends if is_dead_end else closed).append(key)
                self._watch.pages.setdefault(key, PageState()).is_linked = is_dead_end
                links_on, is_past_end = False, not is_dead_end
            elif key not in self._failed and (
                self._is_renamed(key)
                or (is_past_end and self._before[key].is_linked)
                or (key in self._deleted and not links_on)
                or (self._visit.ending is Ending.LAST_PAGE and not unread and not dead_ends)
            ):
                closed.append(key)
            else:
                unread.append(key)
                links_on, is_past_end = bool(old.next_url) if old and old.seen_at else links_on, False
        return closed, unread, dead_ends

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
            return self._visit.ending in _CUT_SHORT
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
        page, old = self._read[key], self._before.get(key)
        is_loaded = self._visit.ending is not Ending.STILL_LOADING and UNFINISHED not in (page.next_url or "")
        return old is not None and is_loaded and set(page.offers) < set(old.offers)

    def _is_removed(self) -> bool:
        return not self._read and all(
            page.outcome is PageOutcome.NOT_FOUND or self._before.get(key, PageState()).is_product
            for key, page in self._empty.items()
        )

    def _conclude(self) -> None:
        watch, coverage = self._watch, self.coverage
        watch.pages |= self._read
        held = watch.offers()
        watch.missing = {key: listing for key, listing in watch.missing.items() if key not in coverage.left}
        coverage.left -= held
        coverage.forgotten -= held
        coverage.on_unread_pages = {
            key for it in watch.pages.values() if it.unread_since for key in it.offers
        }
        if self._is_removed() and not held:
            coverage.outcome = Outcome.REMOVED
        elif self._visit.ending in _CUT_SHORT:
            coverage.outcome = Outcome.PARTIAL
        else:
            watch.was_uncut = True


def _other_variants(old: PageState, shown: Sequence[str]) -> list[str]:
    return [key for key in (*old.offers, *old.former_offers) if key not in shown][:_MOST_VARIANTS_KEPT]


def _is_own_page(page: PageReading) -> bool:
    """A search or a category with one result reads as a product's page too, but links to the real one."""
    link = page.observations[0].identity.link
    if not link or not is_address(page.key):
        return True
    own = host_and_link(page.redirected_to or page.key)[1]
    return key_of_url(link).partition("?")[0].rpartition("/")[2] in own
