"""Makes one list of a listing's offers in markup and in data."""

from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.extractors.data.identity import StatedIndex
from fiex_pipeline.extractors.interface import Proposal
from fiex_pipeline.model.card import Card

_MOST = 0.6  # the share that shows two lists to be one
_OUTNUMBERS = 3  # times: so many more offers make the markup's few a teaser
_SURE = 0.9


def merge(cards: Sequence[Card], stretch: Card | None, data: Proposal) -> tuple[list[Card], Card | None]:
    """The markup's cards with the offers that it lacks, and the text that is still to be read.

    The ids, codes and brands of those that both hold are joined later, from `Proposal.stated`.
    """
    if not data.cards or data.page_type != "listing":
        return list(cards), stretch
    index = StatedIndex([card.stated for card in data.cards if card.stated])
    found = [index.find(card, _possible_titles(card)) for card in cards]
    shown = {place for places in found for place in places}
    in_text = set(index.find_names(_possible_titles(stretch))) - shown if stretch else set()
    lacking = [card for place, card in enumerate(data.cards) if place not in shown]
    if sum(map(bool, found)) > _MOST * len(cards):
        is_continued = _are_leading(shown | in_text) and not data.evidence["variants"]
        return _priced(cards, found, data.cards) + (lacking if is_continued else []), stretch
    in_markup = len(cards) + (_lines_with_prices(stretch) if stretch else 0)
    if stretch and len(in_text) > _MOST * min(len(data.cards), in_markup):
        return [*cards, *lacking], stretch  # those that the text route finds are joined to them later
    is_sure = data.evidence["list"] > _SURE and not data.evidence["rival"]
    if not in_markup or (
        is_sure and len(data.cards) >= _OUTNUMBERS * len(cards) and len(data.cards) > in_markup / 2
    ):
        return data.cards, None
    return list(cards), stretch


def _possible_titles(card: Card) -> list[str]:
    names = [line.name for line in card.lines if line.score]
    return [*names, *card.captions, card.picture_caption]


def _are_leading(places: set[int]) -> bool:
    """A page that loads its cards as it scrolls shows the list's start. Gaps are items that it leaves out."""
    return len(places) >= 0.9 * (max(places) + 1)


def _priced(cards: Sequence[Card], found: Sequence[list[int]], data: Sequence[Card]) -> list[Card]:
    """Cards whose prices a script has yet to fill in take the data's."""
    if 2 * sum(not card.amounts for card in cards) <= len(cards):
        return list(cards)
    return [
        replace(card, prices=data[places[0]].prices) if len(places) == 1 and not card.amounts else card
        for card, places in zip(cards, found, strict=True)
    ]


def _lines_with_prices(stretch: Card) -> int:
    return len({amount.first_text for amount in stretch.amounts if amount.role.is_payable})
