"""Which pages of different snapshots are the same page, and which belong to one listing."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from urllib.parse import unquote_plus

from fiex_pipeline.sources import urls
from fiex_pipeline.sources.dates import split_date
from fiex_pipeline.store.keys import without_session

_ORDINAL = re.compile(r" \(\d+\)$")
_PAGE_NUMBER = re.compile(r"/[a-z]{1,6}[-_=/]?\d+/?$|[-_/]\d+(?=(?:\.\w+)?/?$)")
_NUMBER = re.compile(r"(\d+)")
_ENDINGS = re.compile(r"(?:\.[a-zA-Z]+)+$")
_PART = re.compile(r"[^/?&=]+")


def slot_of(page: str) -> str:
    """A page's address in its archive, or else its file's name without the date.

    >>> slot_of("monday.warc#/tv?page=2&sid=8f3a (2)"), slot_of("tv-1_2026-03-01.html")
    ('/tv?page=2', 'tv-1.html')
    """
    inside = page.partition("#")[2] or page
    if "#/" in page:
        return without_session(_ORDINAL.sub("", page[page.index("#/") + 1 :]))
    endings = _ENDINGS.search(inside)
    cut = endings.start() if endings else len(inside)
    return split_date(inside[:cut]).rest + inside[cut:]


def numbered_slots(pages: Iterable[str]) -> Iterator[str]:
    """Of one snapshot's pages. An API may answer at one address with every page of a listing.

    >>> list(numbered_slots(["a.har#/graphql", "a.har#/graphql (2)"]))
    ['/graphql', '/graphql (2)']
    """
    counts: Counter[str] = Counter()
    for slot in map(slot_of, pages):
        counts[slot] += 1
        yield slot if counts[slot] == 1 else f"{slot} ({counts[slot]})"


@lru_cache(maxsize=1 << 16)
def listing_of(slot: str) -> str:
    """Offers move among the pages of one listing. Files with no address are all taken for one.

    >>> {listing_of(slot) for slot in ("/tv", "/tv?page=2", "/tv/page/3/", "/tv-4.html")}
    {'/tv'}
    """
    if not slot.startswith("/"):
        return ""
    path = _ORDINAL.sub("", slot).partition("?")[0]
    without_page = _PAGE_NUMBER.sub("", path) or path
    return re.sub(r"\.\w+$|/$", "", without_page) or "/"


def page_order(slot: str) -> list[str | int]:
    """
    >>> sorted(["10.html", "9.html", "tv-2.html", "tv.html"], key=page_order)
    ['9.html', '10.html', 'tv.html', 'tv-2.html']
    """
    parts = _NUMBER.split(re.sub(r"\.[a-z]+(?=$|\?)", "", slot))
    return [int(part[:18]) if place % 2 else part for place, part in enumerate(parts)]


def is_among(url: str, origin: str, slots: Collection[str]) -> bool:
    """Whether a link from the slot `origin` leads to another of the `slots`, however that is spelled.

    >>> slots = ["/s?q=tv", "/s?q=tv&page=2", "/s?q=hifi"]
    >>> is_among("https://shop.example/s?page=2&q=tv&ref=next", "/s?q=tv", slots)
    True
    >>> is_among("https://shop.example/s?q=hifi&page=2", "/s?q=hifi", slots)
    False
    """
    address = urls.parse(url)
    target = without_session(f"{address.path or '/'}?{address.query}")
    if target in slots:
        return target != origin
    wanted, own = _parts(target), _parts(origin)
    return any((each <= wanted or wanted <= each) and not each <= own for each in map(_parts, slots))


@lru_cache(maxsize=1 << 12)
def _parts(slot: str) -> frozenset[str]:
    return frozenset(map(unquote_plus, _PART.findall(slot)))
