"""Chooses the price of a page's own product: one of its amounts, its stated price, or none."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from math import log, log1p
from pathlib import Path

from fiex_pipeline.extractors.product.amounts import PriceRivals, ProductPriceCandidate, is_former
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.names import LIKE_NAME
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.product.titles import TitleCandidate
from fiex_pipeline.extractors.wording import name_score, service_hits
from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import BREAK, CHROME, HIDDEN, LINK, STRUCK, StatedOffer
from fiex_pipeline.pages.offer_words import mentions
from fiex_pipeline.prices.context import AMOUNT_CONTEXT
from fiex_pipeline.scoring import Decision, FeatureSet
from fiex_pipeline.scoring.features import Sign
from fiex_plugins.lexicon import class_hints

_features = FeatureSet[ProductPriceCandidate]()
PRICE = Decision(Path(__file__).with_name("price.weights.json"), _features, "one of")

_Function = Callable[[ProductPriceCandidate], float]
_PLAIN_AMOUNT = Amount("1", "¤", Role.PLAIN, None, 0, 0, 0, 0, 0, "", frozenset(), 0)  # has no feature
_EMPTY_PLACE_REACH = 40  # text nodes after the title


def price_candidates(
    layout: Layout, title: TitleCandidate, stated: Sequence[StatedOffer], template: Template
) -> list[ProductPriceCandidate]:
    """The likeliest first. `stated` is what the page's metadata says of the product."""
    found = PriceRivals(layout, title, stated, template).all
    scores = PRICE.scores(found)
    by_value: dict[Decimal | None, float] = defaultdict(float)
    for one, chance in zip(found, PRICE.probabilities_of(scores), strict=True):
        by_value[one.value] += float(chance)
    for one in found:
        one.probability = min(by_value[one.value], 1.0)
    ranked = sorted(zip(scores, found, strict=True), key=lambda pair: (-pair[1].probability, -pair[0]))
    return [one for _, one in ranked]


def _add(name: str, meaning: str, sign: Sign, function: _Function) -> None:
    """Declare a feature of the amounts that the page shows. It is 0 for the other candidates."""
    _features.add(name, meaning, lambda one: function(one) if one.amount else 0, sign=sign)


def _of_amounts(meaning: str, sign: Sign) -> Callable[[_Function], _Function]:
    def declare(function: _Function) -> _Function:
        _add(function.__name__.lstrip("_"), meaning, sign, function)
        return function

    return declare


def _has_flag(flag: int) -> _Function:
    return lambda one: bool(one.amount and one.amount.flags & flag)


# Its own words and markup

_features.include(AMOUNT_CONTEXT, lambda one: one.amount or _PLAIN_AMOUNT)
_add("hidden", "It is hidden.", -1, _has_flag(HIDDEN))
_add("link", "It is in a link.", -1, _has_flag(LINK))
_add("in_the_frame", "It is in a menu, a side bar or the footer.", -1, _has_flag(CHROME))
_add("not_payable", "It is struck out, hidden, former or has terms.", -1, lambda one: not one.is_payable)
_add(
    "another_way_to_pay",
    "It is a rent, a subscription or an add-on.",
    -1,
    lambda one: one.is_another_way_to_pay,
)
_add(
    "members_label",
    "Its label names members, and a higher price is beside it.",
    -1,
    lambda one: one.is_for_members,
)
_add(
    "before_tax",
    "Its label says before tax, and a higher price is beside it.",
    -1,
    lambda one: one.is_before_tax,
)


@_of_amounts("It is called regular, and every lower price beside it is for members.", 1)
def _regular_beside_a_members_label(one: ProductPriceCandidate) -> bool:
    lower = [other for other in one.neighbours if other.is_payable and _ratio(one, other) > 1]
    is_regular = bool(one.amount and is_former(one.amount)) and not one.is_struck
    return is_regular and bool(lower) and all(other.is_for_members for other in lower)


@_of_amounts("The page shows the same value as a rent or a subscription, and has another price.", -1)
def _copy_of_another_way_to_pay(one: ProductPriceCandidate) -> bool:
    ways = {other.value for other in one.rivals.shown if other.is_another_way_to_pay}
    return one.value in ways and any(other.value not in ways for other in one.neighbours)


@_of_amounts("Its label says that it buys the product once.", 1)
def _one_time(one: ProductPriceCandidate) -> bool:
    return mentions(one.label, "one_time")


@_of_amounts("It is for a used copy, and the page has a price for a new one.", -1)
def _used_beside_new(one: ProductPriceCandidate) -> bool:
    others = (
        other for other in one.rivals.payable if other.value != one.value and not other.placement.is_apart
    )
    return one.is_for_a_used_copy and any(not other.is_for_a_used_copy for other in others)


