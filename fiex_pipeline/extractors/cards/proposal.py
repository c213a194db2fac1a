"""Decides, from all of a collection's pages, which items of each are cards."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fiex_pipeline.extractors.cards.captions import with_captions
from fiex_pipeline.extractors.cards.clues import with_title_clues
from fiex_pipeline.extractors.cards.columns import column_cards
from fiex_pipeline.extractors.cards.grids import card_kind, find_grids
from fiex_pipeline.extractors.cards.listing import OFFER, Group, Listing, reason_against
from fiex_pipeline.extractors.cards.shelves import open_shelves
from fiex_pipeline.extractors.cards.strays import find_strays
from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.region import Item
from fiex_pipeline.scoring import Features


class Weighed(NamedTuple):
    item: Item
    card: Card
    features: Features
    found_as: str

    @property
    def is_offer(self) -> bool:
        return self.card.certainty > 0.5


def propose(views: Sequence[PageView], _earlier: Sequence[Proposals]) -> list[Proposal]:
    proposals = _by_grids(views)
    # Prices, but no cards: the names may be in captions alone.
    captioned = {
        at: PageView(with_captions(view.page))
        for at, (view, proposal) in enumerate(zip(views, proposals, strict=True))
        if view.page.elements and not proposal.cards and view.has_prices_beyond(proposal.examined, False)
    }
    for (at, view), retried in zip(captioned.items(), _by_grids(list(captioned.values())), strict=True):
        if len(retried.cards) > 1 and not view.has_prices_beyond(retried.examined, True):
            proposals[at] = replace(retried, examined=[views[at].whole])
    return proposals


def weigh_groups(groups_by_page: Sequence[Sequence[Group]], views: Sequence[PageView]) -> list[list[Weighed]]:
    """The cards of each page's grids, and the strays that resemble those that are offers."""
    if not any(groups_by_page):
        return [[] for _ in views]
    listing = Listing(groups_by_page)
    weighed = [_weigh(listing, groups) for groups in groups_by_page]
    known: dict[str, set[str]] = defaultdict(set)
    for view, page in zip(views, weighed, strict=True):
        for one in page:
            if one.is_offer:
                known[one.card.kind].add(card_kind(view, one.item))
    for view, groups, page in zip(views, groups_by_page, weighed, strict=True):
        strays = find_strays(view, [group.grid for group in groups], known)
        page += _weigh(listing, [listing.adopt(Group(view, stray)) for stray in strays])
    return weighed


def find_groups(views: Sequence[PageView]) -> list[list[Group]]:
    found = open_shelves(views, [find_grids(view, view.regions) for view in views])
    return [[Group(view, grid) for grid in grids] for view, grids in zip(views, found, strict=True)]


def _by_grids(views: Sequence[PageView]) -> list[Proposal]:
    return list(map(_proposal, views, weigh_groups(find_groups(views), views)))


def _weigh(listing: Listing, groups: Sequence[Group]) -> list[Weighed]:
    return [
        Weighed(item, replace(card, certainty=OFFER.probability(features)), features, group.grid.found_as)
        for group in groups
        for item, card, features in zip(group.grid.items, group.cards, listing.evidence(group), strict=True)
    ]


def _proposal(view: PageView, weighed: Sequence[Weighed]) -> Proposal:
    # A stray that is no offer was only a guess, and its text is left to the other extractors.
    weighed = sorted(
        (one for one in weighed if one.is_offer or one.found_as == "grid"), key=lambda one: one.item
    )
    cards = with_title_clues(view, [(one.item, one.card) for one in weighed if one.is_offer])
    dropped = dict(Counter(reason_against(one.features) for one in weighed if not one.is_offer))
    if len(view.amounts) > 2 * len(cards) and len(in_columns := column_cards(view)) > len(cards):
        return Proposal(in_columns, examined=[view.whole], dropped=dropped)
    return Proposal(cards, examined=[one.item for one in weighed], dropped=dropped)
