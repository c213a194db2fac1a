"""What the readers of details need of a line, which may be a card's or a page's."""

from itertools import islice
from typing import Protocol

from fiex_pipeline.extractors.landmarks import ancestors
from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.offer_words import markup_hints

_LEVELS = 3
_SMALL = 8  # text nodes: the names of a larger element say little of one line in it


class ShownLine(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def name(self) -> str: ...  # the text without its amounts
    @property
    def flags(self) -> int: ...
    @property
    def element(self) -> int: ...


def hints_around(page: PageText, index: int, levels: int = _LEVELS) -> frozenset[str]:
    """What the markup calls an element and the small ones around it."""
    above = (one for _, one in islice(ancestors(page, index), levels) if one.end - one.start <= _SMALL)
    return frozenset[str]().union(*map(markup_hints, above))
