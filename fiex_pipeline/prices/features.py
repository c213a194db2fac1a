"""The evidence for and against each amount of a card as its price."""

from collections.abc import Callable
from math import log

from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import LINK
from fiex_pipeline.pages.offer_words import mentions, names_another_way_to_pay
from fiex_pipeline.prices.candidates import Sum
from fiex_pipeline.prices.comparison import PriceCandidate
from fiex_pipeline.prices.context import AMOUNT_CONTEXT
from fiex_pipeline.scoring import FeatureSet

features = FeatureSet[PriceCandidate]()
features.include(AMOUNT_CONTEXT, lambda one: one.amount)
add = features.add

_LONG_LABEL = 8  # words
_LEAST_NET = 0.77  # of a price with its tax
_SHALLOW_CUT, _DEEP_CUT = 0.5, 0.2  # as shares of the higher amount

# The amount on its card.

add("contends", "Nothing plainly speaks against it.", lambda one: one.contends, sign=1)
add("only_contender", "It is the card's only contender.", lambda one: one.contends and not one.rivals, sign=1)
add("bare", "No unexplained words stand with it.", lambda one: one.is_bare, sign=1)
add("may_be_conditional", "It may be a member's lower price.", lambda one: one.may_be_conditional, sign=-1)
add("no_sign_beside_signs", "Only the others have a sign.", lambda one: one.is_unsigned_beside_signs, sign=-1)
add(
    "on_request", "The card says to ask for the price.", lambda one: one.card.absence == "on request", sign=-1
)
add("stated", "The page's data gives this price.", lambda one: one.value == one.card.stated_price, sign=1)


def _is(found: Sum) -> Callable[[PriceCandidate], bool]:
    return lambda one: found in one.sums


add("discounted", "A percentage on the card leads to it.", _is(Sum.DISCOUNTED), sign=1)
add("multiplies_up", "A count beside it multiplies it up to a price.", _is(Sum.INSTALMENT), sign=-1)
add("is_a_difference", "It is the difference of two other amounts.", _is(Sum.SAVING), sign=-1)
add("is_a_multiple", "It is an earlier amount times a count.", _is(Sum.CASE), sign=-1)
add("is_a_tier", "It falls as a quantity beside it rises.", _is(Sum.TIER), sign=-1)


@features.number("How many other words its line has, unless they say that it is for cash.", sign=-1)
def words_around_it(one: PriceCandidate) -> float:
    if one.cue is Role.CASH:
        return 0
    return min(max(len(one.shown.label.split()) - 1, 0), _LONG_LABEL) / _LONG_LABEL


@features.number("The card is sold out, and this is no plain price.", sign=-1)
def left_on_a_sold_out_card(one: PriceCandidate) -> bool:
    return one.card.absence == "sold out" and not one.contends


@features.number("It stands before the title, and a rival stands after it.", sign=-1)
def before_the_title(one: PriceCandidate) -> bool:
    title = one.card.record.line
    return one.amount.first_text < title and any(rival.amount.first_text > title for rival in one.rivals)


@features.number("Most like cards are priced in another currency, which this card shows too.", sign=-1)
def another_currency(one: PriceCandidate) -> bool:
    signs = one.card.signs
    return len(signs) > 1 and one.is_in_another_currency(max(signs, key=one.like_cards.signs.__getitem__))


# The amount and its rivals.


def _ratio(lower: PriceCandidate, higher: PriceCandidate) -> float:
    return float(lower.value / higher.value)


def _is_a_cut_of(lower: PriceCandidate, higher: PriceCandidate) -> bool:
    """Whether the two stand together, and could be prices of one thing."""
    is_vouched_for = lower.cue is Role.SELLING or Sum.DISCOUNTED in lower.sums
    is_near = is_vouched_for or _ratio(lower, higher) > _DEEP_CUT
    return is_near and lower.shown.block == higher.shown.block and not another_currency(lower)


@features.number("It is the card's first contender.", sign=1)
def first_contender(one: PriceCandidate) -> bool:
    return bool(one.rivals) and one.value == one.card.contenders[0].value


@features.number("Text parts it from the card's first prices.", sign=-1)
def after_the_first_prices(one: PriceCandidate) -> bool:
    first = next((rival for rival in one.card.contenders if not before_the_title(rival)), one)
    return one.shown.block > first.shown.block and one.value != first.value


@features.number("A lower amount stands with it, with no words of its own.", sign=-1)
def above_a_bare_price(one: PriceCandidate) -> bool:
    return any(rival.is_bare and _is_a_cut_of(rival, one) for rival in one.lower)


@features.number("It has a label, and so has a lower amount that stands with it.", sign=-1)
def above_a_price_and_both_labelled(one: PriceCandidate) -> bool:
    return _has_a_label(one) and any(_has_a_label(rival) and _is_a_cut_of(rival, one) for rival in one.lower)


