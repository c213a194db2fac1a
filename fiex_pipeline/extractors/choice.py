"""Asks each extractor for a collection's offers, and chooses among their proposals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.extractors import cards, text
from fiex_pipeline.extractors.interface import Extractor, Proposal, Proposals
from fiex_pipeline.extractors.page_types.reasons import reason_for
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import PageContent
from fiex_pipeline.model.offer import PageFacts
from fiex_pipeline.model.page import PageText, TextNode
from fiex_pipeline.model.region import Parsed

TEXT = Extractor("text", text.propose)

# In the order in which they are asked.
EXTRACTORS = (Extractor("cards", cards.propose), TEXT)


def find_content(pages: Sequence[Parsed], text_only: bool = False) -> list[PageContent]:
    views = [PageView(_without_markup(page)) if text_only else PageView(page, found) for page, found in pages]
    proposals: list[dict[str, Proposal]] = [{} for _ in views]
    for extractor in [TEXT] if text_only else EXTRACTORS:
        for made, proposal in zip(proposals, extractor.propose(views, proposals), strict=True):
            made[extractor.name] = proposal
    return list(map(choose, views, proposals))


def choose(view: PageView, proposals: Proposals) -> PageContent:
    """One page's offers, from all that was proposed."""
    kept = [replace(card, extractor=name) for name, proposal in proposals.items() for card in proposal.cards]
    stretch = next((proposal.stretch for proposal in proposals.values() if proposal.stretch), None)
    dropped = sum((Counter(proposal.dropped) for proposal in proposals.values()), Counter[str]())
    page = view.page
    facts = PageFacts(
        reason=None if kept else reason_for(page),
        page_url=page.url,
        heading=page.title,
        language=page.language,
    )
    return PageContent(page.name, kept, stretch, page.products, page.base_url, dict(dropped), facts)


def _without_markup(page: PageText) -> PageText:
    """Nothing is left of the markup but the breaks between text nodes."""
    return PageText(page.name, [TextNode(one.text, 0, one.gap, 0) for one in page.text_nodes])
