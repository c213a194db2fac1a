"""Tells a card's selling price from its other amounts, by cues, arithmetic and what like cards show."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from fiex_pipeline.pages.text import HIDDEN, SPOKEN, STRUCK
from fiex_pipeline.records.amounts import Amount
from fiex_pipeline.records.cues import Role
from fiex_pipeline.records.money import three_decimal_mark, to_decimal
from fiex_pipeline.records.record import Titled

_PAYABLE = (Role.PLAIN, Role.SELLING, Role.CASH, Role.CARD, Role.FROM)
_NEAR = 16  # letters between two amounts of one price block
_DEEPEST_CUT = Decimal(
    "0.2"
)  # an uncued amount below this share of its neighbour is not the same thing's price
_SMALL_NUMBER = re.compile(r"(?<![\d.,])\d\d?(?![\d.,%])")


@dataclass(frozen=True, slots=True)
class Prices:
    price: Decimal | None = None
    list_price: Decimal | None = None
    max_price: Decimal | None = None
    sign: str | None = None
    instalments: int | None = None
    instalment_price: Decimal | None = None
    certainty: float = 1.0


@dataclass(slots=True)
class _Shown:
    amount: Amount
    value: Decimal
    role: Role
    count: int | None
    struck: bool
    block: int  # amounts with few words between them share a block


def read_prices(
    records: Sequence[Titled], sold_out: Sequence[bool], prefer: Literal["cash", "card"]
) -> list[Prices]:
    """One result a record. The records are a collection's, since they settle each other's doubts."""
    mark = three_decimal_mark(amount.number for record in records for amount in record.card.amounts)
    shown = [_shown_amounts(record, mark) for record in records]
    by_kind = defaultdict(list)
    for record, amounts in zip(records, shown, strict=True):
        _infer_by_arithmetic(record, amounts)
        by_kind[record.card.kind].append(amounts)
    coverage = {kind: _infer_by_slot(cards) for kind, cards in by_kind.items()}
    return [
        _settle(amounts, coverage[record.card.kind], gone, prefer)
        for record, amounts, gone in zip(records, shown, sold_out, strict=True)
    ]


def _shown_amounts(record: Titled, mark: str | None) -> list[_Shown]:
    """The amounts that a shopper sees, each once. A copy for screen readers lends its cue and its marks."""
    card, block = record.card, 0
    in_title = card.lines[record.line].text == record.title
    shown: list[_Shown] = []
    digits: str | None = None
    for amount in card.amounts:
        if amount.flags & HIDDEN or (in_title and amount.run == record.line):
            continue
        if shown and (amount.distance > _NEAR or shown[-1].amount.run < record.line < amount.run):
            block += 1
        struck = bool(amount.flags & STRUCK)
        one = _Shown(amount, to_decimal(amount.number, mark), amount.role, amount.count, struck, block)
        if one.role == Role.PLAIN and "former" in amount.hints:
            one.role = Role.FORMER
        if amount.flags & SPOKEN:
            if digits is None:
                digits = "".join(
                    c
                    for line in card.lines
                    if not line.flags & (HIDDEN | SPOKEN)
                    for c in line.text
                    if c.isdigit()
                )
            if str(int(one.value)) not in digits:
                continue
        if shown and _is_copy(shown[-1], one):
            shown[-1] = _merged(shown[-1], one)
        elif one.value:
            shown.append(one)
    return shown


def _is_copy(first: _Shown, second: _Shown) -> bool:
    if (first.amount.flags ^ second.amount.flags) & SPOKEN:
        return (
            first.value == second.value
            or 100 * first.value == second.value
            or first.value == 100 * second.value
        )
    same_role = first.role == second.role or second.role == Role.PLAIN
    return (
        first.value == second.value
        and same_role
        and first.struck == second.struck
        and not second.amount.distance
    )


def _merged(first: _Shown, second: _Shown) -> _Shown:
    first.role, first.count = max(first.role, second.role), first.count or second.count
    first.value, first.struck = min(first.value, second.value), first.struck or second.struck
    if first.amount.flags & SPOKEN:
        first.amount = second.amount
    return first


def _infer_by_arithmetic(record: Titled, amounts: list[_Shown]) -> None:
    """Instalments multiply up to a price and savings are a difference, in any language."""
    if not 1 < len(amounts) < 12:
        return
    lines = record.card.lines
    for one in amounts:
        if one.role not in (Role.PLAIN, Role.FROM, Role.FORMER, Role.DOUBTFUL) or one.struck:
            continue
        larger = [other.value for other in amounts if other.value > one.value and other.role < Role.UPPER]
        if not larger:
            continue
        nearby = range(max(one.amount.run - 1, 0), min(one.amount.last_run + 2, len(lines)))
        counts = {int(n) for at in nearby if at != record.line for n in _SMALL_NUMBER.findall(lines[at].text)}
        if count := next((n for n in sorted(counts) if n > 2 and _divides(one.value, n, larger)), None):
            one.role, one.count = Role.INSTALMENT, count
        elif _is_saving(one, amounts):
            one.role = Role.EXTRA


def _divides(value: Decimal, count: int, totals: list[Decimal]) -> bool:
    return any(abs(value * count - total) <= total / 200 for total in totals)


def _is_saving(one: _Shown, amounts: list[_Shown]) -> bool:
    # Of two amounts that add up to a third, either could be the saving. A cue or a class tells; else the smaller is.
    for rest in amounts:
        if (
            rest is not one
            and rest.role in _PAYABLE
            and not rest.struck
            and any(
                abs(total.value - rest.value - one.value) < Decimal("0.02")
                for total in amounts
                if total is not rest
            )
        ):
            return one.role == Role.DOUBTFUL or rest.role == Role.SELLING or one.value < rest.value
    return False


def _infer_by_slot(cards: list[list[_Shown]]) -> dict[str, float]:
    """Give each slot's plain amounts the role that the slot has elsewhere. Returns each slot's share of cards."""
    by_slot = defaultdict(list)
    for amounts in cards:
        for one in amounts:
            by_slot[one.amount.slot].append((one, amounts))
    varied = len({max(one.value for one in amounts) for amounts in cards if amounts}) > 2
    for found in by_slot.values():
        roles = Counter(one.role for one, _ in found)
        constant = varied and len(found) > 3 and len({one.value for one, _ in found}) == 1
        for one, amounts in found:
            has_other = any(
                other.role in _PAYABLE and other.amount.slot != one.amount.slot for other in amounts
            )
            if one.role in (Role.PLAIN, Role.FROM, Role.DOUBTFUL) and has_other and not one.struck:
                if roles[Role.INSTALMENT] > 0.6 * len(found):
                    one.role = Role.INSTALMENT
                elif roles[Role.EXTRA] > 0.6 * len(found) or (
                    constant and one.value < max(o.value for o in amounts)
                ):
                    one.role = Role.EXTRA
    payable = (
        {one.amount.slot for one in amounts if one.role in _PAYABLE and not one.struck} for amounts in cards
    )
    return {
        slot: count / len(cards) for slot, count in Counter(s for slots in payable for s in slots).items()
    }


def _settle(amounts: list[_Shown], coverage: dict[str, float], sold_out: bool, prefer: str) -> Prices:
    former = [one for one in amounts if (one.struck and one.role <= Role.DOUBTFUL) or one.role == Role.FORMER]
    payable = [one for one in amounts if one.role in _PAYABLE and not one.struck]
    payable = [one for one in payable if one.amount.sign] or payable
    certainty = 1.0
    if not payable and not sold_out:
        certainty = 0.7
        payable = [one for one in amounts if one.role in (Role.FORMER, Role.DOUBTFUL) and not one.struck]
    instalment = next((one for one in amounts if one.role == Role.INSTALMENT), None)
    count, each = (instalment.count, instalment.value) if instalment else (None, None)
    if not payable:
        sign = next((one.amount.sign for one in (*former, instalment) if one), None)
        listed = former[0].value if former else None
        return Prices(None, listed, None, sign, count, each, 1.0 if sold_out else 0.4 if amounts else 0.7)
    anchor = max(payable, key=lambda one: _standing(one, coverage))
    block = [one for one in payable if one.block == anchor.block or one.role in (Role.CASH, Role.CARD)]
    block = [one for one in block if _comparable(one, anchor)]
    chosen, by_card = _choose(block, prefer, count * each if count and each else None)
    higher = [one for one in former if one.value > chosen.value] or [
        one for one in block if one.value > chosen.value and one is not by_card and one.role == Role.PLAIN
    ]
    upper = next(
        (b for a, b in zip(amounts, amounts[1:], strict=False) if a is chosen and b.role == Role.UPPER), None
    )
    unexplained = {one.value for one in payable if one.role == Role.PLAIN and one is not by_card} - {
        chosen.value
    }
    certainty *= 0.85 ** len(unexplained) * (1 if chosen.amount.sign else 0.85)
    certainty *= 0.8 + 0.2 * min(1.0, 2 * coverage.get(chosen.amount.slot, 0))
    return Prices(
        chosen.value,
        higher[0].value if higher else None,
        upper.value if upper and upper.value > chosen.value else None,
        chosen.amount.sign,
        count,
        each,
        certainty,
    )


def _standing(one: _Shown, coverage: dict[str, float]) -> float:
    """Of a card's payable amounts, the first that stands where most cards have theirs leads."""
    cued = one.role in (Role.SELLING, Role.CASH)
    usual = coverage.get(one.amount.slot, 0) >= 0.5 * max(coverage.values(), default=0)
    return 2 * usual + cued + ("price" in one.amount.hints) / 2 - (one.role == Role.FROM) / 4