@_of_amounts("How much its label reads as the name of another product.", -1)
def _after_another_name(one: ProductPriceCandidate) -> float:
    own = one.placement.has_a_named_link
    beside = (other for other in one.neighbours if other.placement.has_a_named_link == own)
    labelled = [other for other in beside if other.place < one.place and other.label]
    named = one if one.label or not labelled else labelled[-1]  # "Blue Mug", "$8", "$10"
    is_another = len(named.label.split()) > 2 and named.label_likeness < LIKE_NAME and not one.is_stated
    return name_score(named.label) if is_another else 0


@_of_amounts("Its label names a like product, and another price's label is more like the title.", -1)
def _after_a_sibling_product(one: ProductPriceCandidate) -> bool:
    others = (other for other in one.neighbours if other.is_payable and other.value != one.value)
    return one.label_likeness > 0 and any(other.label_likeness > one.label_likeness for other in others)


@_of_amounts("How many words share its line, apart from its measure.", -1)
def _words_beside_it(one: ProductPriceCandidate) -> float:
    view = one.rivals.layout.view
    words = len(view.fields[view.field_at(one.place)].name.split())
    return log1p(max(0, words - 2) if one.amount and one.amount.per else words)


@_of_amounts("It has an element of its own inside a sentence, whose words go on after it.", -1)
def _inside_a_sentence(one: ProductPriceCandidate) -> bool:
    end = one.amount.last_text + 1 if one.amount else 0
    following = one.rivals.layout.page.text_nodes[end : end + 1]
    around = (node.text for node in following if node.gap != BREAK and node.element < one.element)
    return any(text[0].islower() and text.count(" ") > 3 for text in around)


@_of_amounts("It has no class of its own, and follows a shop's message.", -1)
def _after_a_message(one: ProductPriceCandidate) -> bool:
    return not (one.amount and one.amount.hints) and service_hits(one.label[:120]) > 0


# The markup around it

_add(
    "in_a_price_element",
    "An element around it is called a price.",
    1,
    lambda one: one.placement.is_in_a_price,
)
_add(
    "itemprop_price",
    "Microdata calls it the price.",
    1,
    lambda one: one.placement.has_itemprop and one.is_payable,
)
_add("class_says_current", "A class near it says current.", 1, lambda one: "current" in one.placement.near)
_add("class_says_product", "A class near it says product.", 1, lambda one: "product" in one.placement.near)
_add(
    "class_says_surcharge",
    "A class near it says fee or bonus.",
    -1,
    lambda one: "surcharge" in one.placement.near,
)
_add("among_related", "It is among suggestions.", -1, lambda one: "related" in one.placement.above)
_add("in_an_overlay", "It is in a pop-up.", -1, lambda one: "overlay" in one.placement.above)
# Few labelled pages were saved with a full cart, so training would weigh this too lightly.
_features.add(
    "in_a_cart_or_filter",
    "It is in the cart or a filter.",
    lambda one: one.placement.is_in_a_cart_or_filter,
    fixed=-6.0,
)
_add("in_a_card", "It is in one of several like items.", -1, lambda one: one.rivals.layout.in_item[one.place])
_add("in_a_teaser", "It is beside a link to another product.", -1, lambda one: one.placement.is_in_a_teaser)
_add("beside_a_heading", "It is beside another heading.", -1, lambda one: one.placement.has_another_heading)
_add(
    "beside_a_link",
    "It is beside a link that reads as a name.",
    -1,
    lambda one: one.placement.has_a_named_link,
)
_add(
    "beside_the_name", "The product's name is repeated beside it.", 1, lambda one: one.placement.has_the_name
)
_add("one_of_a_list", "Its kind of element holds several prices.", -1, lambda one: _values_in_slot(one) > 2)


def _values_in_slot(one: ProductPriceCandidate) -> int:
    return one.rivals.values_by_slot[one.amount.slot if one.amount else ""]


@_of_amounts("It follows a lower price in a list of them, and none is chosen.", -1)
def _later_in_a_list(one: ProductPriceCandidate) -> bool:
    if _values_in_slot(one) <= 2 or one.placement.is_chosen or not one.amount:
        return False
    earlier = (other for other in one.rivals.payable if one.rivals.title.start < other.place < one.place)
    return any(
        other.amount and other.amount.slot == one.amount.slot and _ratio(one, other) > 1 for other in earlier
    )


