"""Which absences from a whole listing a passing fault could explain. A listing is a sequence of its pages."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from fiex_pipeline.history.carousels import is_half_changed
from fiex_pipeline.history.state import PageState

Listing = Sequence[PageState]


def on_two_pages(listing: Listing) -> set[str]:
    """A listing that shifts while it is read shows some offers twice, and hides as many."""
    counts = Counter(key for page in listing for key in page.offers)
    return {key for key, count in counts.items() if count > 1}


def at_page_breaks(before: Listing, now: Listing, seen: Collection[str]) -> Iterator[str]:
    """The absent offers that would now lie between two pages. A listing that moves up skips those."""
    order, pages = [key for page in before for key in page.offers], [it.offers for it in now if it.offers]
    for keys, edges in ((order, {it[-1] for it in pages[:-1]}), (order[::-1], {it[0] for it in pages[1:]})):
        is_at_break = False
        for key in keys:
            if key in seen:
                is_at_break = key in edges
            elif is_at_break:
                yield key


def in_changed_sections(before: Listing, seen: Collection[str]) -> Iterator[str]:
    """A section that loses half of its offers, on a page that has others, may be a carousel."""
    for page in (each for each in before if len(each.sections) > 1):
        yield from (key for keys in page.sections.values() if is_half_changed(keys, seen) for key in keys)


def past_a_lost_link(before: Listing, now: Listing, seen: Collection[str]) -> list[str]:
    """A full page that has lost its link ends the listing early, and the later offers do not move up."""
    if not 0 < len(now) < len(before):
        return []
    last, later = before[len(now) - 1], [key for page in before[len(now) :] for key in page.offers]
    is_cut = last.next_url and not now[-1].next_url and now[-1].size >= last.size
    return later if is_cut and 2 * sum(key in seen for key in later) < len(later) else []
