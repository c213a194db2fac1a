"""The fold: a collection's state and its next visits give the next state and the events."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from fiex_pipeline.history import offers, redirects, titles
from fiex_pipeline.history.adoption import adopt_pages
from fiex_pipeline.history.coverage import Coverage, cover
from fiex_pipeline.history.linking import Linker
from fiex_pipeline.history.readings import SAVED_BY_HAND, Identity, PageOutcome, PageReading, VisitReading
from fiex_pipeline.history.state import Findings, Outcome, State, VisitSummary, WatchEvent, WatchState
from fiex_pipeline.model.visit import Ending

_LEAST_OVERLAP_OF_VARIANTS = 0.7  # of the titles that one product's page shows on two days
_CAUSES = {
    PageOutcome.BLOCKED: "the store sent a check, a sign-in form or an error",
    PageOutcome.NOT_FOUND: "the store says that the page or the product is gone",
    PageOutcome.FAILED: "a page could not be read",
    PageOutcome.EMPTY: "a page has no offers",
    PageOutcome.OTHER: "nothing on the page reads as an offer",
}


def fold(state: State, visits: Sequence[VisitReading]) -> tuple[State, Findings]:
    """Take in a batch: the visits that were made together, one for each watch.

    They are folded together so that an offer which moves from one watch to another is no news. The result
    depends on the arguments alone. The state is reused for it, since a copy would cost more than the fold.
    """
    found = Findings()
    for visit in visits:
        if visit.watch not in state.watches:
            state.watches[visit.watch] = adopt_pages(state, visit)
        for page in visit.pages:
            found.links |= dict.fromkeys(page.places(), (None, None))
    visits = [redirects.own_pages(state, visit) for visit in _link(state, visits)]
    coverages = [_follow_pages(state, visit, found) for visit in visits]
    for visit, coverage in zip(visits, coverages, strict=True):
        offers.follow(state, visit, coverage, found)
    for key in sorted({key for coverage in coverages for key in coverage.left}):
        offers.note_if_gone(state, key, max(visit.ended_at for visit in visits), found)
    for visit in visits:
        offers.take_baselines(state, visit, found)
    return state, found


def _link(state: State, visits: Sequence[VisitReading]) -> list[VisitReading]:
    if not any(page.observations for visit in visits for page in visit.pages):
        return list(visits)
    moved = {identity: key for visit in visits for identity, key in redirects.moved_products(state, visit)}
    linker = Linker(state, [visit.watch for visit in visits])
    pages = iter(linker.link([page for visit in visits for page in visit.pages], moved))
    return [replace(visit, pages=[next(pages) for _ in visit.pages]) for visit in visits]


def _follow_pages(state: State, visit: VisitReading, found: Findings) -> Coverage:
    """Find what has left the watch, and note how the visit went."""
    watch = state.watches[visit.watch]
    before = {page.key: watch.pages[page.key].offers for page in visit.pages if page.key in watch.pages}
    coverage = cover(watch, visit)
    for old, new in _swapped_variants(state, visit, before):
        watch.missing.pop(old, None)
        coverage.left.discard(old)
        coverage.forgotten.add(old)
        coverage.may_be_new.discard(new)
    for key in (coverage.left | coverage.forgotten) & state.offers.keys():
        state.offers[key].sightings.pop(visit.watch, None)
    _report(visit, watch, coverage.outcome, found)
    return coverage


def _swapped_variants(
    state: State, visit: VisitReading, before: Mapping[str, list[str]]
) -> Iterator[tuple[str, str]]:
    """The pairs of offers of which one has taken the other's place: another size, or a used copy."""
    held = state.watches[visit.watch].offers()
    for page in visit.pages:
        left = [key for key in before.get(page.key, ()) if key not in held and key in state.offers]
        arrived = [it for it in page.observations if visit.watch not in state.offers[it.offer_key].sightings]
        for key in left:
            old = state.offers[key].identities[0]
            yield from ((key, seen.offer_key) for seen in arrived if _is_variant(seen.identity, old, page))


def _is_variant(new: Identity, old: Identity, page: PageReading) -> bool:
    if page.outcome is PageOutcome.PRODUCT:
        return titles.overlap(new.title, old.title) >= _LEAST_OVERLAP_OF_VARIANTS
    return new.title == old.title and (new.kind != old.kind or bool(new.link and new.link == old.link))


def _report(visit: VisitReading, watch: WatchState, outcome: Outcome, found: Findings) -> None:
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
