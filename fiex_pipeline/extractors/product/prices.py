"""Scores each amount of a page as the price of its own product."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import log1p
from pathlib import Path

from fiex_pipeline.extractors.landmarks import phrase_kinds
from fiex_pipeline.extractors.product.amounts import (
    is_after_a_saving,
    is_payable,
    neighbour_features,
    own_features,
)
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.surroundings import Surroundings
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.extractors.product.titles import TitleCandidate
from fiex_pipeline.extractors.wording import service_hits
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.page import CHROME, HIDDEN, StatedOffer
from fiex_pipeline.prices.money import three_decimal_mark, to_decimal
from fiex_pipeline.scoring import Weights, softmax
from fiex_plugins.lexicon import class_hints

PRICE = Weights(
    Path(__file__).with_name("price.weights.json"),
    (
        "cued as the price",
        "cued as a lowest price",
        "cued as a former price",
        "cued as something else",
        "doubtful cue",
        "after a shop's message",
        "for a subscription",
        "struck out",
        "hidden",
        "link",
        "heading",
        "in a menu or side bar",
        "no currency sign",
        "words beside it",
        "class says price",
        "unmarked, beside a marked price",
        "class says current",
        "class says former",
        "class says product",
        "class says surcharge",
        "itemprop price",
        "among related products",
        "under a heading for related products",
        "in a card",
        "in the cart",
        "in a filter",
        "in an overlay",
        "beside another product",
        "beside a heading",
        "beside a link",
        "in the chosen option",
        "in an option not chosen",
        "equals only other options'",
        "equals the chosen option's",
        "one of a list",
        "distance from the title",
        "before the title",
        "prices between it and the title",
        "prices nearer in the tree",
        "last before the buy button",
        "near the buy button",
        "copies",
        "the page's only amount",
        "cut from the amount beside it",
        "what is left after a saving",
        "above the amount beside it",
        "far below the amount beside it",
        "equals the stated price",
        "differs from the stated price",
        "on the store's other pages",
        "stated but not shown",
        "stated but not shown: sold out",
        "stated but not shown: by a script alone",
        "no price",
        "no price: the page says so",
        "no price: its place is empty",
        "no price: stated to be out of stock",
    ),
)


_MOST_CANDIDATES = 60
_NOTE_REACH, _BUTTON_REACH, _REFERRAL_REACH = 40, 150, 6


@dataclass(slots=True, eq=False)
class PriceCandidate:
    value: Decimal | None  # None stands for a product that has no price
    amount: Amount | None  # None where the page's text does not have it
    features: dict[str, float]
    text: str = ""
    element: int = -1
    probability: float = 0.0  # that this value, here or in a copy, is the price


def price_candidates(
    layout: Layout, title: TitleCandidate, stated: Sequence[StatedOffer], template: Template
) -> list[PriceCandidate]:
    """The likeliest first. `stated` is what the page's metadata says of the product."""
    stated_prices = list(dict.fromkeys(Decimal(one.price) for one in stated if one.price))
    found = _shown(layout, title, stated_prices)
    for one in found:
        if one.amount and template.holds(layout.page, one.amount.first_text):
            # A store's products may well cost the same.
            one.features["on the store's other pages"] = 0.3 if one.features["class says price"] else 1
    is_withheld = _is_withheld(layout, title, found)
    if stated_prices and all(one.value != stated_prices[0] for one in found):
        is_sold_out = is_withheld or all(one.in_stock is False for one in stated)
        features = {
            "stated but not shown": 1.0,
            "stated but not shown: sold out": is_sold_out,
            "stated but not shown: by a script alone": all(
                one.source == "data" for one in stated if one.price
            ),
        }
        found.append(PriceCandidate(stated_prices[0], None, features, str(stated_prices[0])))
    absence = {
        "no price": 1.0,
        "no price: the page says so": is_withheld,
        "no price: stated to be out of stock": bool(stated)
        and not any(one.price or one.in_stock is not False for one in stated),
        "no price: its place is empty": _has_empty_place(layout, title)
        and not any(one.features.get("class says price") for one in found),
    }
    found.append(PriceCandidate(None, None, absence, "no price"))
    scores = [PRICE.score(one.features) for one in found]
    by_value: dict[Decimal | None, float] = defaultdict(float)
    for one, chance in zip(found, softmax(scores), strict=True):
        by_value[one.value] += chance
    for one in found:
        one.probability = by_value[one.value]
    ranked = sorted(zip(scores, found, strict=True), key=lambda pair: (-pair[1].probability, -pair[0]))
    return [one for _, one in ranked]


def _is_withheld(layout: Layout, title: TitleCandidate, shown: Sequence[PriceCandidate]) -> bool:
    """Whether a notice stands in place of the price. What follows another product's price is about that."""
    others = (one.amount.first_text for one in shown if one.amount and one.features["beside another product"])
    start = title.start - _NOTE_REACH // 4
    end = min([title.end + _NOTE_REACH, *(place for place in others if place > title.start)])
    is_sold_out = layout.said_between("sold_out", start, end) and not layout.said_between(
        "buy_button", start, end
    )
    return bool(is_sold_out or layout.said_between("unpriced", start, end))


