"""The probability that each offer's title and price are right.

Each earlier decision gives its own probability. They are weighed here with what none of them sees: the other
offers of the collection, the page's data, and how each extractor fares on stores that it never saw.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from math import log, sqrt
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from fiex_pipeline.extractors.text.runon import CUT_OUT
from fiex_pipeline.extractors.wording import name_score
from fiex_pipeline.model.amount import Prices, Role
from fiex_pipeline.model.offer import Offer
from fiex_pipeline.model.record import PageBlocks, TitleChoice
from fiex_pipeline.scoring import Decision, FeatureSet

_SUREST = 0.998  # beyond this, a decision's own probability says nothing more
_USUAL_RANGE = log(10)  # of prices, either side of the median
_CONDITIONAL = (Role.MEMBER, Role.BULK)


class LikeOffers(NamedTuple):
    """The offers of a collection whose cards are of one kind."""

    share: float  # of the largest kind's count
    title_doubt: float
    price_doubt: float
    unpriced: float
    usual_price: Decimal | None  # the whole collection's median


class OfferEvidence(NamedTuple):
    offer: Offer
    titled: TitleChoice
    prices: Prices
    like: LikeOffers
    is_repeated: bool  # its title is on the page again, and no link tells the two apart

    @property
    def all_parts_right(self) -> float:
        return self.titled.card.certainty * self.titled.certainty * self.prices.certainty

    @property
    def stated_price(self) -> Decimal | None:
        """What the page's data says, unless the offer has no price or took it from there."""
        card = self.titled.card
        is_independent = self.prices.price and card.extractor != "data"
        return Decimal(card.stated.price) if is_independent and card.stated and card.stated.price else None


def with_confidence(
    offers: Sequence[Offer], pages: Sequence[PageBlocks], prices: Sequence[Prices]
) -> list[Offer]:
    evidence = offer_evidence(offers, [record.titled for page in pages for record in page.records], prices)
    # The table may add doubt but removes none, because stores that nobody has seen go wrong in new ways.
    # A price that the user's selector found needs no second opinion.
    chances = (
        one.all_parts_right if "price" in one.titled.card.selected else min(chance, one.all_parts_right)
        for one, chance in zip(evidence, CONFIDENCE.probabilities(evidence).tolist(), strict=True)
    )
    return [replace(one, confidence=round(chance, 3)) for one, chance in zip(offers, chances, strict=True)]


def offer_evidence(
    offers: Sequence[Offer], titled: Sequence[TitleChoice], prices: Sequence[Prices]
) -> list[OfferEvidence]:
    """For each offer of a collection."""
    by_kind = defaultdict(list)
    for one, found in zip(titled, prices, strict=True):
        by_kind[one.card.kind].append((one.certainty * one.card.certainty, found))
    largest = max(map(len, by_kind.values()), default=1)
    values = [found.price for found in prices if found.price]
    usual_price = median(values) if values else None
    like = {
        kind: LikeOffers(
            share=len(its) / largest,
            title_doubt=sqrt(max(0, 1 - fmean(certainty for certainty, _ in its))),
            price_doubt=sqrt(max(0, 1 - fmean(found.certainty for _, found in its))),
            unpriced=fmean(found.price is None for _, found in its),
            usual_price=usual_price,
        )
        for kind, its in by_kind.items()
    }
    shown = Counter((offer.page, offer.title, offer.variant) for offer in offers if not offer.url)
    return [
        OfferEvidence(
            offer, one, found, like[one.card.kind], shown[offer.page, offer.title, offer.variant] > 1
        )
        for offer, one, found in zip(offers, titled, prices, strict=True)
    ]


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return log(chance / (1 - chance))


_features = FeatureSet[OfferEvidence]()
CONFIDENCE = Decision(Path(__file__).with_name("confidence.weights.json"), _features, "yes or no")


@_features.number("The log odds that its card, its title and its price were all decided rightly.", sign=1)
def _odds_of_its_parts(one: OfferEvidence) -> float:
    return _log_odds(one.all_parts_right)


@_features.number("The doubt about its price.", sign=-1)
def _doubt_about_the_price(one: OfferEvidence) -> float:
    return sqrt(max(0, 1 - one.prices.certainty))


@_features.number("The doubt that its card is an offer, on a page that sells things.", sign=-1)
def _doubt_about_the_card(one: OfferEvidence) -> float:
    return sqrt(max(0, 1 - one.titled.card.certainty))


@_features.number("The doubt about the cards and titles of like offers.", sign=-1)
def _doubt_about_like_titles(one: OfferEvidence) -> float:
    return one.like.title_doubt


@_features.number("The doubt about the prices of like offers.", sign=-1)
def _doubt_about_like_prices(one: OfferEvidence) -> float:
    return one.like.price_doubt


@_features.number("How few cards of its kind there are, beside the commonest kind.", sign=-1)
def _rare_kind_of_card(one: OfferEvidence) -> float:
    return 1 - one.like.share


_features.add("from_text", "It was found in text.", lambda one: one.offer.extractor == "text", sign=-1)
_features.add("from_data", "It was found in the page's data.", lambda one: one.offer.extractor == "data")
_features.add("from_a_product_page", "It is a page's own product.", lambda x: x.offer.extractor == "product")
_features.add("title_is_repeated", "Its title is shown twice.", lambda one: one.is_repeated, sign=-1)


@_features.number("Its title was cut out of running text, which few labelled pages are.", fixed=-2.5)
def _cut_out_of_running_text(one: OfferEvidence) -> bool:
    return one.titled.card.lines[one.titled.line].slot == CUT_OUT


@_features.number("How little its title reads as a product's name.", sign=-1)
def _unlike_a_name(one: OfferEvidence) -> float:
    return 1 - name_score(one.titled.title)


@_features.number("The page's data gives the same price.", sign=1)
def _data_agrees(one: OfferEvidence) -> bool:
    return (stated := one.stated_price) is not None and stated == one.prices.price


# In the labelled pages it is mostly the data that is out of date, so training would weigh this too lightly.
@_features.number("The page's data gives another price.", fixed=-1.5)
def _data_disagrees(one: OfferEvidence) -> bool:
    return (stated := one.stated_price) is not None and stated != one.prices.price


@_features.number("It has no price, and is not sold out.", sign=-1)
def _no_price(one: OfferEvidence) -> bool:
    return one.prices.price is None and one.offer.in_stock is not False


@_features.number("The share of like offers that have no price, if this one has one.", sign=-1)
def _priced_among_unpriced(one: OfferEvidence) -> float:
    return 0 if one.prices.price is None else one.like.unpriced


@_features.number("Its price has no currency.", sign=-1)
def _no_currency(one: OfferEvidence) -> bool:
    return one.prices.price is not None and not one.prices.sign and not one.prices.currency


@_features.number("How many different amounts its card shows, beyond a price and a former price.", sign=-1)
def _further_amounts(one: OfferEvidence) -> float:
    return log(max(1, len({amount.number for amount in one.titled.card.amounts}) - 1))


@_features.number("Its card has a price for members or for several, which is easy to mistake.", sign=-1)
def _conditional_price(one: OfferEvidence) -> bool:
    return any(amount.role in _CONDITIONAL for amount in one.titled.card.amounts)


@_features.number("How far its price is outside a tenth to ten times the collection's median.", fixed=-1.0)
def _far_from_the_usual_price(one: OfferEvidence) -> float:
    price, usual = one.prices.price, one.like.usual_price
    return min(max(0.0, abs(log(price / usual)) / _USUAL_RANGE - 1), 2.0) if price and usual else 0.0
