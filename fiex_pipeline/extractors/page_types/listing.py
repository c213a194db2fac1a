"""Decides whether what looks like a list of offers is one, and is what the page is for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from fiex_pipeline.extractors.landmarks import ancestors, is_phrase, part_hints, phrase_kinds
from fiex_pipeline.extractors.outline import OUTLINE, few_to_many
from fiex_pipeline.extractors.page_types import price_tags
from fiex_pipeline.extractors.page_types.reasons import says_not_found
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, boilerplate_kind
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, PageText
from fiex_pipeline.scoring import Decision, FeatureSet

_SAMPLE = 12  # cards or amounts that are enough to judge by
_NOTICE_REACH = 25  # text nodes before the first card
_LABEL = 40  # characters
_SIGNS_WITH_CENTS = ("$", "€", "£")
_ROUND = re.compile(r"\d|[\d,]*0")
_NOT_ZERO = re.compile("[1-9]")


class ListingEvidence:
    """What the extractors propose for a page with markup, as a sample of its cards and amounts."""

    def __init__(self, view: PageView, cards: Sequence[Card], stretch: Card | None) -> None:
        self.page, self.outline, self.all_cards = view.page, view.outline, cards
        shown = [card for card in cards if not card.prices]
        self.cards = shown[:: len(shown) // _SAMPLE + 1]
        self.stretch = stretch and _without_frame(view.page, stretch)
        parts = [*self.cards, *([self.stretch] if self.stretch else [])]
        self.amounts = [(part, one) for part in parts for one in part.amounts if _NOT_ZERO.search(one.number)]
        self.tags = price_tags.price_tags(self.amounts, len(self.cards))

    def share_of_amounts(self, test: Callable[[Card, Amount], bool]) -> float:
        return sum(test(*pair) for pair in self.amounts) / max(len(self.amounts), 1)

    def share_of_cards(self, test: Callable[[Card], float]) -> float:
        return sum(map(test, self.cards)) / max(len(self.cards), 1)

    @cached_property
    def texts(self) -> list[str]:
        """The cards' lines. Of a stretch, only the lines around its amounts say what those are."""
        return [line.text for card in self.cards for line in card.lines] or [
            line.text
            for part, one in self.amounts[:_SAMPLE]
            for line in part.lines[max(0, one.first_text - 3) : one.last_text + 4]
        ]

    def labels_per_offer(self, kind: str) -> float:
        count = sum(kind in phrase_kinds(text) for text in self.texts if len(text) < _LABEL)
        return min(1, count / (len(self.cards) or min(len(self.amounts), _SAMPLE) or 1))

    @cached_property
    def is_headed_otherwise(self) -> bool:
        headlines = self.outline.headlines
        return any(is_phrase(text, "other_page") for text in headlines[:1] + headlines[-1:])

    @cached_property
    def from_notice(self) -> list[frozenset[str]]:
        """The kinds of phrase from a notice that nothing matches up to the first card, if there is one."""
        element = self.cards[0].element if self.cards else -1
        first = self.page.elements[element].start if element >= 0 else 0
        before = self.page.text_nodes[max(0, first - _NOTICE_REACH) : first]
        kinds = [phrase_kinds(node.text) for node in before if not node.flags & (HIDDEN | LINK | CHROME)]
        return next((kinds[at:] for at, found in enumerate(kinds) if found & {"no_results", "not_found"}), [])


def listing_probability(view: PageView, cards: Sequence[Card], stretch: Card | None) -> float:
    """Plain text and JSON have no markup to judge by, so there the extractors' word stands."""
    if not (cards or stretch):
        return 0.0
    return IS_LISTING.probability(ListingEvidence(view, cards, stretch)) if view.page.elements else 1.0


