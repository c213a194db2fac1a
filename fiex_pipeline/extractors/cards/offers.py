"""Whether each card is an offer, or a part of a menu, a filter, a side bar or the site's template.

Most evidence compares a card with the collection's listing. Overlapping pages repeat real offers, and a
whole listing may be hidden, lie in an <aside> or have no pictures.
"""

from collections import defaultdict
from collections.abc import Callable
from math import log
from pathlib import Path
from statistics import fmean

from fiex_pipeline.extractors.cards.grids import card_kind
from fiex_pipeline.extractors.cards.listing import CardGrid, Listing
from fiex_pipeline.extractors.wording import boilerplate_in
from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import HEADING, LINK, SPOKEN
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.scoring import Decision, FeatureSet

NO_NAME = "no product's name"
_ASIDE = "in a menu, side bar or hidden part"
_UNLIKE = "unlike the listing's cards"
_REPEAT = "repeat of an offer"
_NO_PRICE = "no price"

_SHORT_NAME = 0.3  # about the score of one plain word


class GridComparison:
    """A grid beside the listing."""

    def __init__(self, listing: Listing, grid: CardGrid) -> None:
        self.listing, self.cards = listing, grid
        self.is_other = grid.grid.slot != listing.main.grid.slot
        self.quality = grid.grid.quality if self.is_other else listing.quality
        self.is_template = (
            self.is_other and not listing.repeats_on_every_page and listing.is_on_every_page(grid)
        )
        self.share_copied = fmean(name in listing.names for name in grid.names) if self.is_other else 0.0

    def candidates(self) -> list["OfferCandidate"]:
        return [OfferCandidate(self, at) for at in range(len(self.cards.cards))]


class OfferCandidate:
    def __init__(self, compared: GridComparison, at: int) -> None:
        self.compared, self.listing, self.at = compared, compared.listing, at
        self.grid = grid = compared.cards
        self.card, self.item, self.found_as = grid.cards[at], grid.grid.items[at], grid.grid.found_as
        self.is_priced, self.is_hidden = grid.priced[at], grid.hidden[at]
        self.lines_with_amounts = [self.card.lines[amount.first_text] for amount in self.card.amounts]


features = FeatureSet[OfferCandidate]()
OFFER = Decision(Path(__file__).with_name("offer.weights.json"), features, "yes or no")

Feature = Callable[[OfferCandidate], float]
_reasons: dict[str, str] = {}  # what to tell the user, by the feature that counts most against a card


def _against(reason: str, meaning: str, fixed: float | None = None) -> Callable[[Feature], Feature]:
    def declare(function: Feature) -> Feature:
        _reasons[function.__name__] = reason
        return features.number(meaning, sign=-1, fixed=fixed)(function)

    return declare


def reason_against(candidate: OfferCandidate) -> str:
    points: dict[str, float] = defaultdict(float)
    for term in OFFER.terms(candidate):
        if term.feature in _reasons:
            points[_reasons[term.feature]] += term.points
    return min(points, key=points.__getitem__, default=_UNLIKE)


add = features.add
add("in_the_listing", "Its title has the listing's slot.", lambda one: not one.compared.is_other, sign=1)
add("has_a_picture", "It has a picture.", lambda one: one.card.image is not None, sign=1)
add("size_of_its_grid", "Its grid has many cards.", lambda one: log(min(len(one.grid.cards), 30)), sign=1)


@features.number("It has a price, and stands among the listing's cards with their class.", sign=1)
def among_the_listings_cards(one: OfferCandidate) -> bool:
    view, listing = one.grid.view, one.listing
    is_among = (view.page.name, one.grid.container) in listing.containers
    return one.is_priced and is_among and card_kind(view, one.item) in listing.card_kinds


@features.number("It has other markup than the listing, but for an amount's.", sign=1)
def priced_as_the_listing_is(one: OfferCandidate) -> bool:
    return one.compared.is_other and any(
        amount.slot in one.listing.amount_slots for amount in one.card.amounts
    )


@features.number("It has no amount, but says why, or has a button to buy.", sign=1)
def says_why_it_has_no_price(one: OfferCandidate) -> bool:
    if one.card.amounts or one.compared.is_other:
        return False
    return any(boilerplate_in(line.text) in ("sold_out", "unpriced", "in_stock") for line in one.card.lines)


@_against(NO_NAME, "Its grid is not the listing, and has weak names.")
def weak_names(one: OfferCandidate) -> float:
    return one.compared.is_other * -log(min(1.0, one.compared.quality))