@_of_amounts("An earlier block has another price in the same kind of element, and none is chosen.", -1)
def _later_in_its_slot(one: ProductPriceCandidate) -> bool:
    slot = one.amount.slot if one.amount else ""
    alike = (other for other in one.rivals.payable if other.amount and other.amount.slot == slot)
    first = next((other for other in alike if not other.placement.is_apart), one)
    return first.block is not one.block and first.value != one.value and not one.placement.is_chosen


@_of_amounts("A heading for suggestions comes between the title and it.", -1)
def _under_a_related_heading(one: ProductPriceCandidate) -> bool:
    return bool(one.rivals.layout.said_between("related", one.rivals.title.start, one.place))


@_of_amounts("The store's other pages have it in the same place, with no class that says price.", -1)
def _on_other_pages(one: ProductPriceCandidate) -> bool:
    rivals = one.rivals
    return not one.placement.is_in_a_price and rivals.template.holds(rivals.layout.page, one.place)


# Options

_add("in_the_chosen_option", "It is in the chosen option.", 1, lambda one: bool(one.placement.is_chosen))
_add(
    "chosen_options_price",
    "The chosen option has this price.",
    1,
    lambda one: one.value in one.rivals.option_values[0],
)
_add(
    "other_options_price",
    "Only other options have this price.",
    -1,
    lambda one: one.value in one.rivals.option_values[1],
)
_add(
    "in_another_option",
    "It is in an option that is not chosen.",
    -1,
    lambda one: one.placement.is_chosen is False and bool(one.rivals.option_values[0]),
)


# Where it is

_add("before_the_title", "It comes before the title.", -1, lambda one: one.place < one.rivals.title.start)


@_of_amounts("How far it is from the title.", -1)
def _distance(one: ProductPriceCandidate) -> float:
    title = one.rivals.title
    return log1p(one.distance_to(title.start)) if title.element >= 0 else 3


@_of_amounts("How many other prices come between the title and it.", -1)
def _prices_between(one: ProductPriceCandidate) -> float:
    low, high = sorted((one.place, one.rivals.title.start))
    between = (
        other for other in one.rivals.payable if low < other.place < high and other not in one.neighbours
    )
    return log1p(len({other.value for other in between} - {one.value}))


@_of_amounts("How many other prices are nearer to the title in the tree.", -1)
def _prices_nearer_in_the_tree(one: ProductPriceCandidate) -> float:
    nearer = {other.value for other in one.rivals.payable if other.placement.level < one.placement.level}
    return log1p(len(nearer - {one.value}))


@_of_amounts("Its block has the first price after the title.", 1)
def _first_after_the_title(one: ProductPriceCandidate) -> bool:
    first = next((other for other in one.rivals.own if other.place >= one.rivals.title.end), None)
    return first is not None and first.block is one.block


@_of_amounts("Its block has a struck-out price, as a product's own often does.", 1)
def _beside_a_struck_price(one: ProductPriceCandidate) -> bool:
    return any(amount.flags & STRUCK for amount in one.block.amounts) and not one.is_struck


@_of_amounts("It is far below the page's usual amount, as postage or a bonus is.", -1)
def _far_below_the_others(one: ProductPriceCandidate) -> float:
    usual = one.rivals.usual_value
    return max(0.0, log(usual / (one.value or 1)) - 1) if usual else 0


@_of_amounts("Its block has the last price before the buy button.", 1)
def _last_before_the_button(one: ProductPriceCandidate) -> bool:
    rivals, button = one.rivals, one.rivals.buy_button or 0
    before = [other for other in rivals.own if other.place <= button]
    return bool(before) and before[-1].block is one.block


@_of_amounts("How near its block is to the buy button.", 1)
def _near_the_button(one: ProductPriceCandidate) -> float:
    button = one.rivals.buy_button
    return 0 if button is None else 1 / (1 + one.distance_to(button) / 10)


# The other amounts

_add(
    "doubted_as_on_a_card",
    "Were its block a listing's card, another of its amounts would be the price.",
    -1,
    lambda one: one.block.doubt_about(one.value or Decimal()),
)
_add(
    "copies",
    "How often the page shows this value.",
    1,
    lambda one: log1p(min(one.rivals.copies[one.value], 5) - 1),
)


@_of_amounts("It is the page's only amount.", 1)
def _only_amount(one: ProductPriceCandidate) -> bool:
    return len(one.rivals.copies) == 1 and len(one.rivals.shown) == len(one.rivals.layout.view.amounts)


@_of_amounts("It has no class of its own, while another amount beside it is called a price.", -1)
def _unmarked_beside_a_price(one: ProductPriceCandidate) -> bool:
    marked = (other for other in one.neighbours if other.is_payable and other.placement.is_in_a_price)
    return not one.placement.is_in_a_price and any(other.value != one.value for other in marked)


