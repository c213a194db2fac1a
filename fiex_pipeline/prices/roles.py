"""The field of an offer that each of a card's other amounts goes to, once its price is known.

These rules are the fields' definitions: a list price is above the price, whatever its markup says.
"""

from fiex_pipeline.model.amount import Role
from fiex_pipeline.prices.candidates import Sum
from fiex_pipeline.prices.comparison import PriceCandidate
from fiex_pipeline.prices.context import price_class_hints

NEITHER = "neither"


def role_of(one: PriceCandidate, price: PriceCandidate | None) -> str:
    shown = one.shown
    if price and _ends_the_range(one, price):
        return "max_price"
    if (one.cue is Role.INSTALMENT or Sum.INSTALMENT in one.sums) and not shown.struck:
        return "instalment_price"
    if _is_a_members(one) and (price is None or one.value < price.value):
        return "member_price"
    if one.amount.per and not shown.is_marked_former:
        return "unit_price"
    if price and _is_the_card_price(one, price):
        return "card_price"
    return "list_price" if _is_a_list_price(one, price) else NEITHER


def is_the_lowest_recent_price(one: PriceCandidate) -> bool:
    return one.cue is Role.LOWEST or "lowest" in price_class_hints(one.amount.slot)


def _ends_the_range(one: PriceCandidate, price: PriceCandidate) -> bool:
    return one.cue is Role.UPPER and one.value > price.value and one.place == price.place + 1


def _is_a_members(one: PriceCandidate) -> bool:
    is_aside = one.cue.is_aside or one.shown.struck
    return not is_aside and (one.cue is Role.MEMBER or one.may_be_conditional)


def _is_the_card_price(one: PriceCandidate, price: PriceCandidate) -> bool:
    if not (price.value < one.value < 2 * price.value and one.cue.is_payable) or one.shown.struck:
        return False
    totals = (other.value * other.shown.instalments for other in one.card.compared if other.shown.instalments)
    follows_cash = price.cue is Role.CASH and (one.cue is Role.SELLING or one.place > price.place)
    return (
        one.cue is Role.CARD
        or follows_cash
        or any(abs(total - one.value) <= one.value / 200 for total in totals)
    )


def _is_a_list_price(one: PriceCandidate, price: PriceCandidate | None) -> bool:
    has_terms = one.cue is Role.UPPER or (one.cue.has_terms and one.cue is not Role.LOWEST)
    if has_terms or "bulk" in one.amount.hints or one.amount.per:
        return False
    if price and (one.value <= price.value or one.is_in_another_currency(price.amount.sign)):
        return False
    stands_with_the_price = price is not None and one.contends and one.shown.block == price.shown.block
    is_bare_rival = stands_with_the_price and one.cue is Role.PLAIN and len(one.shown.label.split()) < 3
    return one.shown.is_marked_former or is_the_lowest_recent_price(one) or is_bare_rival
