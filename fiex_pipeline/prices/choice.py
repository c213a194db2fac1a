"""Chooses a card's selling price, list price and instalments from the amounts that it shows."""

from collections import Counter
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from fiex_pipeline.model.amount import Prices, Role
from fiex_pipeline.prices.candidates import PriceCandidate

_DEEPEST_PLAIN_CUT = Decimal("0.55")  # just over half, which may be one of two instalments
_PROSE_WORDS = 7
_FORMER_ROLES = (Role.FORMER, Role.DOUBTFUL)


def choose_prices(amounts: list[PriceCandidate], sold_out: bool, prefer: Literal["cash", "card"]) -> Prices:
    former = [one for one in amounts if (one.struck and one.role <= Role.DOUBTFUL) or one.role == Role.FORMER]
    instalment = next((one for one in amounts if one.role == Role.INSTALMENT), None)
    count, each = (instalment.instalments, instalment.value) if instalment else (None, None)
    payable = _candidates(amounts, sold_out)
    if not payable:
        sign = next((one.amount.sign for one in (*former, instalment) if one), None)
        certainty = 1.0 if sold_out else 0.4 if amounts else 0.7
        return Prices(None, former[0].value if former else None, None, sign, count, each, certainty)
    block = _price_block(payable)
    cash = _selling_price(block, former)
    by_card = _card_price(block, cash, count * each if count and each else None)
    chosen = by_card if by_card and prefer == "card" else cash
    higher = [one for one in former if one.value > chosen.value] or [
        one for one in block if one.value > chosen.value and one is not by_card and one.role == Role.PLAIN
    ]
    upper = next((b for a, b in pairwise(amounts) if a is chosen and b.role == Role.UPPER), None)
    return Prices(
        chosen.value,
        higher[0].value if higher else None,
        upper.value if upper and upper.value > chosen.value else None,
        chosen.amount.sign,
        count,
        each,
        _certainty(chosen, [one for one in payable if one not in (cash, by_card)]),
    )


def _candidates(amounts: list[PriceCandidate], sold_out: bool) -> list[PriceCandidate]:
    """The amounts that could be paid. "Regular price" is the price where the card shows no other."""
    signed = any(one.amount.sign for one in amounts if one.role < Role.UPPER and not one.struck)
    usable = [one for one in amounts if not one.struck and (one.amount.sign or not signed)]
    # An amount in a description is no price, unless most cards give theirs so.
    usable = [one for one in usable if one.words_beside < _PROSE_WORDS or one.coverage > 0.5]
    payable = [one for one in usable if one.is_payable]
    return payable or [one for one in usable if one.role in _FORMER_ROLES and not sold_out]


def _price_block(payable: list[PriceCandidate]) -> list[PriceCandidate]:
    """The amounts around the first that stands where most cards have theirs. Other sellers' come later."""
    widest = max(one.coverage for one in payable)

    def standing(one: PriceCandidate) -> float:
        cued = one.role in (Role.SELLING, Role.CASH)
        usual = (one.coverage >= widest / 2) + (one.usual_share > 0.3)
        marked = ("price" in one.amount.hints) - one.is_in_a_phrase
        return 2 * usual + cued + marked / 2 - (one.role == Role.FROM) / 4

    anchor = max(payable, key=standing)
    # Several plain amounts in another slot are a list: of prices by quantity, or of other versions.
    listed = Counter(one.amount.slot for one in payable if one.role == Role.PLAIN and not one.discounted)
    own = {one.amount.slot for one in payable if one.value == anchor.value}
    payable = [one for one in payable if listed[one.amount.slot] < 2 or one.amount.slot in own]
    return [
        one
        for one in payable
        if (one.block == anchor.block or one.role in (Role.CASH, Role.CARD))
        and one.amount.sign == anchor.amount.sign
        and (anchor.is_in_a_phrase or not one.is_in_a_phrase or one.discounted)
    ]


def _selling_price(block: list[PriceCandidate], former: list[PriceCandidate]) -> PriceCandidate:
    """The lowest amount that is a price of the same thing."""
    top = max(one.value for one in block)

    def is_plausible(one: PriceCandidate) -> bool:
        if one.role == Role.SELLING or one.discounted or one.value > _DEEPEST_PLAIN_CUT * top:
            return True
        return 5 * one.value > top and one.usual_share > 0.55 and one.role != Role.CASH

    plausible = [one for one in block if is_plausible(one)]
    # After a card's own price, "from" brings in other sellers or other versions.
    plausible = [one for one in plausible if one.role != Role.FROM or one is plausible[0] or one.discounted]
    # Once a cue or a former price shows which amount sells, only a cash price can undercut it.
    settled = [one for one in plausible if one.role == Role.SELLING]
    if not settled and any(one.value > top for one in former):
        settled = [next((one for one in plausible if one.discounted), plausible[0])]
    if settled:
        plausible = settled + [one for one in plausible if one.role == Role.CASH]
    return min(plausible, key=lambda one: one.value)


def _card_price(
    block: list[PriceCandidate], cash: PriceCandidate, instalments_total: Decimal | None
) -> PriceCandidate | None:
    dearer = [one for one in block if cash.value < one.value < 2 * cash.value]
    found = [one for one in dearer if one.role == Role.CARD]
    if instalments_total:
        found += [one for one in dearer if abs(one.value - instalments_total) <= one.value / 200]
    if cash.role == Role.CASH:
        found += [
            one
            for one in dearer
            if one.role == Role.SELLING or one.amount.first_text >= cash.amount.first_text
        ]
    return found[0] if found else None


def _certainty(chosen: PriceCandidate, others: list[PriceCandidate]) -> float:
    """Lower for each amount that nothing explains, for a missing sign, and for an unusual place."""
    unexplained = {one.value for one in others if one.role == Role.PLAIN} - {chosen.value}
    certainty = 0.85 ** min(len(unexplained), 4) * (1 if chosen.amount.sign else 0.85)
    return certainty * (0.8 + 0.2 * min(1.0, 2 * chosen.coverage)) * (1 if chosen.is_payable else 0.8)
