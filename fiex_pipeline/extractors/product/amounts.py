"""The amounts that may be the price of a page's own product, and what they have in common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from statistics import median

from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.names import likeness
from fiex_pipeline.extractors.product.price_blocks import BLOCK_REACH, PriceBlock, runs
from fiex_pipeline.extractors.product.surroundings import Placement, Surroundings
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.product.titles import TitleCandidate
from fiex_pipeline.extractors.wording import boilerplate_pattern
from fiex_pipeline.labelling.conditions import condition_in_line, condition_in_title
from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, SPOKEN, STRUCK, StatedOffer
from fiex_pipeline.pages.offer_words import mentions, names_another_way_to_pay
from fiex_pipeline.prices.money import three_decimal_mark, to_decimal
from fiex_plugins.text import fold

_MOST_AMOUNTS = 60  # the nearest to the title
_NOTE_REACH, _BUTTON_REACH = 40, 150  # text nodes after the title
_LONGEST_LABEL = 60
_UNTAXED = ("untaxed_before", "untaxed_after")
_HIGHEST_TAX = 1.3  # times the price before it


def is_payable(amount: Amount) -> bool:
    return amount.role.is_payable and not amount.flags & (STRUCK | HIDDEN) and "former" not in amount.hints


def is_former(amount: Amount) -> bool:
    return bool(amount.flags & STRUCK) or amount.role is Role.FORMER or "former" in amount.hints


@dataclass(eq=False)
class ProductPriceCandidate:
    """An amount of the page, a price that only its metadata states, or "no price"."""

    rivals: "PriceRivals"
    value: Decimal | None
    amount: Amount | None = None
    placement: Placement = field(default_factory=Placement)
    probability: float = 0.0  # that this value, here or in a copy, is the price

    @property
    def place(self) -> int:
        return self.amount.first_text if self.amount else self.rivals.title.start

    @property
    def block(self) -> PriceBlock:
        return self.rivals.blocks[self]

    def distance_to(self, place: int) -> int:
        """That of its whole block, so that the block's amounts do not differ by it."""
        return self.rivals.layout.distance(self.block.nearest_to(place), place)

    @property
    def element(self) -> int:
        return self.rivals.layout.page.text_nodes[self.place].element if self.amount else -1

    @property
    def text(self) -> str:
        if not self.amount:
            return str(self.value or "no price")
        nodes = self.rivals.layout.page.text_nodes[self.place : self.amount.last_text + 1]
        return " ".join(node.text for node in nodes)

    @cached_property
    def is_payable(self) -> bool:
        return self.amount is not None and is_payable(self.amount)

    @cached_property
    def label(self) -> str:
        """The words of its own line, after those of a short line above that has no amount."""
        view = self.rivals.layout.view
        index = view.field_at(self.place)
        above = view.fields[index - 1] if index else None
        is_label = above and above.text == above.name and len(above.text) <= _LONGEST_LABEL
        is_title = above and self.rivals.title.start <= above.first_text < self.rivals.title.end
        return (
            f"{above.text if above and is_label and not is_title else ''} {view.fields[index].name}".strip()
        )

    @cached_property
    def label_likeness(self) -> float:
        """How like the title its label is, if that is long enough to be a name."""
        return likeness(self.label, self.rivals.title.text) if len(self.label.split()) > 2 else 0

    @cached_property
    def is_another_way_to_pay(self) -> bool:
        return names_another_way_to_pay(self.label)

    @cached_property
    def is_for_a_used_copy(self) -> bool:
        said = condition_in_title(self.label) or condition_in_line(self.label)
        return said is not None and said.condition != "new"

    @cached_property
    def is_for_members(self) -> bool:
        return mentions(self.label, "members") and self._has_a_higher_neighbour(3)

    @cached_property
    def is_before_tax(self) -> bool:
        """Whether its label says so, and the price with the tax is beside it."""
        is_labelled = any(boilerplate_pattern(kind).search(fold(self.label)) for kind in _UNTAXED)
        return is_labelled and self._has_a_higher_neighbour(_HIGHEST_TAX)

    def _has_a_higher_neighbour(self, most: float) -> bool:
        ratios = ((one.value or 0) / (self.value or 1) for one in self.neighbours if not one.is_struck)
        return any(1 < ratio <= most for ratio in ratios)

    @property
    def is_struck(self) -> bool:
        return bool(self.amount and self.amount.flags & STRUCK)

    @property
    def has_a_condition(self) -> bool:
        """Whether its words keep it from being what anyone pays for the product."""
        has_terms = self.amount is not None and (
            self.amount.role.has_terms or "qualified" in self.amount.hints
        )
        return has_terms or self.is_another_way_to_pay or self.is_for_members or self.is_before_tax

    @cached_property
    def neighbours(self) -> list["ProductPriceCandidate"]:
        """The amounts that are shown with it, in the same currency."""
        sign = self.amount and self.amount.sign
        return [
            one
            for one in self.rivals.shown
            if one.amount and one is not self and abs(one.place - self.place) <= BLOCK_REACH
            if one.amount.sign == sign and not one.amount.flags & (HIDDEN | SPOKEN)
            if one.placement.is_apart == self.placement.is_apart
        ]

    @property
    def is_stated(self) -> bool:
        return self.value in self.rivals.stated_prices


