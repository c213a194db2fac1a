"""What sums say of a card's amounts, in any language."""

import re
from collections.abc import Sequence
from decimal import Decimal

from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.candidates import CardAmount, Sum

_MOST_AMOUNTS = 12  # on a card, beyond which sums match by chance
_UNSETTLED = (Role.PLAIN, Role.FROM, Role.DOUBTFUL, Role.FORMER)
_SMALL_NUMBER = re.compile(r"(?<![\d.,])\d\d?(?![\d.,%])")
_PERCENT = re.compile(r"(\d\d?)(?:[.,]\d+)?\s?%|%\s?(\d\d?)")
_QUANTITY = re.compile(r"[^\d%]{0,8}(\d{1,3}(?:[., ]\d{3})*|\d+)(?: ?[-–~] ?[\d., ]+)?[^\d%]{0,12}")


def add_sums(record: TitleChoice, amounts: Sequence[CardAmount]) -> None:
    _add_tiers(record, amounts)
    if len(amounts) > _MOST_AMOUNTS:
        return
    stated = (
        found for line in record.card.lines if "%" in line.text for found in _PERCENT.findall(line.text)
    )
    percents = [int(before or after) for before, after in stated]
    wholes = [one for one in amounts if one.cue.could_be_price or one.cue is Role.DOUBTFUL]
    for one in amounts if percents else ():
        cuts = [
            100 * (1 - one.value / whole.value)
            for whole in wholes
            if whole.value > one.value and whole.block == one.block
        ]
        if any(abs(cut - percent) <= 1 for cut in cuts for percent in percents):
            one.sums.add(Sum.DISCOUNTED)
    payable = [one for one in amounts if one.cue.is_payable and not one.struck]
    for one in amounts:
        if one.cue not in _UNSETTLED or one.struck or Sum.DISCOUNTED in one.sums:
            continue
        if count := _instalment_count(record, one, payable):
            one.instalments = count
            one.sums.add(Sum.INSTALMENT)
        elif _is_saving(one, payable, amounts):
            one.sums.add(Sum.SAVING)


def _instalment_count(record: TitleChoice, one: CardAmount, payable: Sequence[CardAmount]) -> int | None:
    """The number beside it that multiplies it up to a price. One beside that price counts a case instead."""
    totals = [other for other in payable if other.value > 2 * one.value and "bulk" not in other.amount.hints]
    if not totals:
        return None
    lines = record.card.lines
    nearby = range(max(one.amount.first_text - 2, 0), min(one.amount.last_text + 2, len(lines)))
    counts = sorted(
        {(int(n), at) for at in nearby if at != record.line for n in _SMALL_NUMBER.findall(lines[at].text)}
    )
    for count, at in counts:
        if lines[at].text == "2":  # Half price is common, and so is a count of two reviews.
            continue
        for total in totals:
            if abs(one.value * count - total.value) > total.value / 200:
                continue
            is_its_label = total.amount.first_text == at + lines[at].text.endswith(":")
            if one.amount.last_text < at and is_its_label:
                total.sums.add(Sum.CASE)
                return None
            return count
    return None


def _is_saving(one: CardAmount, payable: Sequence[CardAmount], amounts: Sequence[CardAmount]) -> bool:
    """Of two amounts that add up to a third, the smaller is the saving unless something tells otherwise."""
    for rest in payable:
        if rest.value != one.value and any(
            abs(total.value - rest.value - one.value) < Decimal("0.02")
            for total in amounts
            if total is not rest and total is not one
        ):
            is_sold_at = rest.cue is Role.SELLING or Sum.DISCOUNTED in rest.sums
            return one.cue is Role.DOUBTFUL or is_sold_at or one.value < rest.value
    return False


def _add_tiers(record: TitleChoice, amounts: Sequence[CardAmount]) -> None:
    """Where quantities rise and prices fall, each price but the first is a tier's."""
    signed = [one for one in amounts if one.amount.sign and not one.struck and one.cue is not Role.INSTALMENT]
    spans = ((one.amount.first_text, one.amount.last_text) for one in amounts if one.amount.sign)
    taken = {record.line, *(line for first, last in spans for line in range(first, last + 1))}
    for side in (-1, 1) if len(signed) > 1 else ():
        steps = [(one, count) for one in signed if (count := _quantity_beside(record, one, side, taken))]
        if len(steps) < (2 if signed[0].amount.slot else 3):
            continue
        first, fewest = steps[0]
        row = signed.index(steps[1][0]) - signed.index(first)  # a row may give its total or its tax too
        for one, count in steps[1:]:
            if count > fewest and one.value < first.value and one.amount.slot == first.amount.slot:
                at = signed.index(one)
                for each in signed[at : at + row] if side < 0 else [one]:
                    each.sums.add(Sum.TIER)


def _quantity_beside(record: TitleChoice, one: CardAmount, side: int, taken: set[int]) -> int | None:
    lines, at = record.card.lines, (one.amount.first_text if side < 0 else one.amount.last_text) + side
    found = _QUANTITY.fullmatch(lines[at].text) if 0 <= at < len(lines) and at not in taken else None
    return int(re.sub(r"\D", "", found[1])) if found else None