@_of_amounts("It is lower than a former price beside it.", 1)
def _below_a_former_price(one: ProductPriceCandidate) -> bool:
    former = (other for other in one.neighbours if other.amount and is_former(other.amount))
    return _is_plain(one) and any(1 < _ratio(other, one) <= 5 for other in former)


@_of_amounts("It is somewhat lower than a price beside it.", 1)
def _below_a_price(one: ProductPriceCandidate) -> bool:
    return _is_plain(one) and any(1 < _ratio(other, one) <= 3 for other in one.neighbours if _is_plain(other))


@_of_amounts("It is somewhat higher than a price beside it.", -1)
def _above_a_price(one: ProductPriceCandidate) -> bool:
    return any(1 < _ratio(one, other) <= 3 for other in one.neighbours if _is_plain(other))


@_of_amounts("A lower price beside it has a class that says current, and it has none.", -1)
def _above_the_current_price(one: ProductPriceCandidate) -> bool:
    current = (other for other in one.neighbours if _is_plain(other) and "current" in other.placement.near)
    return "current" not in one.placement.near and any(_ratio(one, other) > 1 for other in current)


def _is_plain(one: ProductPriceCandidate) -> bool:
    """Whether anyone can buy the product new for it, as far as its own words tell."""
    is_conditional = one.has_a_condition or one.is_for_a_used_copy
    return one.is_payable and not is_conditional and one.placement.is_chosen is None


def _ratio(one: ProductPriceCandidate, other: ProductPriceCandidate) -> Decimal:
    return (one.value or 0) / (other.value or Decimal(1))


# The metadata


@_of_amounts("The metadata states this price, and nothing marks it as former or conditional.", 1)
def _stated_price(one: ProductPriceCandidate) -> bool:
    return one.is_stated and not (one.has_a_condition or one.is_struck or _above_the_current_price(one))


@_of_amounts("The metadata states another price, which the page shows in another block.", -1)
def _stated_price_is_elsewhere(one: ProductPriceCandidate) -> bool:
    stated = [other for other in one.rivals.payable if _stated_price(other) and not other.placement.is_apart]
    return bool(stated) and all(other.block is not one.block for other in stated) and not one.is_stated


@_of_amounts("It is under half of every stated price, and is no cut of a higher amount beside it.", -1)
def _far_below_the_stated_price(one: ProductPriceCandidate) -> bool:
    stated = one.rivals.stated_prices
    is_a_cut = any(other.is_stated for other in one.neighbours)
    return bool(stated) and 2 * (one.value or 0) < min(stated) and not is_a_cut


@_features.number("The metadata states it, and the page does not show it.")
def _only_stated(one: ProductPriceCandidate) -> bool:
    return bool(one.value) and not one.amount


@_features.number("It is only stated, and the product cannot be bought.", sign=-1)
def _only_stated_and_sold_out(one: ProductPriceCandidate) -> bool:
    rivals = one.rivals
    return _only_stated(one) and (
        rivals.has_a_notice or all(each.in_stock is False for each in rivals.stated)
    )


# No price


@_features.number("The product has no price.")
def _no_price(one: ProductPriceCandidate) -> bool:
    return one.value is None


@_features.number("It has none, and a notice such as “sold out” stands in its place.", sign=1)
def _no_price_but_a_notice(one: ProductPriceCandidate) -> bool:
    return one.value is None and one.rivals.has_a_notice and not one.rivals.has_a_price_by_the_title


@_features.number("It has none, although schema.org or Open Graph states one.", sign=-1)
def _no_price_though_stated(one: ProductPriceCandidate) -> bool:
    return one.value is None and any(each.price and each.source != "data" for each in one.rivals.stated)


@_features.number("It has none, and the page says that the sale is over.", sign=1)
def _no_price_and_ended(one: ProductPriceCandidate) -> bool:
    return one.value is None and one.rivals.has_ended


@_features.number("It has none, and the metadata calls it out of stock and gives none.", sign=1)
def _no_price_and_stated_sold_out(one: ProductPriceCandidate) -> bool:
    stated = one.rivals.stated
    is_sold_out = any(each.in_stock is False for each in stated)
    return one.value is None and is_sold_out and not any(each.price or each.in_stock for each in stated)


@_features.number("It has none, and the element that would hold it is empty.", sign=1)
def _no_price_in_its_element(one: ProductPriceCandidate) -> bool:
    rivals = one.rivals
    if one.value is not None or any(other.placement.is_in_a_price for other in rivals.shown):
        return False
    empty = rivals.layout.page.empty_elements
    near = (each for each in empty if 0 <= each.start - rivals.title.end < _EMPTY_PLACE_REACH)
    return any("price" in class_hints(each.classes) for each in near)
