"""What a page says of an offer besides its title."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from fiex_pipeline.model.offer import Condition


class OtherLine(NamedTuple):
    """A line of a card that is neither its title nor a price."""

    text: str
    slot: str  # the kind of element that holds it, alike in every card of the collection
    before: str = ""  # the line above, which may be its label


@dataclass(frozen=True, slots=True)
class CardContext:
    lines: Sequence[OtherLine] = ()
    details: str = ""  # the card's spec list, a line an entry
    stated_brand: str | None = None  # by the page's data
    stated_condition: Condition | None = None
    heading: str = ""
    filter_brands: tuple[str, ...] = ()
    # How many kilos or litres the price buys, by the unit price that the page shows.
    paid_for: Decimal | None = None
    variant: str = ""  # whose values overrule the title's, since all of a product's variants share that
