"""Which pages of a snapshot pool their evidence.

Pages of one template do. A page's part depends on its own address and on its near neighbours', and never
on its position, so a new address leaves the other parts as they were.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TypeVar
from zlib import crc32

from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import read_lexicon

T = TypeVar("T")

# Enough pages to tell a template and a store's habits; few enough to hold in memory and to share out.
PAGES_A_PART = 50
_FEWEST_PAGES = 16  # of a part, where a template has several

_CRAWLED = re.compile(r".*?\.warc(?:\.gz)?#(.*?)(?: \(\d+\))?", re.IGNORECASE | re.DOTALL)


def group_into_parts(pages: Iterable[T], name_of: Callable[[T], str]) -> list[list[T]]:
    """The parts, in the order of their first pages. Each keeps its pages' order.

    >>> group_into_parts(["a.warc#/hifi", "a.warc#/p/1", "a.warc#/p/2", "a.warc#/tv/page/2"], str)
    [['a.warc#/hifi', 'a.warc#/tv/page/2'], ['a.warc#/p/1', 'a.warc#/p/2']]
    """
    pages = list(pages)
    templates: dict[object, list[int]] = defaultdict(list)
    hashes = []
    for index, name in enumerate(map(name_of, pages)):
        # Files that were saved by hand have no address to tell their template by.
        crawled = _CRAWLED.fullmatch(name)
        templates[crawled and _template(crawled[1])].append(index)
        hashes.append(crc32((crawled[1] if crawled else name).encode(errors="replace")))
    parts = [
        indexes[start:end]
        for indexes in templates.values()
        for start, end in pairwise(_boundaries([hashes[index] for index in indexes]))
    ]
    return [[pages[index] for index in part] for part in sorted(parts)]


def _template(address: str) -> tuple[str, int, str]:
    """A store's software chooses a page's template by the first folder and the depth of its path."""
    parts = urls.parse(address)
    segments = parts.path.strip("/").lower().split("/")
    if len(segments) > 2 and segments[-1].isdecimal() and segments[-2] in read_lexicon("paging")["address"]:
        del segments[-2:]
    return parts.host, len(segments), re.sub(r"\d+", "0", segments[0]) if len(segments) > 1 else ""


def _boundaries(hashes: list[int]) -> Iterator[int]:
    """A part begins at each page whose hash is the lowest in its neighbourhood. Long ones are halved."""
    count, near = len(hashes), _FEWEST_PAGES
    inner = range(near, count - near) if count > PAGES_A_PART else ()
    starts = [at for at in inner if hashes[at] < min(hashes[at - near : at] + hashes[at + 1 : at + near + 1])]
    for start, end in pairwise([0, *starts, count]):
        pieces = -(-(end - start) // PAGES_A_PART)
        yield from (start + (end - start) * piece // pieces for piece in range(pieces))
    yield count
