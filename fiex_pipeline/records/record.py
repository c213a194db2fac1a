"""A card whose title is known."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fiex_pipeline.labelling import Block
from fiex_pipeline.pages.text import Product
from fiex_pipeline.records.card import Card


class Titled(NamedTuple):
    card: Card
    line: int  # the title's
    title: str
    certainty: float  # that this is an offer, and this its title


class Record(NamedTuple):
    titled: Titled
    pack: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class PageBlocks:
    """A page's records. Under the thesis's method there is one, whose title is all of the page's new text."""

    name: str
    records: list[Record] = field(default_factory=list)
    products: list[Product] = field(default_factory=list)
    base_url: str | None = None
    dropped: dict[str, int] = field(default_factory=dict)

    def rows(self) -> list[tuple[int, str, str, list[str]]]:
        """Each record's position, title, pack and blocks."""
        return [
            (position, titled.title, pack, [titled.title[block.start : block.end] for block in blocks])
            for position, (titled, pack, blocks) in enumerate(self.records, 1)
        ]
