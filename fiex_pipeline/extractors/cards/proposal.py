"""Decides, from all of a collection's pages, which items of each are cards."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.extractors.cards.captions import with_captions
from fiex_pipeline.extractors.cards.columns import column_cards
from fiex_pipeline.extractors.cards.grids import Grid, card_kind, find_grids, find_strays
from fiex_pipeline.extractors.cards.listing import GridJudge
from fiex_pipeline.extractors.cutting import cut_card
from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import HIDDEN, join_text
from fiex_pipeline.model.region import Item
from fiex_pipeline.prices.money import to_decimal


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


def _by_grids(views: Sequence[PageView]) -> list[Proposal]:
    found = [find_grids(view, view.regions) for view in views]
    judge = GridJudge(views, found)
    kept, dropped = [], []
    known: dict[str, set[str]] = defaultdict(set)
    for view, grids in zip(views, found, strict=True):
        kept.append(list[Grid]())
        dropped.append(Counter[str]())
        for grid in grids:
            if reason := judge.objection(view, grid):
                dropped[-1][reason] += len(grid.items)
            else:
                kept[-1].append(grid)
                known[grid.slot].update(card_kind(view, item) for item in grid.items)
    proposals = []
    for view, every, grids, counts in zip(views, found, kept, dropped, strict=True):
        strays = [stray for stray in find_strays(view, every, known) if not judge.is_aside(view, stray)]
        proposals.append(_proposal(view, grids + strays, every, counts))
    return proposals


def _proposal(view: PageView, grids: list[Grid], every: list[Grid], dropped: Counter[str]) -> Proposal:
    placed = sorted((item, grid.slot) for grid in grids for item in grid.items)
    blank = _blank_forms(view, [item for item, _ in placed])
    cards = [cut_card(view, item, slot) for item, slot in placed if item not in blank]
    if len(view.amounts) > 2 * len(cards) and len(in_columns := column_cards(view)) > len(cards):
        return Proposal(in_columns, examined=[view.whole], dropped=dict(dropped))
    examined = sorted({item for grid in (*grids, *every) for item in grid.items})
    return Proposal(cards, examined=examined, dropped=dict(dropped))


def _blank_forms(view: PageView, items: Sequence[Item]) -> set[Item]:
    """Cards with no amount but zero are there for a script to fill in, if they are hidden or alike."""
    texts = {
        item: join_text(view.page.text_nodes[item.start : item.end])
        for item in items
        if (amounts := view.amounts[view.amounts_in(item)])
        and not any(to_decimal(one.number) for one in amounts)
    }
    counts = Counter(texts.values())
    return {
        item
        for item, text in texts.items()
        if counts[text] > 1 or view.page.elements[item.first].flags & HIDDEN
    }
