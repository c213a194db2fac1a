"""A page's regular regions, and their items."""

from dataclasses import dataclass

from msgspec import Struct

from fiex_pipeline.model.page import PageText


class Item(Struct, frozen=True, order=True, array_like=True, gc=False):
    """One or more adjacent siblings: `elements[first:last + 1]`, whose text is `text_nodes[start:end]`."""

    first: int
    last: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Region:
    xpath: str  # of the element that holds the items
    coefficient: float
    items: list[Item]

    @property
    def item_count(self) -> int:
        return len(self.items)


@dataclass(frozen=True, slots=True)
class RegionText:
    """A regular region of a page, with the text of each item."""

    page: str
    xpath: str
    coefficient: float
    items: tuple[str, ...]


# A page and its regular regions. Where they are None, only those that hold prices are looked for.
Parsed = tuple[PageText, tuple[Region, ...] | None]
