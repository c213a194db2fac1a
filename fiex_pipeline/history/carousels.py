"""Learns which pages have a carousel that the extractor took for a part of the listing.

A section that is half new, beside one with more known offers, waits for the next visit. If it stays, it
is news. If its newcomers are replaced in their turn, the page has a carousel, whose offers count as adverts.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from fiex_pipeline.history.doubts import A_WEEK, SECOND_VISIT, shown_again
from fiex_pipeline.history.readings import PageReading, VisitReading
from fiex_pipeline.history.state import Carousel, State, WatchState


def mark_carousels(state: State, visit: VisitReading) -> VisitReading:
    """A carousel that is found on one page is often on the others too."""
    watch = state.watches[visit.watch]
    held, seen = watch.held(), {key for page in visit.pages for key in page.offer_keys()}
    passing = {key for page in visit.pages for key in _passing_offers(watch, page, held, seen)}
    return replace(visit, pages=[_as_adverts(page, passing) for page in visit.pages]) if passing else visit


def is_half_changed(section: Sequence[str], others: Collection[str]) -> bool:
    """Whether half of its offers, and at least two, are not among the others."""
    return 2 * sum(key not in others for key in section) >= max(4, len(section))


def _passing_offers(watch: WatchState, page: PageReading, held: set[str], seen: set[str]) -> set[str]:
    """The offers of the page's half-new sections, unless those have been confirmed."""
    sections, old = list(page.sections().values()), watch.pages.get(page.key)
    main = max(sections, key=lambda keys: len(held.intersection(keys)), default=[])
    half_new = [keys for keys in sections if keys is not main and is_half_changed(keys, held)]
    if not old or not half_new or held.isdisjoint(main):
        return set()
    shown, known = {key for keys in half_new for key in keys}, watch.carousels.get(page.key)
    if known and not any(is_half_changed(keys, held | known.newcomers) for keys in half_new):
        known = known._replace(doubt=shown_again(known.doubt, page.captured_at))
    else:
        steady = seen - shown
        replaced = {key for keys in old.sections.values() if set(main).isdisjoint(keys) for key in keys}
        replaced = replaced.union(known.replaced if known else ()) - steady
        rotates = bool(known and (known.rotates or is_half_changed([*known.newcomers], steady)))
        watch.forget_offers(replaced & held if rotates else set())
        known = Carousel(shown - held, replaced & held, shown_again(None, page.captured_at), rotates)
    watch.carousels[page.key] = known
    is_news = known.doubt.is_settled(A_WEEK if known.rotates else SECOND_VISIT, page.captured_at)
    return set() if is_news else shown


def _as_adverts(page: PageReading, keys: Collection[str]) -> PageReading:
    marked = [replace(it, is_sponsored=True) if it.offer_key in keys else it for it in page.observations]
    return page if marked == page.observations else replace(page, observations=marked)