def _comparable(one: _Shown, anchor: _Shown) -> bool:
    same_currency = one.amount.sign == anchor.amount.sign
    return same_currency and (one.value >= _DEEPEST_CUT * anchor.value or one.role == Role.SELLING)


def _choose(
    block: list[_Shown], prefer: str, instalments_total: Decimal | None
) -> tuple[_Shown, _Shown | None]:
    """The price, and the card price where the card also has a cash price."""
    top = max(one.value for one in block)
    cued = [one for one in block if one.role in (Role.SELLING, Role.CASH)]
    # Nothing is dearer for being paid in cash: below a "cash" amount, the cue was another's.
    if not any(one.role == Role.SELLING for one in cued):
        cued += [one for one in block if one.value >= _DEEPEST_CUT * top]
    lowest = min(cued, key=lambda one: one.value)
    dearer = [one for one in block if lowest.value < one.value < 2 * lowest.value]
    by_card = next((one for one in dearer if one.role == Role.CARD), None)
    if by_card is None and instalments_total:
        by_card = next((one for one in dearer if abs(one.value - instalments_total) <= one.value / 200), None)
    if by_card is None and lowest.role == Role.CASH:
        by_card = next(
            (one for one in dearer if one.role == Role.SELLING or one.amount.run >= lowest.amount.run), None
        )
    return (by_card if by_card and prefer == "card" else lowest), by_card
