"""The amounts that a shopper sees on a card, each once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import HIDDEN, SPOKEN, STRUCK
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.amounts import NEAR
from fiex_pipeline.prices.money import three_decimal_mark, to_decimal

_NOT_DIGITS = re.compile(r"\D+")


class Sum(Enum):
    """What arithmetic shows an amount to be."""

    DISCOUNTED = auto()  # another amount, less a percentage that the card shows
    INSTALMENT = auto()
    SAVING = auto()
    CASE = auto()  # an earlier amount, times a count
    TIER = auto()

    __hash__ = object.__hash__  # Enum's own is slow


@dataclass(slots=True, eq=False)
class CardAmount:
    amount: Amount  # with only those hints that tell it from the card's other amounts
    value: Decimal
    block: int  # amounts with few words between them share a block
    label: str  # the other words of its line, unless they are the title
    instalments: int | None
    sums: set[Sum] = field(default_factory=set)

    @property
    def cue(self) -> Role:
        return self.amount.role

    @property
    def struck(self) -> bool:
        return bool(self.amount.flags & STRUCK)

    @property
    def is_marked_former(self) -> bool:
        """By a line through it, by its words or by its class."""
        return self.struck or self.cue is Role.FORMER or "former" in self.amount.hints


def card_amounts(records: Sequence[TitleChoice], currency: str | None = None) -> list[list[CardAmount]]:
    """One list a record. The records are a collection's, since they show each other's decimal mark."""
    written = [amount for record in records for amount in record.card.amounts]
    signs = {amount.sign for amount in written} | {currency}
    mark = three_decimal_mark((amount.number for amount in written), signs)
    return [_visible(record, mark) for record in records]


def _visible(record: TitleChoice, mark: str | None) -> list[CardAmount]:
    """Merge each screen-reader price into the visible price that it repeats."""
    card, block, distance = record.card, 0, 0
    in_title = card.lines[record.line].text == record.title
    # A class such as "old" on what holds all the amounts tells none from another.
    shared = (
        frozenset.intersection(*(one.hints for one in card.amounts)) if card.amounts[1:] else {"qualified"}
    )
    idle = shared - {"price", "member", "bulk"}
    shown: list[CardAmount] = []
    for amount in card.amounts:
        distance += amount.distance
        if amount.flags & HIDDEN or (in_title and amount.first_text == record.line):
            continue
        if shown and (distance > NEAR or shown[-1].amount.first_text < record.line < amount.first_text):
            block += 1
        value, distance = to_decimal(amount.number, mark), 0
        if not value or (amount.flags & SPOKEN and str(int(value)) not in _shown_digits(card)):
            continue
        # Words outweigh a class.
        unwanted = idle if amount.role is Role.PLAIN else idle | {"former", "qualified"}
        if not amount.hints.isdisjoint(unwanted):
            amount = amount._replace(hints=amount.hints - unwanted)
        line = card.lines[amount.first_text]
        label = "" if amount.first_text == record.line or line.name == line.text else line.name
        if amount.per and len(label.split()) <= 2:  # The label is only the measure.
            label = ""
        one = CardAmount(amount, value, block, label, amount.instalments)
        if shown and _is_copy(shown[-1], one):
            _merge(shown[-1], one)
        else:
            shown.append(one)
    return shown


def _shown_digits(card: Card) -> str:
    return _NOT_DIGITS.sub(
        "", "".join([line.text for line in card.lines if not line.flags & (HIDDEN | SPOKEN)])
    )


def _is_copy(first: CardAmount, second: CardAmount) -> bool:
    if (first.amount.flags ^ second.amount.flags) & SPOKEN:
        # Shown cents may run into the whole number, their mark being drawn by a style sheet.
        return first.value / second.value in (1, 100, Decimal("0.01"))
    alike = first.value == second.value and first.struck == second.struck
    return alike and second.cue in (first.cue, Role.PLAIN) and not second.amount.distance


def _merge(first: CardAmount, copy: CardAmount) -> None:
    cue = max(first.cue, copy.cue, key=lambda cue: (not cue.is_payable, cue is not Role.PLAIN))
    struck = (first.amount.flags | copy.amount.flags) & STRUCK
    seen = copy if first.amount.flags & SPOKEN else first
    first.amount, first.label = seen.amount._replace(role=cue, flags=seen.amount.flags | struck), seen.label
    first.value, first.instalments = min(first.value, copy.value), first.instalments or copy.instalments