def _without_frame(page: PageText, stretch: Card) -> Card:
    """The stretch, without the amounts that every page has: in its header, its footer and its cart."""

    def is_framing(index: int) -> bool:
        most = len(page.text_nodes) / 2 + _SAMPLE
        above = (one for _, one in ancestors(page, index) if one.end - one.start < most)
        return any(one.tag in ("header", "footer", "nav") or "cart" in part_hints(one) for one in above)

    if len(stretch.amounts) > _SAMPLE:
        return stretch
    own = [one for one in stretch.amounts if not is_framing(stretch.lines[one.first_text].element)]
    return replace(stretch, amounts=own)


_features = FeatureSet[ListingEvidence]()
_features.include(OUTLINE, lambda listing: listing.outline)
IS_LISTING = Decision(Path(__file__).with_name("listing.weights.json"), _features, "yes or no")


@_features.number("How sure the data extractor is of a list of offers.", sign=1)
def _offers_in_data(listing: ListingEvidence) -> float:
    return max((card.certainty for card in listing.all_cards if card.prices), default=0)


@_features.number("How many cards there are.", sign=1)
def _card_count(listing: ListingEvidence) -> float:
    return few_to_many(len(listing.all_cards))


@_features.number("An amount is set out as a shop sets out a price.", sign=1)
def _any_price_tag(listing: ListingEvidence) -> bool:
    return bool(listing.tags)


@_features.number("How many amounts are set out as prices.", sign=1)
def _price_tag_count(listing: ListingEvidence) -> float:
    return few_to_many(len(listing.tags))


@_features.number("The share of the amounts that are set out as prices.", sign=1)
def _price_tag_share(listing: ListingEvidence) -> float:
    return len(listing.tags) / max(len(listing.amounts), len(listing.cards), 1)


@_features.number("The share of the cards that have a price tag.", sign=1)
def _cards_with_a_price_tag(listing: ListingEvidence) -> float:
    tagged = {id(part) for part, _ in listing.tags}
    return listing.share_of_cards(lambda card: id(card) in tagged)


@_features.number("The share of the cards that have no price tag.", sign=-1)
def _cards_without_a_price_tag(listing: ListingEvidence) -> float:
    return bool(listing.cards) - _cards_with_a_price_tag(listing)


@_features.number("The share of the cards that have a picture.", sign=1)
def _cards_with_a_picture(listing: ListingEvidence) -> float:
    return listing.share_of_cards(lambda card: bool(card.image))


@_features.number("The share of the page's text that is in the cards.", sign=1)
def _text_in_cards(listing: ListingEvidence) -> float:
    size = listing.share_of_cards(lambda card: sum(len(line.text) for line in card.lines))
    return min(1.0, size * len(listing.all_cards) / (sum(map(len, listing.outline.texts)) + 1))


@_features.number("The card extractor's mean doubt that the cards are offers.", sign=-1)
def _doubt_about_cards(listing: ListingEvidence) -> float:
    return listing.share_of_cards(lambda card: 1 - card.certainty)


@_features.number("The share of the amounts that are inside sentences.", sign=-1)
def _amounts_in_sentences(listing: ListingEvidence) -> float:
    return listing.share_of_amounts(price_tags.is_in_a_sentence)


@_features.number(
    "The share of the amounts that have a known currency and a line nearly to themselves.", sign=1
)
def _amounts_set_apart(listing: ListingEvidence) -> float:
    return listing.share_of_amounts(
        lambda part, one: bool(one.sign) and len(part.lines[one.first_text].name) < _LABEL / 2
    )


@_features.number("The share of the amounts that are round, as budgets, fees and statistics are.", sign=-1)
def _round_amounts(listing: ListingEvidence) -> float:
    return listing.share_of_amounts(
        lambda _, one: one.sign in _SIGNS_WITH_CENTS and bool(_ROUND.fullmatch(one.number))
    )