def _has_a_label(one: PriceCandidate) -> bool:
    return bool(one.shown.label) or one.words_before.endswith(":")


@features.number("It has no cue, and a higher amount is worded as the price.", sign=-1)
def below_a_selling_price(one: PriceCandidate) -> bool:
    return one.cue is Role.PLAIN and any(rival.cue is Role.SELLING for rival in one.higher)


@features.number("A somewhat higher amount is said to include tax, and it is not.", sign=-1)
def below_a_taxed_price(one: PriceCandidate) -> bool:
    taxed = (rival for rival in one.higher if "taxed" in rival.amount.hints)
    return "taxed" not in one.amount.hints and any(_ratio(one, rival) > _LEAST_NET for rival in taxed)


@features.number("A lower amount is the price for cash.", sign=-1)
def above_a_cash_price(one: PriceCandidate) -> bool:
    return any(rival.cue is Role.CASH for rival in one.lower)


@features.number("It is called the price for cash, though a plain amount is lower.", sign=-1)
def cash_but_not_the_lowest(one: PriceCandidate) -> bool:
    return one.cue is Role.CASH and any(
        rival.cue is Role.PLAIN and _is_a_cut_of(rival, one) for rival in one.lower
    )


@features.number("It is bare, and below a rival that stands with it.", sign=1)
def bare_and_lower(one: PriceCandidate) -> bool:
    return one.contends and one.is_bare and any(_is_a_cut_of(one, rival) for rival in one.higher)


@features.number("It has words or a logo of its own, and is below a bare rival.", sign=-1)
def labelled_and_lower(one: PriceCandidate) -> bool:
    return not one.is_bare and any(rival.is_bare for rival in one.higher)


@features.number("It is above a rival that has words or a logo of its own.", sign=1)
def above_a_labelled_amount(one: PriceCandidate) -> bool:
    return one.contends and bool(one.lower) and not any(rival.is_bare for rival in one.lower)


@features.number("Its label names a subscription, a rent or an add-on, and it has a rival.", sign=-1)
def another_way_to_pay(one: PriceCandidate) -> bool:
    return bool(one.rivals) and names_another_way_to_pay(one.label)


@features.number("Its label says that it buys the product once.", sign=1)
def one_time(one: PriceCandidate) -> bool:
    return bool(one.rivals) and mentions(one.label, "one_time")


@features.number("Its label names members or a coupon, and the card has a higher price.", sign=-1)
def members_label(one: PriceCandidate) -> bool:
    is_lower = any(other.value > one.value for other in one.card.possible)
    return is_lower and mentions(one.label, "members")


@features.number("It is called regular, and every contender's label names members.", sign=1)
def regular_beside_a_members_label(one: PriceCandidate) -> bool:
    is_regular = "regular" in one.amount.hints and bool(one.lower)
    return is_regular and all(mentions(rival.label, "members") for rival in one.rivals)


@features.number("It is the card's only price, and is called regular, with no line through it.", sign=1)
def only_a_regular_price(one: PriceCandidate) -> bool:
    return "regular" in one.amount.hints and not (one.shown.struck or one.card.contenders or one.card.absence)


@features.number("It is below a rival that is already a reduced price.", sign=-1)
def below_a_reduced_price(one: PriceCandidate) -> bool:
    return one.cue is not Role.CASH and any(
        rival.shown.block == one.shown.block and is_a_reduced_price(rival) for rival in one.higher
    )


@features.number("It is the highest contender below a former price.", sign=1)
def is_a_reduced_price(one: PriceCandidate) -> bool:
    if not one.contends or len(one.card.compared) == 1:
        return False
    if Sum.DISCOUNTED in one.sums and not any(Sum.DISCOUNTED in rival.sums for rival in one.higher):
        return True
    return not one.higher and any(
        it.value > one.value and it.shown.is_marked_former for it in one.card.compared
    )


@features.number("It is for one piece, and a rival is at least twice as much.", sign=-1)
def a_share_of_a_pack(one: PriceCandidate) -> bool:
    return one.amount.per is not None and any(_ratio(one, rival) <= _SHALLOW_CUT for rival in one.higher)


@features.number("How far it is below half of a rival.", sign=-1)
def far_below_a_rival(one: PriceCandidate) -> float:
    prices = (rival for rival in one.higher if not words_around_it(rival) and not before_the_title(rival))
    ratio = min([_ratio(one, rival) for rival in prices], default=1)
    return min(max(0.0, log(_SHALLOW_CUT / ratio)), 2)


@features.number("It is no contender, and the card has one.", sign=-1)
def beside_a_contender(one: PriceCandidate) -> bool:
    return not one.contends and bool(one.rivals)


