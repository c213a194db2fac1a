"""The probability that each offer's title and price are right.

Each earlier decision gives its own probability. Their product is lowered here by what none of them sees:
the other offers of the collection, the page's data, and how each extractor fares on stores that it never saw.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from math import log
from pathlib import Path
from statistics import fmean, median

from fiex_pipeline.extractors.text.runon import CUT_OUT
from fiex_pipeline.extractors.wording import name_score
from fiex_pipeline.model.amount import Prices
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.offer import Offer
from fiex_pipeline.model.record import PageBlocks, TitleChoice
from fiex_pipeline.scoring import Features, Weights, sigmoid

CONFIDENCE = Weights(
    Path(__file__).with_name("confidence.weights.json"),
    (
        *("bias", "odds_of_its_parts", "doubt_about_the_title", "doubt_about_like_offers"),
        *("from_text", "from_data", "from_a_product_page", "cut_out_of_running_text"),
        *("data_agrees", "data_disagrees", "no_price", "no_currency_sign", "far_from_the_usual_price"),
        *("unlike_a_name", "title_is_repeated", "rare_kind_of_card"),
    ),
)

_SUREST = 0.998  # beyond this, a decision's own probability says nothing more
_USUAL_RANGE = log(10)  # of prices, either side of the median


def with_confidence(
    offers: Sequence[Offer], pages: Sequence[PageBlocks], prices: Sequence[Prices]
) -> list[Offer]:
    titled = [record.titled for page in pages for record in page.records]
    evidence = confidence_features(offers, titled, prices)
    return [
        replace(offer, confidence=round(_confidence(one, found, features), 3))
        for offer, one, found, features in zip(offers, titled, prices, evidence, strict=True)
    ]


def confidence_features(
    offers: Sequence[Offer], titled: Sequence[TitleChoice], prices: Sequence[Prices]
) -> list[Features]:
    """For each offer of a collection."""
    by_kind = defaultdict(list)
    for one, found in zip(titled, prices, strict=True):
        by_kind[one.card.kind].append(_all_parts_right(one, found))
    doubts = {kind: 1 - fmean(chances) for kind, chances in by_kind.items()}
    largest = max(map(len, by_kind.values()), default=1)
    usual_price = median([found.price for found in prices if found.price] or [Decimal(1)])
    shown = Counter((offer.page, offer.title) for offer in offers if not offer.url)
    return [
        {
            **_own_features(offer, one, found),
            "doubt_about_like_offers": doubts[one.card.kind] ** 0.5,
            "far_from_the_usual_price": _distance(found.price, usual_price),
            "title_is_repeated": shown[offer.page, offer.title] > 1,
            "rare_kind_of_card": 1 - len(by_kind[one.card.kind]) / largest,
        }
        for offer, one, found in zip(offers, titled, prices, strict=True)
    ]


def probability_right(features: Features) -> float:
    """The table may add doubt but removes none: stores that nobody has seen go wrong in new ways."""
    return min(CONFIDENCE.probability(features), sigmoid(features["odds_of_its_parts"]))


def _confidence(titled: TitleChoice, found: Prices, features: Features) -> float:
    if "price" in titled.card.selected:  # the user's word needs no correcting
        return _all_parts_right(titled, found)
    return probability_right(features)


def _all_parts_right(titled: TitleChoice, found: Prices) -> float:
    return titled.card.certainty * titled.certainty * found.certainty


def _own_features(offer: Offer, titled: TitleChoice, found: Prices) -> Features:
    card = titled.card
    chance = min(max(_all_parts_right(titled, found), 1 - _SUREST), _SUREST)
    agrees = _agrees_with_data(card, found)
    return {
        "odds_of_its_parts": log(chance / (1 - chance)),
        "doubt_about_the_title": 1 - titled.certainty,
        "from_text": card.extractor == "text",
        "from_data": card.extractor == "data",
        "from_a_product_page": card.extractor == "product",
        "cut_out_of_running_text": card.lines[titled.line].slot == CUT_OUT,
        "data_agrees": agrees is True,
        "data_disagrees": agrees is False,
        "no_price": found.price is None and offer.in_stock is not False,
        "no_currency_sign": found.price is not None and not found.sign and not found.currency,
        "unlike_a_name": 1 - name_score(titled.title),
    }


def _agrees_with_data(card: Card, found: Prices) -> bool | None:
    """None where the page's data gives no price, or is where this one came from."""
    if card.extractor == "data" or not (found.price and card.stated and card.stated.price):
        return None
    return Decimal(card.stated.price) == found.price


def _distance(price: Decimal | None, usual: Decimal) -> float:
    return min(max(0.0, abs(log(price / usual)) / _USUAL_RANGE - 1), 2.0) if price and price > 0 else 0.0