@_features.number("How much prose the page has, if no card has both a picture and a price tag.", sign=-1)
def _prose_without_a_grid(listing: ListingEvidence) -> float:
    has_grid = any(part.image for part, _ in listing.tags) or _offers_in_data(listing)
    return 0 if has_grid else few_to_many(listing.outline.prose // 500)


@_features.number("The share of the amounts that nothing marks as money.", sign=-1)
def _bare_numbers(listing: ListingEvidence) -> float:
    return listing.share_of_amounts(price_tags.is_bare)


@_features.number("No amount has a known currency or a class that says price.", sign=-1)
def _no_money(listing: ListingEvidence) -> bool:
    return bool(listing.amounts) and not any(price_tags.is_money(one) for _, one in listing.amounts)


@_features.number("How many lines a card has, if there is no money and no cart, as in a forum.", sign=-1)
def _no_money_and_no_shop(listing: ListingEvidence) -> float:
    is_shop = listing.outline.has_cart_link or _offers_in_data(listing)
    return _no_money(listing) * (not is_shop) * few_to_many(len(listing.texts) // max(len(listing.cards), 1))


@_features.number("The share of the amounts that are by the month, as wages and plans are.", sign=-1)
def _monthly_amounts(listing: ListingEvidence) -> float:
    return listing.share_of_amounts(price_tags.is_monthly)


@_features.number("The cards have the labels of forums, news or jobs, and no buy button.", sign=-1)
def _forum_labels(listing: ListingEvidence) -> float:
    return 0 if _buy_buttons(listing) else listing.labels_per_offer("talk")


@_features.number("They have such labels, and no amount has a known currency.", sign=-1)
def _forum_labels_without_money(listing: ListingEvidence) -> float:
    return 0 if any(price_tags.is_money(one) for _, one in listing.amounts) else _forum_labels(listing)


@_features.number("They have such labels, and amounts by the month.", sign=-1)
def _wages(listing: ListingEvidence) -> float:
    return _forum_labels(listing) * _monthly_amounts(listing)


@_features.number("The text outside the cards has the labels of forums, news or jobs.", sign=-1)
def _forum_labels_elsewhere(listing: ListingEvidence) -> float:
    lines = listing.stretch.lines if listing.stretch else ()
    return few_to_many(sum("talk" in phrase_kinds(line.text) for line in lines if len(line.text) < _LABEL))


@_features.number("A price tag has a class that says price.", sign=1)
def _class_says_price(listing: ListingEvidence) -> bool:
    return any("price" in one.hints for _, one in listing.tags)


@_features.number("Most cards say that they are sold out or have no price.", sign=1)
def _cards_sold_out(listing: ListingEvidence) -> bool:
    notes = sum(boilerplate_kind(text) in IN_PLACE_OF_A_PRICE for text in listing.texts)
    return bool(listing.cards) and notes >= len(listing.cards) / 2


@_features.number("The cards have buy buttons.", sign=1)
def _buy_buttons(listing: ListingEvidence) -> float:
    return listing.labels_per_offer("buy_button")


@_features.number("The page is headed as another kind, such as a cart or a help page.", sign=-1)
def _headed_otherwise(listing: ListingEvidence) -> bool:
    return listing.is_headed_otherwise


@_features.number("It is headed so, and no card has a picture.", sign=-1)
def _headed_otherwise_without_pictures(listing: ListingEvidence) -> bool:
    return listing.is_headed_otherwise and not any(card.image for card in listing.all_cards)


@_features.number("It is headed so, and shows an order's total.", sign=-1)
def _headed_otherwise_with_a_total(listing: ListingEvidence) -> bool:
    totals = ("order_total" in phrase_kinds(text) for text in listing.outline.texts)
    return listing.is_headed_otherwise and any(totals)


@_features.number("Its heading says that it is gone, or that nothing matches.", sign=-1)
def _headed_as_an_error(listing: ListingEvidence) -> bool:
    return any("no_results" in phrase_kinds(one) or says_not_found(one) for one in listing.outline.headlines)


@_features.number("A notice before the cards says that nothing matches. A script may yet hide it.", sign=-1)
def _nothing_matches(listing: ListingEvidence) -> bool:
    return bool(listing.from_notice)


@_features.number("After that notice, the cards are headed as suggestions.", sign=-1)
def _only_suggestions(listing: ListingEvidence) -> bool:
    return any("related" in kinds for kinds in listing.from_notice[-3:])
