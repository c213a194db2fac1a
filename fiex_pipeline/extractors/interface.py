"""What an extractor is. To add one, write its `propose` and name it in `choice.EXTRACTORS`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.offer import PageType
from fiex_pipeline.model.page import StatedOffer
from fiex_pipeline.model.region import Item


@dataclass(frozen=True, slots=True)
class Proposal:
    """The offers that one extractor sees in one page."""

    cards: list[Card] = field(default_factory=list)
    stretch: Card | None = None  # text in which the offers' boundaries are still unknown
    page_type: PageType = "listing"  # what the page is, if these are its offers
    evidence: dict[str, float] = field(default_factory=dict)  # named measures, for deciding the page's type
    examined: list[Item] = field(default_factory=list)  # the parts of the page that it kept or dropped
    dropped: dict[str, int] = field(default_factory=dict)  # reason -> count
    stated: list[StatedOffer] = field(default_factory=list)  # what the data says, of its cards and others


Proposals = Mapping[str, Proposal]  # of one page, by extractor


class Extractor(NamedTuple):
    """`propose` takes a collection's pages and what earlier extractors saw in each, and gives one a page."""

    name: str
    propose: Callable[[Sequence[PageView], Sequence[Proposals]], list[Proposal]]
