"""Which absences a listing may explain by having shifted while its pages were read.

A listing is a list of its pages, and a page a list of its offers' keys.
"""

from collections import Counter
from collections.abc import Sequence

Listing = Sequence[Sequence[str]]


def on_two_pages(listing: Listing) -> set[str]:
    """Each of these may have pushed another offer out of sight.

    >>> on_two_pages([["a", "b"], ["b", "d"]])
    {'b'}
    """
    counts = Counter(key for page in listing for key in page)
    return {key for key, count in counts.items() if count > 1}


def at_page_breaks(before: Listing, now: Listing) -> set[str]:
    """The absent offers that would now lie between two pages. A listing that moves up skips those.

    >>> at_page_breaks([["a", "b"], ["c", "d"], ["e", "f"]], [["a", "b"], ["d", "e"]])
    {'c'}
    """
    order, seen = [key for page in before for key in page], {key for page in now for key in page}
    lasts, firsts = {page[-1] for page in now[:-1] if page}, {page[0] for page in now[1:] if page}
    found = set()
    for keys, edges in ((order, lasts), (order[::-1], firsts)):
        is_at_break = False
        for key in keys:
            if key in seen:
                is_at_break = key in edges
            elif is_at_break:
                found.add(key)
    return found
