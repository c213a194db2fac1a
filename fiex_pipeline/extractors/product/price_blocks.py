"""Groups the amounts that a product's page shows together, and judges each group as a listing's card.

Where a group stands tells whether it is the product's. Which of its amounts is the price is the same question
as on a card, and that table learns from far more examples.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from math import log

from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import boilerplate_in
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CHROME, HEADING
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.model.region import Item
from fiex_pipeline.prices.choice import chances_on_a_lone_card

BLOCK_REACH = 6  # text nodes between amounts that are shown together

_MOST_IN_A_BLOCK = 24
_LONGEST_LABEL = 30
_LEAST_CHANCE = 0.002


class PriceBlock:
    """Amounts in page order, with few texts between them."""

    def __init__(self, view: PageView, amounts: Sequence[Amount]) -> None:
        self.view, self.amounts = view, amounts
        self.start, self.end = amounts[0].first_text, amounts[-1].last_text

    def nearest_to(self, place: int) -> int:
        return min(max(place, self.start), self.end)

    def doubt_about(self, value: Decimal) -> float:
        """How much less likely than the block's best answer this price is, in log odds."""
        if len({amount.number for amount in self.amounts}) == 1 or not self._chances:
            return 0.0
        return -log(max(self._chances.get(value, 0.0) / max(self._chances.values()), _LEAST_CHANCE))

    @cached_property
    def _chances(self) -> dict[Decimal, float]:
        lines, amounts = cut_amounts(self.view, self.amounts)
        card = Card("product", [Line("", "", 1.0), *lines], [amount.shifted(1) for amount in amounts])
        return chances_on_a_lone_card(TitleChoice(card, 0, "", 1.0))


def runs(amounts: Sequence[Amount]) -> Iterator[list[int]]:
    """The indices of each block's amounts."""
    run: list[int] = []
    for at, amount in enumerate(amounts):
        if run and (
            amount.first_text - amounts[run[-1]].last_text > BLOCK_REACH or len(run) == _MOST_IN_A_BLOCK
        ):
            yield run
            run = []
        run.append(at)
    if run:
        yield run


def cut_amounts(view: PageView, own: Sequence[Amount]) -> tuple[list[Line], list[Amount]]:
    """The lines from the first amount's label to the last amount, and the amounts as they index them."""
    first = view.field_at(own[0].first_text)
    above = view.fields[max(first - 1, 0)]
    is_a_label = above.text == above.name and len(above.text) <= _LONGEST_LABEL and not above.flags & HEADING
    start = (above if is_a_label else view.fields[first]).first_text
    element = view.page.text_nodes[own[0].first_text].element
    item = Item(element, element, start, own[-1].last_text + 1)
    cut = cut_card(view, item, "product")
    # These lines are no specs, and a badge among them may be one that a style sheet hides.
    lines = [
        Line("", "", 0.0)
        if boilerplate_in(line.text) == "sold_out"
        else Line(line.text, line.name, 0.0, "", line.flags & ~CHROME, line.starts_line)
        for line in cut.lines
    ]
    places = {(amount.first_text, amount.start) for amount in own}
    pairs = zip(view.amounts[view.amounts_in(item)], cut.amounts, strict=True)
    return lines, [moved for amount, moved in pairs if (amount.first_text, amount.start) in places]
