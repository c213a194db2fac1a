"""What the stages that know no category hand on: cards, or stretches of text where there are none."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from fiex_pipeline.model.amount import Amount, Prices
from fiex_pipeline.model.offer import PageFacts
from fiex_pipeline.model.page import StatedOffer


class Line(Struct, frozen=True, array_like=True, gc=False):
    """A field of a card or of a stretch."""

    text: str
    name: str  # the text without its amounts
    score: float  # how much it looks like a title on its own; 0 where it cannot be one
    slot: str = ""  # the kind of element that holds it
    flags: int = 0
    starts_line: bool = True
    link: str | None = None
    element: int = -1  # in its page, where it has one
    hints: frozenset[str] = frozenset()  # what its markup calls it
    outer_hints: frozenset[str] = frozenset()  # what the markup calls the part of the card that it is in


class Details(NamedTuple):
    """What a listing's card shows besides its title and prices."""

    rating: float | None = None
    reviews: int | None = None
    seller: str | None = None
    shipping: Decimal | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """The text of one offer. Its amounts' `first_text` and `last_text` index its lines."""

    kind: str  # cards of one kind share their markup, so their roles are decided together
    lines: list[Line]
    amounts: list[Amount]
    link: str | None = None
    image: str | None = None
    product_id: str | None = None
    stated: StatedOffer | None = None  # what the page's data and metadata say of it
    extractor: str = "text"
    element: int = -1  # its first, in its page
    section: str | None = None  # names the run of like cards that it is in
    # An extractor that has decided a field itself says so here, and no later step chooses it again.
    title_line: int | None = None
    prices: Prices | None = None
    certainty: float = 1.0  # the extractor's, that this is an offer and that the fields it decided are right
    captions: tuple[str, ...] = ()  # its attributes' texts, kept where a line is cut short
    picture_caption: str = ""
    marked_sold_out: bool = False  # by a class around its price or on the card itself
    may_hide_lines: bool = True  # by a style sheet that was not saved with its page
    selected: dict[str, "Card"] = field(default_factory=dict)  # by price field: what `select:` found for it
    details: Details = field(default_factory=Details)


@dataclass(frozen=True, slots=True)
class PageContent:
    name: str
    cards: list[Card] = field(default_factory=list)
    stretch: Card | None = None  # text in which the offers' boundaries are still unknown
    products: list[StatedOffer] = field(default_factory=list)
    base_url: str | None = None
    dropped: dict[str, int] = field(default_factory=dict)
    facts: PageFacts = field(default_factory=PageFacts)

    @property
    def route(self) -> str:
        return "cards" if self.cards else "text" if self.stretch else "none"

    @property
    def text(self) -> str:
        cards = [*self.cards, *([self.stretch] if self.stretch else [])]
        return "\n\n".join("\n".join(line.text for line in card.lines) for card in cards)
