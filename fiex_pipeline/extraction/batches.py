"""Cuts a very long page, such as a feed, into batches, so that the work on it takes little memory."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

Page = TypeVar("Page")

BATCH_SIZE = 5_000  # offers


def in_batches(
    pages: Sequence[Page], size_of: Callable[[Page], int], part_of: Callable[[Page, slice], Page]
) -> Iterator[Sequence[Page]]:
    """The pages in order. Those of ordinary length stay together, since they pool their evidence.

    >>> pages = [range(2), range(3), range(6_000), range(4)]
    >>> [list(map(len, batch)) for batch in in_batches(pages, len, range.__getitem__)]
    [[2, 3], [5000], [1000], [4]]
    """
    for is_long, alike in groupby(pages, key=lambda page: size_of(page) > BATCH_SIZE):
        if not is_long:
            yield list(alike)
            continue
        for page in alike:
            for start in range(0, size_of(page), BATCH_SIZE):
                yield [part_of(page, slice(start, start + BATCH_SIZE))]
