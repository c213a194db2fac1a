"""How a card's contenders, the amounts that nothing speaks against, stand to one another."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from fiex_pipeline.model.amount import Role
from fiex_pipeline.prices.candidates import PriceCandidate

Amounts = Sequence[PriceCandidate]
Shares = Mapping[str, float]  # what each place's amounts usually are of their card's highest contender


def add_rivalry(amounts: Amounts, contenders: Amounts, usual_shares: Shares) -> None:
    if not contenders:
        _add_regular_price(amounts)
        return
    head = max(contenders, key=lambda one: _standing(one, usual_shares))
    listed = Counter(one.amount.slot for one in contenders if _is_unexplained(one))
    own_slots = {one.amount.slot for one in contenders if one.value == head.value}
    block: list[PriceCandidate] = []
    for one in contenders:
        if one.block != head.block and one.cue not in (Role.CASH, Role.CARD):
            one.features["after the first prices"] = float(one.value != head.value)
        elif listed[one.amount.slot] > 1 and one.amount.slot not in own_slots:
            one.features["one of a list"] = 1
        elif one.cue is Role.FROM and block and not _is_discounted(one):
            one.features["a later from"] = 1
        elif "another currency" not in one.features:
            block.append(one)
    if len(block) > 1:
        _add_undercutting(amounts, block, usual_shares)


def _add_regular_price(amounts: Amounts) -> None:
    """Beside a member's price, the "regular" or struck one is what everyone else pays."""
    members = [one.value for one in amounts if one.cue is Role.MEMBER or "maybe for members" in one.features]
    if regular := [one for one in amounts if members and one.value > min(members) and not one.cue.has_terms]:
        min(regular, key=lambda one: one.value).features["beside a member's price"] = 1


def _standing(one: PriceCandidate, usual_shares: Shares) -> int:
    """The first of the highest standing heads the card's own prices. Other sellers' come later."""
    feature = one.features.get
    usual = 1 - feature("a rare place", 0) + min(1.0, 3 * usual_shares[one.amount.slot])
    marked = feature("class: price", 0) - 3 * feature("words around it", 0) - (one.cue is Role.FROM) / 2
    cued = one.cue in (Role.SELLING, Role.CASH)
    return round(2 * usual + cued + marked / 2 - 3 * feature("another currency", 0))


def _is_discounted(one: PriceCandidate) -> bool:
    return "a percentage leads to it" in one.features


def _is_unexplained(one: PriceCandidate) -> bool:
    return one.cue is Role.PLAIN and not _is_discounted(one)


def _add_undercutting(amounts: Amounts, block: Amounts, usual_shares: Shares) -> None:
    """Of two prices of one thing the lower is paid, as far as they can be trusted to be of one thing."""
    top = max(block, key=lambda one: one.value)
    selling = [one for one in block if one.cue is Role.SELLING]
    former = (
        one for one in amounts if one.struck or one.cue is Role.FORMER or "class: former" in one.features
    )
    if not selling and any(one.value > top.value for one in former):
        selling = [next(filter(_is_discounted, block), block[0])]
    is_crowded = len({one.value for one in block if _is_unexplained(one)}) > 2
    trust = {}
    for place, one in enumerate(block):
        if one.value == top.value:
            continue
        depth = _depth_below(one, top, usual_shares)
        one.features["far below a rival"] = depth
        trust[one] = 1 - depth
        if selling and one not in selling and one.cue is not Role.CASH and one.value < selling[0].value:
            one.features["follows the selling price"], trust[one] = 1, 0
        elif _is_unexplained(one) and "class: selling" not in one.features:
            has_own_label = any(map(str.isalpha, one.label)) and not top.label
            if has_own_label or (place and one.amount.distance):
                one.features["lower, under an unknown label"] = 1
            is_labelled = has_own_label or any(
                other.amount.distance and other.cue is Role.PLAIN for other in block[1:]
            )
            in_a_phrase = min(1.0, 4 * one.features.get("words around it", 0))
            trust[one] *= (1 - in_a_phrase) * (0.6 if is_labelled or is_crowded else 1)
    for one in block:
        if undercut := max((its for other, its in trust.items() if other.value < one.value), default=0):
            one.features["above a lower price"] = undercut


def _depth_below(one: PriceCandidate, top: PriceCandidate, usual_shares: Shares) -> float:
    """A deep cut is believed where something vouches for it, or where like cards' cuts are shallow."""
    if one.cue is Role.SELLING or _is_discounted(one) or "class: selling" in one.features:
        return 0.0
    share = float(one.value / top.value)
    usual = 1.0 if one.cue is Role.CASH else _depth(usual_shares[one.amount.slot])
    return _depth(share) * max(usual, _depth(2.5 * share))


def _depth(share: float) -> float:
    """0 for an amount that is 60% of another or more, rising to 1 at 40%."""
    return min(1.0, max(0.0, math.log(0.6 / share) / math.log(0.6 / 0.4)))