@_against(NO_NAME, "Even the listing's titles do not read as names.")
def listing_has_no_names(one: OfferCandidate) -> float:
    return -log(min(1.0, one.listing.quality / _SHORT_NAME))


@_against(NO_NAME, "Its grid's names are weaker than the listing's.")
def weaker_names_than_the_listing(one: OfferCandidate) -> float:
    return -log(min(1.0, one.compared.quality / min(1.0, one.listing.quality)))


@_against(_ASIDE, "It is in a menu, a side bar or a hidden part.")
def in_a_menu(one: OfferCandidate) -> bool:
    return one.grid.is_aside


@_against(_ASIDE, "It is in such a part, and the listing is not.")
def set_aside(one: OfferCandidate) -> bool:
    return one.grid.is_aside and not one.listing.main.is_aside


@_against(_ASIDE, "Only a screen reader is shown it.")
def never_shown(one: OfferCandidate) -> bool:
    return all(line.flags & SPOKEN for line in one.card.lines)


@_against(_ASIDE, "Its lines each lead somewhere else, as a menu's do.")
def list_of_links(one: OfferCandidate) -> float:
    lines = one.card.lines
    return max(0, len({line.link for line in lines if line.link}) - 2) / len(lines)


@_against("on every page", "Its grid is on every page, and the listing is not.")
def on_every_page(one: OfferCandidate) -> bool:
    return one.compared.is_template


@_against(_REPEAT, "Its grid repeats the listing's names in other markup.")
def copy_of_the_listing(one: OfferCandidate) -> float:
    return one.compared.share_copied


@_against(
    _REPEAT, "It is hidden, and a shown card has its link or its name, as with another colour.", fixed=-10
)
def hidden_copy(one: OfferCandidate) -> bool:
    return one.is_hidden and not one.grid.shown.isdisjoint((one.card.link, one.grid.names[one.at]))


@_against(_NO_PRICE, "It has a range of prices and no picture, as a filter does.")
def like_a_price_filter(one: OfferCandidate) -> bool:
    return one.card.image is None and any(amount.role is Role.UPPER for amount in one.card.amounts)


@_against(_NO_PRICE, "It has no price, and is not in the listing.")
def no_price_outside_the_listing(one: OfferCandidate) -> bool:
    return one.compared.is_other and not one.is_priced


@_against(_NO_PRICE, "How many of its grid's cards have no price.")
def grid_lacks_prices(one: OfferCandidate) -> float:
    return 1 - one.grid.share_priced


@_against(_NO_PRICE, "Its amounts are all inside links that read as names.")
def amount_is_part_of_the_name(one: OfferCandidate) -> bool:
    lines = one.lines_with_amounts
    return bool(lines) and all(line.score and line.flags & LINK for line in lines)


@_against(_NO_PRICE, "Its only amounts are savings or thresholds, inside what would be its name.")
def named_after_a_promotion(one: OfferCandidate) -> bool:
    is_in_a_name = any(line.flags & (HEADING | LINK) and line.score for line in one.lines_with_amounts)
    is_named = any(line.slot == one.card.kind and line.name == line.text for line in one.card.lines)
    return is_in_a_name and not is_named and one.card.amounts[0].role is Role.EXTRA


@_against(_NO_PRICE, "It is a menu's entry with no price, as a price list's notes are.", fixed=-6)
def unpriced_option(one: OfferCandidate) -> bool:
    return one.card.kind == "option" and not one.is_priced


@_against("a blank card for a script to fill", "Its amounts are 0, and it is hidden or repeated.", fixed=-10)
def blank_form(one: OfferCandidate) -> bool:
    is_doubted = one.is_hidden or one.grid.repeats[one.grid.names[one.at]] > 1
    return is_doubted and bool(one.card.amounts) and not any(to_decimal(it.number) for it in one.card.amounts)


@_against(_UNLIKE, "It has no picture, and the listing's cards do.")
def lacks_the_usual_picture(one: OfferCandidate) -> float:
    return (one.card.image is None) * one.listing.share_with_pictures


@_against(_UNLIKE, "It has no link, and the listing's cards do.")
def lacks_the_usual_link(one: OfferCandidate) -> float:
    return (one.card.link is None) * one.listing.share_with_links


@_against(_UNLIKE, "It has many more or fewer lines than the listing's cards.")
def unusual_size(one: OfferCandidate) -> float:
    return abs(log(len(one.card.lines) / one.listing.usual_lines))


@_against(_UNLIKE, "Its grid is small, and is not the listing.")
def few_in_its_grid(one: OfferCandidate) -> float:
    return (one.compared.is_other and one.found_as == "grid") / len(one.grid.cards)
