"""Decides, from all of a collection's pages, which items of each are cards."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fiex_pipeline.extractors.cards.captions import with_captions
from fiex_pipeline.extractors.cards.clues import with_title_clues
from fiex_pipeline.extractors.cards.columns import column_cards
from fiex_pipeline.extractors.cards.grids import card_kind, find_grids
from fiex_pipeline.extractors.cards.listing import CardGrid, Listing
from fiex_pipeline.extractors.cards.offers import OFFER, GridComparison, OfferCandidate, reason_against
from fiex_pipeline.extractors.cards.recommendations import recommended_items, sections_of
from fiex_pipeline.extractors.cards.shelves import open_shelves
from fiex_pipeline.extractors.cards.strays import find_strays
from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.view import PageView

_RECOMMENDED = "a recommendation beside the listing"


class ScoredCard(NamedTuple):
    candidate: OfferCandidate
    probability: float  # that it is an offer

    @property
    def is_offer(self) -> bool:
        return self.probability > 0.5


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


def find_card_grids(views: Sequence[PageView]) -> list[list[CardGrid]]:
    found = open_shelves(views, [find_grids(view, view.regions) for view in views])
    return [[CardGrid(view, grid) for grid in grids] for view, grids in zip(views, found, strict=True)]


def score_cards(
    grids_by_page: Sequence[Sequence[CardGrid]], views: Sequence[PageView]
) -> list[list[ScoredCard]]:
    """The cards of each page's grids, and the strays that resemble the offers among them, in order."""
    if not any(grids_by_page):
        return [[] for _ in views]
    listing = Listing(grids_by_page)
    scored = [_scored(listing, grids) for grids in grids_by_page]
    known: dict[str, set[str]] = defaultdict(set)
    for view, page in zip(views, scored, strict=True):
        for one in page:
            if one.is_offer:
                known[one.candidate.card.kind].add(card_kind(view, one.candidate.item))
    for view, grids, page in zip(views, grids_by_page, scored, strict=True):
        strays = find_strays(view, [one.grid for one in grids], known)
        page += _scored(listing, [listing.adopt(CardGrid(view, stray)) for stray in strays])
    return [sorted(page, key=lambda one: one.candidate.item) for page in scored]


def _by_grids(views: Sequence[PageView]) -> list[Proposal]:
    return list(map(_proposal, views, score_cards(find_card_grids(views), views)))


def _scored(listing: Listing, grids: Sequence[CardGrid]) -> list[ScoredCard]:
    candidates = [one for grid in grids for one in GridComparison(listing, grid).candidates()]
    return list(map(ScoredCard, candidates, OFFER.probabilities(candidates).tolist()))


def _proposal(view: PageView, scored: Sequence[ScoredCard]) -> Proposal:
    # A stray that is no offer was only a guess, and its text is left to the other extractors.
    scored = [one for one in scored if one.is_offer or one.candidate.found_as == "grid"]
    offers = {one.candidate.item: one for one in scored if one.is_offer}
    sections = sections_of(view.page, list(offers))
    recommended = recommended_items(sections)
    listed = [
        (item, replace(offers[item].candidate.card, certainty=offers[item].probability, section=section.name))
        for section in sections
        for item in section.items
        if item not in recommended
    ]
    cards = with_title_clues(view, listed)
    reasons = [reason_against(one.candidate) for one in scored if not one.is_offer]
    dropped = dict(Counter(reasons + [_RECOMMENDED] * len(recommended)))
    if len(view.amounts) > 2 * len(cards) and len(in_columns := column_cards(view)) > len(offers):
        return Proposal(in_columns, examined=[view.whole], dropped=dropped)
    return Proposal(cards, examined=[one.candidate.item for one in scored], dropped=dropped)
