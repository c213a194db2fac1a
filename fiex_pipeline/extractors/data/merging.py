"""Makes one list of a listing's offers in markup and in data."""

from collections.abc import Sequence

from fiex_pipeline.extractors.data.identity import StatedIndex, shown_prices
from fiex_pipeline.extractors.data.proposal import FULL_LISTING
from fiex_pipeline.extractors.interface import Proposal
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, boilerplate_kind
from fiex_pipeline.model.card import Card

_MOST = 0.6  # the share that shows two lists to be one
_OUTNUMBERS = 3  # times: so many more offers make the markup's few a teaser
_SURE = _NEARLY_ALL = 0.9
_FEWEST_BESIDE = 6
_LONGEST_TAG = 40  # characters in a line that is there to show a price


def merge(cards: Sequence[Card], stretch: Card | None, data: Proposal) -> tuple[list[Card], Card | None]:
    """The markup's cards with the offers that it lacks, and the text that is still to be read.

    The ids, codes and brands of those that both hold are joined later, from `Proposal.stated`.
    """
    if not data.cards or data.page_type != "listing":
        return list(cards), stretch
    if not cards and not stretch:
        return data.cards, None
    index = StatedIndex([card.stated for card in data.cards if card.stated])
    found = [index.find(card, _possible_titles(card)) for card in cards]
    in_cards = {place for places in found for place in places}
    in_text = set(index.find_names(_possible_titles(stretch))) - in_cards if stretch else set()
    # Another colour or size of a product that the page shows is no further offer.
    shown_names = {data.cards[place].lines[0].text for place in in_cards}
    lacking = [card for card in data.cards if card.lines[0].text not in shown_names]
    priced_lines = len({one.first_text for one in stretch.amounts if one.role.is_payable}) if stretch else 0

    if sum(map(bool, found)) > _MOST * len(cards):
        if _lack_prices(cards, found, data.cards):
            return data.cards, None
        if 2 * len(lacking) < len(cards):  # a few that are shown, yet not as cards, were judged to be teasers
            lacking = [card for card in lacking if card.lines[0].element < 0]
        is_continued = _has_more_to_draw(found, in_text, len(data.cards)) and not data.evidence["variants"]
        # A page that shows a full listing, and most of its data, has drawn all that it means to.
        is_continued &= len(cards) < FULL_LISTING or len(lacking) >= len(cards)
        return [*cards, *(lacking if is_continued else [])], stretch
    in_markup = len(cards) + priced_lines
    is_in_text = len(in_text) > max(len(cards), _MOST * min(len(data.cards), in_markup))
    if is_in_text and priced_lines >= _MOST * len(in_text):
        return [*cards, *lacking], stretch  # those that the text route finds are joined to them later
    return _of_two_lists(list(cards), stretch, priced_lines, data)


def _of_two_lists(
    cards: list[Card], stretch: Card | None, priced_lines: int, data: Proposal
) -> tuple[list[Card], Card | None]:
    """The markup and the data hold different things. Either may be the page's list, beside a teaser."""
    count = len(data.cards)
    is_sure = data.evidence["list"] > _SURE and not data.evidence["rival"]
    if not cards and priced_lines < count:
        return data.cards, None
    if is_sure and count >= _OUTNUMBERS * len(cards) and 2 * count > len(cards) + priced_lines:
        return data.cards, None
    # Equal prices under other names are the same offers.
    prices = {price for card in data.cards for price in shown_prices(card)}
    are_alike = sum(not prices.isdisjoint(shown_prices(card)) for card in cards) > _MOST * len(cards)
    if is_sure and _MOST * count > max(len(cards), _FEWEST_BESIDE) and not are_alike:
        return [*data.cards, *cards], stretch
    return cards, stretch


def _possible_titles(card: Card) -> list[str]:
    names = {text: None for line in card.lines if line.score for text in (line.name, line.text)}
    return [*names, *card.captions, card.picture_caption]


def _has_more_to_draw(found: Sequence[list[int]], in_text: set[int], count: int) -> bool:
    """A page that goes through its list in order means to leave out what it skips, such as other colours."""
    shown = in_text.union(*found)
    if len(shown) >= _NEARLY_ALL * (max(shown) + 1):
        return True
    firsts = [min(places) for places in found if places]
    is_gone_through = firsts == sorted(firsts) and firsts[-1] >= _MOST * count
    return len(shown) <= _MOST * count and not is_gone_through


def _lack_prices(cards: Sequence[Card], found: Sequence[list[int]], data: Sequence[Card]) -> bool:
    """Whether a script has yet to fill the prices in, so that the only amounts are in titles and prose."""
    priced = sum(
        any(len(card.lines[amount.first_text].text) <= _LONGEST_TAG for amount in card.amounts)
        or any(boilerplate_kind(line.text) in IN_PLACE_OF_A_PRICE for line in card.lines)
        or any(shown_prices(data[place]) & shown_prices(card) for place in places)
        for card, places in zip(cards, found, strict=True)
    )
    with_prices = sum(any(shown_prices(data[place]) for place in places) for places in found)
    return 2 * priced < with_prices
