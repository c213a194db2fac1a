"""The fold: a collection's state and its next visits give the next state and the events."""

from collections.abc import Sequence

from msgspec.structs import replace

from fiex_pipeline.history import offers, prices, soft_404s
from fiex_pipeline.history.adoption import adopt_pages
from fiex_pipeline.history.carousels import mark_carousels
from fiex_pipeline.history.coverage import update_pages
from fiex_pipeline.history.linking import Linker
from fiex_pipeline.history.readings import SAVED_BY_HAND, PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import Findings, Outcome, State, VisitSummary, WatchEvent, WatchState
from fiex_pipeline.model.visit import Ending

_CAUSES = {
    PageOutcome.BLOCKED: "the store sent a check, a sign-in form or an error",
    PageOutcome.NOT_FOUND: "the store says that the page or the product is gone",
    PageOutcome.FAILED: "a page could not be read",
    PageOutcome.EMPTY: "a page has no offers",
    PageOutcome.OTHER: "nothing on the page reads as an offer",
    PageOutcome.BARE: "nothing on the page reads as an offer",
}


def fold(state: State, visits: Sequence[VisitReading]) -> tuple[State, Findings]:
    """Take in a batch: the visits that were made together, one for each watch.

    They are folded together so that an offer which moves from one watch to another is no news. This is a pure
    function. Its steps work on a copy of the state.
    """
    state, found = state.copy(), Findings()
    for visit in visits:
        if visit.watch not in state.watches:
            state.watches[visit.watch] = adopt_pages(state, visit)
    shown = _link(state, [_with_unconfirmed(state.watches[visit.watch], visit) for visit in visits])
    found.links = {place: (None, None) for visit in shown for page in visit.pages for place in page.places()}
    is_down = soft_404s.is_store_down(shown)
    believed = [mark_carousels(state, soft_404s.without_soft_404s(state, visit, is_down)) for visit in shown]
    coverages = [update_pages(state, visit) for visit in believed]
    bulk_moves = prices.find_bulk_moves(state, believed)
    for visit, coverage in zip(believed, coverages, strict=True):
        _note_outcome(state.watches[visit.watch], visit, coverage.outcome, found)
        offers.follow(state, visit, coverage, bulk_moves, found)
    for key in sorted({key for coverage in coverages for key in coverage.left}):
        offers.note_if_gone(state, key, max(visit.ended_at for visit in believed), found)
    for as_shown, visit in zip(shown, believed, strict=True):
        offers.take_baselines(state, visit, found)
        _keep_unconfirmed(state, as_shown, visit)
    return state, found


def _link(state: State, visits: Sequence[VisitReading]) -> list[VisitReading]:
    if not any(page.observations for visit in visits for page in visit.pages):
        return list(visits)
    moved = {identity: key for visit in visits for identity, key in soft_404s.moved_products(state, visit)}
    linker = Linker(state, [visit.watch for visit in visits])
    pages = iter(linker.link([page for visit in visits for page in visit.pages], moved))
    return [replace(visit, pages=[next(pages) for _ in visit.pages]) for visit in visits]


def _keep_unconfirmed(state: State, shown: VisitReading, taken: VisitReading) -> None:
    """Keep the pages that were not believed as they stood. The store may next say only "unchanged"."""
    watch, as_taken = state.watches[shown.watch], {page.key: page for page in taken.pages}
    for page in shown.pages if shown.ending else ():
        sightings = (state.offers[seen.offer_key].sightings.get(shown.watch) for seen in page.observations)
        if as_taken.get(page.key) is not page or any(each and each.is_in_doubt for each in sightings):
            watch.unconfirmed[page.key] = page
        elif page.outcome.is_conclusive:
            watch.unconfirmed.pop(page.key, None)


def _with_unconfirmed(watch: WatchState, visit: VisitReading) -> VisitReading:
    """An unchanged page shows again what it showed, and so confirms it."""

    def repeated(page: PageReading) -> PageReading:
        kept = watch.unconfirmed.get(page.key) if page.outcome is PageOutcome.UNCHANGED else None
        if not kept:
            return page
        read = kept.baseline or kept
        return replace(read, captured_at=page.captured_at, redirected_to=page.redirected_to)

    return replace(visit, pages=[repeated(page) for page in visit.pages])


def _note_outcome(watch: WatchState, visit: VisitReading, outcome: Outcome, found: Findings) -> None:
    """A named address is expected to work from the start. A folder of saved pages may hold no shop."""
    outcomes = {page.outcome for page in visit.pages}
    cause = visit.error or next((words for each, words in _CAUSES.items() if each in outcomes), None)
    cause = None if outcome is Outcome.COMPLETE else cause
    was_working = watch.outcome is None or watch.outcome.is_working
    if outcome.is_working != was_working and (visit.watch != SAVED_BY_HAND or watch.worked_at):
        event, why = ("stopped", cause) if was_working else ("recovered", None)
        found.watch_events.append(WatchEvent(visit.watch, event, visit.ended_at, False, why))
    watch.outcome = outcome
    watch.worked_at = visit.ended_at if outcome.is_working else watch.worked_at
    is_refused = visit.ending in (Ending.BLOCKED, Ending.DISALLOWED) or PageOutcome.BLOCKED in outcomes
    is_blocked = outcome is Outcome.FAILED and is_refused and visit.ending is not Ending.ERROR
    held = watch.offers()
    counts = len(visit.pages), len(held), min(held) if len(held) == 1 else None
    found.visits.append(VisitSummary(visit.watch, visit.ended_at, outcome, is_blocked, cause, *counts))