class PriceRivals:
    """All of a page's candidates, given its product's title and what its metadata says of that product."""

    def __init__(
        self, layout: Layout, title: TitleCandidate, stated: Sequence[StatedOffer], template: Template
    ) -> None:
        self.layout, self.title, self.stated, self.template = layout, title, stated, template
        # A script's price was itself chosen by a guess, so it counts only where no other is stated.
        priced = [one for one in stated if one.price and one.source != "data"] or stated
        self.stated_prices = list(dict.fromkeys(Decimal(one.price) for one in priced if one.price))
        amounts = layout.view.amounts
        self._mark = three_decimal_mark((one.number for one in amounts), {one.sign for one in amounts})
        self.shown = self._shown()
        self.payable = [one for one in self.shown if one.is_payable]
        self.copies = Counter(one.value for one in self.shown)
        self.stated_prices = list(map(self._in_whole_units, self.stated_prices))
        unshown = [
            ProductPriceCandidate(self, price) for price in self.stated_prices[:1] if price not in self.copies
        ]
        self.all = [*self.shown, *unshown, ProductPriceCandidate(self, None)]

    @cached_property
    def blocks(self) -> dict[ProductPriceCandidate, PriceBlock]:
        """Amounts are not shown together across the title, nor if only one is hidden or is another's."""
        alike = defaultdict(list)
        for one in self.shown:
            if one.amount:
                key = one.place < self.title.start, one.amount.flags & HIDDEN, one.placement.is_apart
                alike[key].append((one, one.amount))
        blocks = {}
        for pairs in alike.values():
            for run in runs([amount for _, amount in pairs]):
                block = PriceBlock(self.layout.view, [pairs[at][1] for at in run])
                blocks.update({pairs[at][0]: block for at in run})
        return blocks

    @cached_property
    def own(self) -> list[ProductPriceCandidate]:
        """The payable amounts that may be the product's: they are in no link, teaser, cart or menu."""
        near = (one for one in self.payable if one.place > self.title.start - _NOTE_REACH // 4)
        return [
            one
            for one in near
            if one.amount and not (one.amount.flags & (LINK | CHROME) or one.placement.is_apart)
        ]

    @cached_property
    def usual_value(self) -> Decimal | None:
        values = [one.value for one in self.shown if one.value and not one.placement.is_apart]
        return median(values) if values else None

    @cached_property
    def buy_button(self) -> int | None:
        """The place of the first after the title."""
        places = self.layout.said_between("buy_button", self.title.start, self.title.end + _BUTTON_REACH)
        return places[0] if places else None

    @cached_property
    def has_a_notice(self) -> bool:
        """Whether a notice stands in place of the price. One after another's price is about that."""
        layout, title = self.layout, self.title
        others = (one.place for one in self.shown if one.placement.is_in_a_teaser and one.place > title.start)
        start, end = title.start - _NOTE_REACH // 4, min([title.end + _NOTE_REACH, *others])
        is_sold_out = layout.said_between("sold_out", start, end) and not layout.said_between(
            "buy_button", start, end
        )
        return bool(is_sold_out or layout.said_between("unpriced", start, end)) or self.has_ended

    @cached_property
    def has_a_price_by_the_title(self) -> bool:
        near = (one for one in self.payable if 0 <= one.place - self.title.end <= BLOCK_REACH)
        return any(
            not (one.placement.is_apart or one.placement.has_a_named_link or one.has_a_condition)
            for one in near
        )

    @cached_property
    def has_ended(self) -> bool:
        return self.layout.has_ended(self.title.start)

    @cached_property
    def option_values(self) -> tuple[set[Decimal | None], set[Decimal | None]]:
        """The chosen options' prices, and those that only the others have. Both are empty, or neither."""
        ways = {one.value for one in self.shown if one.is_another_way_to_pay}
        options = [one for one in self.payable if one.value not in ways]
        chosen = {one.value for one in options if one.placement.is_chosen}
        others = {one.value for one in options if one.placement.is_chosen is False} - chosen
        return (chosen, others) if chosen and others else (set(), set())

    @cached_property
    def values_by_slot(self) -> Counter[str]:
        return Counter(slot for slot, _ in {(one.amount.slot, one.value) for one in self.shown if one.amount})

    def _shown(self) -> list[ProductPriceCandidate]:
        layout, title, amounts = self.layout, self.title, self.layout.view.amounts
        own = (one for one in amounts if not layout.in_teaser[one.first_text])
        own = (one for one in own if not title.start <= one.first_text < title.end)
        valued = [(one, value) for one in own if (value := self.value_of(one))]
        nearest = sorted(valued, key=lambda pair: abs(pair[0].first_text - title.start))[:_MOST_AMOUNTS]
        # What hides the title too, such as a page that waits for its script, does not count against a price.
        mask = ~(layout.page.elements[max(title.element, 0)].flags & (HIDDEN | CHROME))
        around = Surroundings(layout, title)
        return [
            ProductPriceCandidate(
                self, value, one._replace(flags=one.flags & mask), around.of(one.first_text)
            )
            for one, value in sorted(nearest, key=lambda pair: (pair[0].first_text, pair[0].start))
        ]

    def _in_whole_units(self, stated: Decimal) -> Decimal:
        """Some themes state the price in cents by mistake."""
        return stated / 100 if stated not in self.copies and stated / 100 in self.copies else stated

    def value_of(self, amount: Amount) -> Decimal:
        """The metadata settles how to read "12,500": as thousands or as three decimals."""
        value = to_decimal(amount.number, self._mark)
        readings = (value, to_decimal(amount.number, "."), to_decimal(amount.number, ","))
        return next((reading for reading in readings if reading in self.stated_prices), value)
