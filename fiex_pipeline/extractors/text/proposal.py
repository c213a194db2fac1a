"""Proposes the text that no other extractor has explained, where it holds prices."""

from collections.abc import Sequence

from fiex_pipeline.extractors.cutting import cut_stretch
from fiex_pipeline.extractors.interface import Proposal, Proposals
from fiex_pipeline.extractors.view import PageView


def propose(views: Sequence[PageView], earlier: Sequence[Proposals]) -> list[Proposal]:
    return list(map(_unexplained, views, earlier))


def _unexplained(view: PageView, earlier: Proposals) -> Proposal:
    examined = sorted({item for proposal in earlier.values() for item in proposal.examined})
    if view.has_prices_beyond(examined, any(proposal.cards for proposal in earlier.values())):
        return Proposal(stretch=cut_stretch(view, examined))
    return Proposal()
