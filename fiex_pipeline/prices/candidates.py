"""The amounts that a shopper sees on a card, with the roles that arithmetic and like cards reveal."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import HIDDEN, SPOKEN, STRUCK
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.amounts import NEAR
from fiex_pipeline.prices.money import three_decimal_mark, to_decimal

_PAYABLE = (Role.PLAIN, Role.SELLING, Role.CASH, Role.CARD, Role.FROM)
_UNSETTLED = (Role.PLAIN, Role.FROM, Role.DOUBTFUL)
_MOST_AMOUNTS = 12  # on a card, beyond which sums match by chance
_SMALL_NUMBER = re.compile(r"(?<![\d.,])\d\d?(?![\d.,%])")
_PERCENT = re.compile(r"(\d\d?)(?:[.,]\d+)?\s?%|%\s?(\d\d?)")
_NOT_DIGITS = re.compile(r"\D+")


@dataclass(slots=True, eq=False)
class PriceCandidate:
    amount: Amount
    value: Decimal
    role: Role
    instalments: int | None
    struck: bool
    block: int  # amounts with few words between them share a block
    words_beside: int  # in its line, other than a cue or a title
    coverage: float = 0.0  # the share of like cards that have a payable amount in this slot
    usual_share: float = 1.0  # what amounts in this slot usually are of their card's highest payable one
    discounted: bool = False  # a percentage on the card leads from a higher amount to this one

    @property
    def is_in_a_phrase(self) -> bool:
        return self.role == Role.PLAIN and self.words_beside > 2

    @property
    def is_payable(self) -> bool:
        return self.role in _PAYABLE and not self.struck


def price_candidates(records: Sequence[TitleChoice]) -> list[list[PriceCandidate]]:
    """One list a record. The records are a collection's, since they settle each other's doubts."""
    written = [amount for record in records for amount in record.card.amounts]
    mark = three_decimal_mark((amount.number for amount in written), {amount.sign for amount in written})
    shown = [_visible(record, mark) for record in records]
    by_kind = defaultdict(list)
    for record, amounts in zip(records, shown, strict=True):
        if 1 < len(amounts) <= _MOST_AMOUNTS:
            _infer_by_arithmetic(record, amounts)
        by_kind[record.card.kind].append(amounts)
    for cards in by_kind.values():
        _infer_by_slot(cards)
        _measure_slots(cards)
    return shown


def _visible(record: TitleChoice, mark: str | None) -> list[PriceCandidate]:
    """Each amount once: merge each screen-reader price into the visible price that it repeats."""
    card, block = record.card, 0
    in_title = card.lines[record.line].text == record.title
    digits = ""
    if any(amount.flags & SPOKEN for amount in card.amounts):
        digits = _NOT_DIGITS.sub(
            "", "".join(line.text for line in card.lines if not line.flags & (HIDDEN | SPOKEN))
        )
    # A class such as "old" on what holds all the amounts tells none from another.
    idle_hints = (
        frozenset.intersection(*(one.hints for one in card.amounts)) if card.amounts[1:] else {"qualified"}
    )
    shown: list[PriceCandidate] = []
    for amount in card.amounts:
        if amount.flags & HIDDEN or (in_title and amount.first_text == record.line):
            continue
        if shown and (
            amount.distance > NEAR or shown[-1].amount.first_text < record.line < amount.first_text
        ):
            block += 1
        role = _hinted_role(amount.hints - idle_hints) if amount.role == Role.PLAIN else amount.role
        one = PriceCandidate(
            amount,
            to_decimal(amount.number, mark),
            role,
            amount.instalments,
            bool(amount.flags & STRUCK),
            block,
            _words_beside(record, amount),
        )
        if not one.value or (amount.flags & SPOKEN and str(int(one.value)) not in digits):
            continue
        if shown and _is_copy(shown[-1], one):
            _merge(shown[-1], one)
        else:
            shown.append(one)
    return shown


def _words_beside(record: TitleChoice, amount: Amount) -> int:
    line = record.card.lines[amount.first_text]
    return 0 if amount.first_text == record.line or line.name == line.text else len(line.name.split())


def _hinted_role(hints: frozenset[str]) -> Role:
    return Role.FORMER if "former" in hints else Role.DOUBTFUL if "qualified" in hints else Role.PLAIN


def _is_copy(first: PriceCandidate, second: PriceCandidate) -> bool:
    if (first.amount.flags ^ second.amount.flags) & SPOKEN:
        # Shown cents may run into the whole number, their mark being drawn by a style sheet.
        return first.value / second.value in (1, 100, Decimal("0.01"))
    alike = first.value == second.value and first.struck == second.struck
    return alike and second.role in (first.role, Role.PLAIN) and not second.amount.distance


def _merge(first: PriceCandidate, copy: PriceCandidate) -> None:
    first.role, first.instalments = max(first.role, copy.role), first.instalments or copy.instalments
    first.value, first.struck = min(first.value, copy.value), first.struck or copy.struck
    if first.amount.flags & SPOKEN:
        first.amount = copy.amount


def _infer_by_arithmetic(record: TitleChoice, amounts: list[PriceCandidate]) -> None:
    """Instalments multiply up to a price, and a saving is a difference, in any language."""
    lines = record.card.lines
    stated = (found for line in lines if "%" in line.text for found in _PERCENT.findall(line.text))
    percents = [int(before or after) for before, after in stated]
    wholes = [one for one in amounts if one.role < Role.UPPER]
    for one in amounts:
        cuts = [100 * (1 - one.value / whole.value) for whole in wholes if whole.value > one.value]
        one.discounted = any(abs(cut - percent) <= 1 for cut in cuts for percent in percents)
    for one in amounts:
        if one.role not in (*_UNSETTLED, Role.FORMER) or one.struck or one.discounted:
            continue
        if count := _instalment_count(record, one, amounts):
            one.role, one.instalments = Role.INSTALMENT, count
        elif _is_saving(one, amounts):
            one.role = Role.EXTRA


def _instalment_count(record: TitleChoice, one: PriceCandidate, amounts: list[PriceCandidate]) -> int | None:
    totals = [other.value for other in amounts if other.is_payable and other.value > 2 * one.value]
    if not totals:
        return None
    lines = record.card.lines
    nearby = range(max(one.amount.first_text - 2, 0), min(one.amount.last_text + 2, len(lines)))
    counts = sorted(
        {int(n) for at in nearby if at != record.line for n in _SMALL_NUMBER.findall(lines[at].text)}
    )
    return next((n for n in counts for total in totals if abs(one.value * n - total) <= total / 200), None)


def _is_saving(one: PriceCandidate, amounts: list[PriceCandidate]) -> bool:
    """Of two amounts that add up to a third, the smaller is the saving unless something tells otherwise."""
    for rest in amounts:
        if rest is one or not rest.is_payable:
            continue
        if any(abs(total.value - rest.value - one.value) < Decimal("0.02") for total in amounts):
            return (
                one.role == Role.DOUBTFUL
                or rest.role == Role.SELLING
                or rest.discounted
                or one.value < rest.value
            )
    return False


def _infer_by_slot(cards: list[list[PriceCandidate]]) -> None:
    """Give an amount with no cue the role that its slot has on other cards."""
    by_slot = defaultdict(list)
    for amounts in cards:
        for one in amounts[:_MOST_AMOUNTS]:
            by_slot[one.amount.slot].append((one, amounts))
    prices_vary = len({max(one.value for one in amounts) for amounts in cards if amounts}) > 2
    for slot, found in by_slot.items():
        role, votes = Counter(one.role for one, _ in found).most_common(1)[0]
        constant = prices_vary and len(found) > 3 and len({one.value for one, _ in found}) == 1
        for one, amounts in found:
            rivals = [other.value for other in amounts if other.is_payable and other.amount.slot != slot]
            if one.role not in _UNSETTLED or one.struck or not rivals:
                continue
            if role >= Role.INSTALMENT and votes > 0.6 * len(found):
                one.role = role
            elif constant and one.value < max(rivals):
                one.role = Role.EXTRA


def _measure_slots(cards: list[list[PriceCandidate]]) -> None:
    payable = [[one for one in amounts if one.is_payable] for amounts in cards]
    coverage = Counter(slot for amounts in payable for slot in {one.amount.slot for one in amounts})
    shares = defaultdict(list)
    for amounts in filter(None, payable):
        top = max(one.value for one in amounts)
        for one in amounts:
            shares[one.amount.slot].append(float(one.value / top))
    usual = {slot: median(found) for slot, found in shares.items()}
    for amounts in payable:
        for one in amounts:
            one.coverage, one.usual_share = coverage[one.amount.slot] / len(cards), usual[one.amount.slot]
