"""The amounts that a shopper sees on a card, each once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import HIDDEN, SPOKEN, STRUCK
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.amounts import NEAR
from fiex_pipeline.prices.money import three_decimal_mark, to_decimal

_NOT_DIGITS = re.compile(r"\D+")


@dataclass(slots=True, eq=False)
class PriceCandidate:
    amount: Amount
    value: Decimal
    cue: Role  # what the words beside it say
    instalments: int | None
    struck: bool
    hints: frozenset[str]  # those that tell it from the card's other amounts
    block: int  # amounts with few words between them share a block
    label: str  # the other words of its line, unless they are the title
    features: dict[str, float] = field(default_factory=dict)


def price_candidates(
    records: Sequence[TitleChoice], currency: str | None = None
) -> list[list[PriceCandidate]]:
    """One list a record. The records are a collection's, since they show each other's decimal mark."""
    written = [amount for record in records for amount in record.card.amounts]
    signs = {amount.sign for amount in written} | {currency}
    mark = three_decimal_mark((amount.number for amount in written), signs)
    return [_visible(record, mark) for record in records]


def _visible(record: TitleChoice, mark: str | None) -> list[PriceCandidate]:
    """Merge each screen-reader price into the visible price that it repeats."""
    card, block, distance = record.card, 0, 0
    in_title = card.lines[record.line].text == record.title
    digits = ""
    if any(amount.flags & SPOKEN for amount in card.amounts):
        digits = _NOT_DIGITS.sub(
            "", "".join(line.text for line in card.lines if not line.flags & (HIDDEN | SPOKEN))
        )
    # A class such as "old" on what holds all the amounts tells none from another.
    idle = frozenset.intersection(*(one.hints for one in card.amounts)) if card.amounts[1:] else {"qualified"}
    shown: list[PriceCandidate] = []
    for amount in card.amounts:
        distance += amount.distance
        if amount.flags & HIDDEN or (in_title and amount.first_text == record.line):
            continue
        if shown and (distance > NEAR or shown[-1].amount.first_text < record.line < amount.first_text):
            block += 1
        value, struck, distance = to_decimal(amount.number, mark), bool(amount.flags & STRUCK), 0
        if not value or (amount.flags & SPOKEN and str(int(value)) not in digits):
            continue
        hints = amount.hints - (idle - {"price", "member", "bulk"})
        line = card.lines[amount.first_text]
        label = "" if amount.first_text == record.line or line.name == line.text else line.name
        one = PriceCandidate(amount, value, amount.role, amount.instalments, struck, hints, block, label)
        if shown and _is_copy(shown[-1], one):
            _merge(shown[-1], one)
        else:
            shown.append(one)
    return shown


def _is_copy(first: PriceCandidate, second: PriceCandidate) -> bool:
    if (first.amount.flags ^ second.amount.flags) & SPOKEN:
        # Shown cents may run into the whole number, their mark being drawn by a style sheet.
        return first.value / second.value in (1, 100, Decimal("0.01"))
    alike = first.value == second.value and first.struck == second.struck
    return alike and second.cue in (first.cue, Role.PLAIN) and not second.amount.distance


def _merge(first: PriceCandidate, copy: PriceCandidate) -> None:
    first.cue = max(first.cue, copy.cue, key=lambda cue: (not cue.is_payable, cue is not Role.PLAIN))
    first.instalments = first.instalments or copy.instalments
    first.value, first.struck = min(first.value, copy.value), first.struck or copy.struck
    if first.amount.flags & SPOKEN:
        first.amount, first.hints, first.label = copy.amount, copy.hints, copy.label