def _has_empty_place(layout: Layout, title: TitleCandidate) -> bool:
    near = (one for one in layout.page.empty_elements if 0 <= one.start - title.end < _NOTE_REACH)
    return any("price" in class_hints(one.classes) for one in near)


def _shown(layout: Layout, title: TitleCandidate, stated: Sequence[Decimal]) -> list[PriceCandidate]:
    view, nodes = layout.view, layout.page.text_nodes
    own = [one for one in view.amounts if not layout.in_teaser[one.first_text]]
    own = [one for one in own if not title.start <= one.first_text < title.end or title.element < 0]
    mark = three_decimal_mark((one.number for one in view.amounts), {one.sign for one in view.amounts})
    valued = [(one, value) for one in own if (value := _value(one, mark, stated))]
    nearest = sorted(valued, key=lambda pair: abs(pair[0].first_text - title.start))[:_MOST_CANDIDATES]
    valued = sorted(nearest, key=lambda pair: (pair[0].first_text, pair[0].start))
    # What hides the title too, such as a page that waits for its script, does not count against a price.
    mask = ~(layout.page.elements[max(title.element, 0)].flags & (HIDDEN | CHROME))
    around = Surroundings(layout, title)
    branches = [around.branch(one.first_text) for one, _ in valued]
    payable = [
        (one.first_text, value, level)
        for (one, value), (_, level) in zip(valued, branches, strict=True)
        if is_payable(one)
    ]
    buttons = layout.said_between("buy_button", title.start, title.end + _BUTTON_REACH)[:1]
    last_before = next(
        (v for at, v, _ in reversed(payable) if buttons and title.start < at <= buttons[0]), None
    )
    copies = Counter(value for _, value in valued)
    in_slot = Counter(slot for slot, _ in {(one.slot, value) for one, value in valued})
    related = layout.said.get("related", [])
    found = []
    for (one, value), (branch, level) in zip(valued, branches, strict=True):
        place = one.first_text
        low, high = sorted((place, title.start))
        field = view.fields[view.field_at(place)]
        label = nodes[max(place - 1, 0) : place + 1]
        features = {
            **own_features(one._replace(flags=one.flags & mask)),
            **around.features(branch),
            **neighbour_features(one, value, valued),
            "what is left after a saving": is_after_a_saving(one, value, valued),
            "words beside it": log1p(len(field.name.split())),
            "for a subscription": any("subscription" in phrase_kinds(node.text) for node in label),
            "after a shop's message": not one.hints and any(service_hits(node.text[:60]) for node in label),
            "in a card": layout.in_item[place],
            "under a heading for related products": bisect_left(related, place) > bisect_left(related, low),
            "one of a list": in_slot[one.slot] > 2,
            "distance from the title": log1p(high - low) if title.element >= 0 else 3,
            "before the title": place < title.start,
            "prices between it and the title": log1p(
                len({v for at, v, _ in payable if low < at < high} - {value})
            ),
            "prices nearer in the tree": log1p(len({v for _, v, up in payable if up < level} - {value})),
            "last before the buy button": value == last_before,
            "near the buy button": max((1 / (1 + abs(at - place) / 10) for at in buttons), default=0),
            "the page's only amount": len(copies) == 1 and len(valued) == len(view.amounts),
            "copies": log1p(min(copies[value], 5) - 1),
            "equals the stated price": value in stated,
            "differs from the stated price": bool(stated) and value not in stated,
        }
        if features["beside a link"] and _follows_a_referral(layout, title, place):
            features["beside another product"] = True
        text = " ".join(node.text for node in nodes[place : one.last_text + 1])
        found.append(PriceCandidate(value, one, features, text, nodes[place].element))
    _compare_with_options(found)
    return found


def _follows_a_referral(layout: Layout, title: TitleCandidate, place: int) -> bool:
    """As in "Discontinued. Try instead:", after which a bare link and a price are another product's."""
    before = layout.page.text_nodes[max(title.end, place - _REFERRAL_REACH) : place]
    return any("referral" in phrase_kinds(node.text) for node in before)


def _compare_with_options(found: Sequence[PriceCandidate]) -> None:
    """A heading's "from" price, or a range, is that of a variant that may not be the chosen one."""
    priced = [one for one in found if one.amount and is_payable(one.amount)]
    if any(one.features["for a subscription"] and one.features["in the chosen option"] for one in priced):
        # The price is that of buying once, whichever way to buy is chosen.
        for one in priced:
            one.features["in an option not chosen"] = False
        return
    chosen = {one.value for one in priced if one.features["in the chosen option"]}
    others = {one.value for one in priced if one.features["in an option not chosen"]} - chosen
    for one in found if chosen and others else ():
        one.features["equals the chosen option's"] = one.value in chosen
        one.features["equals only other options'"] = one.value in others


def _value(amount: Amount, mark: str | None, stated: Sequence[Decimal]) -> Decimal:
    """The metadata settles how to read "12,500": as thousands or as three decimals."""
    value = to_decimal(amount.number, mark)
    readings = (value, to_decimal(amount.number, "."), to_decimal(amount.number, ","))
    return next((reading for reading in readings if reading in stated), value)