@features.number("It is the regular price, beside nothing but a member's price.", sign=1)
def beside_a_members_price(one: PriceCandidate) -> bool:
    card = one.card
    if card.contenders or one.cue.has_terms:
        return False
    members = [it.value for it in card.compared if it.cue is Role.MEMBER or it.may_be_conditional]
    regular = [
        it.value for it in card.compared if members and it.value > min(members) and not it.cue.has_terms
    ]
    return one.value == min(regular, default=None)


@features.number("It is one of several amounts in one slot, after a price in another.", sign=-1)
def one_of_a_list(one: PriceCandidate) -> bool:
    return any(rival.slot == one.slot for rival in one.rivals) and one.card.contenders[0].slot != one.slot


@features.number("It is a “from” price after another price.", sign=-1)
def a_later_from(one: PriceCandidate) -> bool:
    return one.cue is Role.FROM and bool(one.rivals) and not first_contender(one)


@features.number("It is a “from” price in a link of its own, below a price that is in none.", sign=-1)
def from_behind_a_link(one: PriceCandidate) -> bool:
    return one.cue is Role.FROM and any(one.amount.flags & ~rival.amount.flags & LINK for rival in one.higher)


@features.number("A rival is marked as a price, and it is not.", sign=-1)
def unmarked_beside_a_marked_price(one: PriceCandidate) -> bool:
    return "price" not in one.amount.hints and any("price" in rival.amount.hints for rival in one.rivals)


# The amount and like cards.

add(
    "slot_coverage",
    "How many like cards have a contender in its slot.",
    lambda one: one.slot_use.coverage,
    sign=1,
)
add(
    "slot_is_stated",
    "Its slot holds what the data gives as the price.",
    lambda one: one.slot_use.share_stated,
    sign=1,
)
add(
    "slot_is_net",
    "Its slot holds a rival less a usual rate of VAT.",
    lambda one: one.slot_use.share_net,
    sign=-1,
)
add("slot_is_discounted", "Percentages lead to its slot.", lambda one: one.slot_use.share_discounted, sign=1)


@features.number("How many of the cards with one price have it in this slot.", sign=1)
def slot_of_plain_cards(one: PriceCandidate) -> float:
    return one.slot_use.share_of_plain_cards


@features.number("How much more often cards with one price have it in a rival's slot.", sign=-1)
def rival_in_the_slot_of_plain_cards(one: PriceCandidate) -> float:
    own = one.slot_use.share_of_plain_cards
    return max([own, *(rival.slot_use.share_of_plain_cards for rival in one.rivals)]) - own


@features.number("How many more like cards fill a rival's slot than its own.", sign=-1)
def rarer_slot_than_a_rivals(one: PriceCandidate) -> float:
    own = one.slot_use.coverage
    return max([own, *(rival.slot_use.coverage for rival in one.rivals)]) - own


@features.number("Its slot stands beside a price on like cards, and here the usual slot is empty.", sign=-1)
def stands_in_for_the_price(one: PriceCandidate) -> float:
    like_cards = one.like_cards
    if any(other.slot == like_cards.usual_slot for other in one.card.compared):
        return 0.0
    return (
        like_cards.slots[like_cards.usual_slot].coverage
        * like_cards.share_priced
        * (1 - one.slot_use.share_alone)
    )


@features.number("It has words of its own, in a slot that is not the usual one.", sign=-1)
def words_in_an_unusual_slot(one: PriceCandidate) -> float:
    return min(1.0, 4 * words_around_it(one)) * (1 - one.slot_use.coverage)


@features.number("The card has no contender, and like cards have such an amount beside their price.", sign=-1)
def usually_beside_the_price(one: PriceCandidate) -> float:
    if one.card.contenders or only_a_regular_price(one):
        return 0.0
    return one.like_cards.share_beside_a_price.get(one.cue, 0.0) * one.like_cards.share_priced


@features.number("Its slot holds this same amount again and again, while the prices vary.", sign=-1)
def same_on_other_cards(one: PriceCandidate) -> float:
    values = one.slot_use.values
    repeats = values[one.value]
    is_telling = repeats > 1 and one.like_cards.distinct_prices > len(values) + 1
    return (repeats - 1) / values.total() if is_telling else 0.0


@features.number("On like cards its slot holds amounts far below a rival.", sign=-1)
def slot_holds_small_amounts(one: PriceCandidate) -> float:
    return min(max(0.0, log(_SHALLOW_CUT / one.slot_use.usual_ratio)), 2)


@features.number("It is more than ten times, or less than a tenth of, the usual price.", sign=-1)
def far_from_the_usual_price(one: PriceCandidate) -> float:
    usual = one.like_cards.usual_price
    return min(max(0.0, abs(log(one.value / usual, 10)) - 1), 2) if usual else 0.0
