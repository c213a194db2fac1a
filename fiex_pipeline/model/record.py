"""A card whose title is known."""

from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from fiex_pipeline.model.card import Card
from fiex_pipeline.model.offer import PageFacts
from fiex_pipeline.model.page import StatedOffer


class Block(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A stretch of a title that may be a value, a cue to one, or a word known to be neither."""

    start: int
    end: int
    attribute: str = ""  # whose pattern or matcher found it, if one did


class TitleChoice(NamedTuple):
    card: Card
    line: int  # the title's
    title: str
    certainty: float  # that this is an offer, and this its title


class Record(NamedTuple):
    titled: TitleChoice
    pack: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class PageBlocks:
    """A page's records. Under the thesis's method there is one, whose title is all of the page's new text."""

    name: str
    records: list[Record] = field(default_factory=list)
    products: list[StatedOffer] = field(default_factory=list)
    base_url: str | None = None
    dropped: dict[str, int] = field(default_factory=dict)
    facts: PageFacts = field(default_factory=PageFacts)

    def rows(self) -> list[tuple[int, str, str, list[str]]]:
        """Each record's position, title, pack and blocks."""
        return [
            (position, titled.title, pack, [titled.title[block.start : block.end] for block in blocks])
            for position, (titled, pack, blocks) in enumerate(self.records, 1)
        ]
