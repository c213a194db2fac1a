"""Asks each extractor for a collection's offers, and chooses among their proposals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fiex_pipeline.extractors import cards, data, product, text
from fiex_pipeline.extractors.interface import Extractor, Proposal, Proposals
from fiex_pipeline.extractors.outline import Outline
from fiex_pipeline.extractors.page_types.listing import listing_probability
from fiex_pipeline.extractors.page_types.reasons import is_refusal, reason_for
from fiex_pipeline.extractors.page_types.screening import chance_of_selling, is_worth_reading
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.labelling.brands import brands_in_filters
from fiex_pipeline.model.card import Card, PageContent
from fiex_pipeline.model.offer import PageFacts, PageType
from fiex_pipeline.model.page import PageText, TextNode
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.model.region import Parsed
from fiex_pipeline.prices.market import page_currency

_LEAST_BY_BOTH = 0.3
_NEARLY_A_PRODUCT = 1 / 3

TEXT = Extractor("text", text.propose)

# In the order in which they are asked.
EXTRACTORS = (
    Extractor("cards", cards.propose),
    TEXT,
    Extractor("data", data.propose),
    Extractor("product", product.propose),
)


def find_content(pages: Sequence[Parsed], text_only: bool = False, screen: bool = True) -> list[PageContent]:
    """Without `screen`, even a page that is plainly an article goes to the extractors."""
    if text_only:
        pages = [(_without_markup(page), None) for page, _ in pages]
    outlines = [Outline(page) for page, _ in pages]
    views = {
        place: PageView(*pages[place], outline)
        for place, outline in enumerate(outlines)
        if not screen or is_worth_reading(outline)
    }
    proposals = dict(
        zip(views, ask_extractors([*views.values()], [TEXT] if text_only else EXTRACTORS), strict=True)
    )
    return [
        choose(views[place], proposals[place]) if place in views else _set_aside(outline)
        for place, outline in enumerate(outlines)
    ]


def _set_aside(outline: Outline) -> PageContent:
    """The content of an article or the like, which no extractor is asked about."""
    page = outline.page
    reason = reason_for(outline) if is_refusal(page) else Reason.NOT_A_SHOP
    facts = PageFacts(page_type="none", reason=reason, heading=page.title, language=page.language)
    return PageContent(page.name, facts=facts)


def ask_extractors(
    views: Sequence[PageView], extractors: Sequence[Extractor] = EXTRACTORS
) -> list[Proposals]:
    """Each page's proposals, in which every card names its extractor."""
    proposals: list[dict[str, Proposal]] = [{} for _ in views]
    for name, propose in extractors:
        for made, proposal in zip(proposals, propose(views, proposals), strict=True):
            made[name] = replace(proposal, cards=[replace(card, extractor=name) for card in proposal.cards])
    return list(proposals)


def choose(view: PageView, proposals: Proposals) -> PageContent:
    """One page's type and offers, from all that was proposed."""
    page = view.page
    own = next((one.cards for one in reversed([*proposals.values()]) if one.page_type == "product"), [])
    listed, stretch = listed_offers(proposals)
    dropped = sum((Counter(proposal.dropped) for proposal in proposals.values()), Counter[str]())

    page_type: PageType
    if is_refusal(page):
        page_type, kept, stretch = "none", [], None
    elif own:
        page_type, kept, stretch = "product", own, None
        dropped["beside the page's own product"] += len(listed)
    elif chance := _chance_of_a_listing(view, listed, stretch):
        product_chance = proposals.get("product", Proposal()).evidence.get("own product", 0)
        if product_chance > _NEARLY_A_PRODUCT:  # the cards may yet be suggestions beside it
            chance *= 1 - product_chance
        page_type, kept = "listing", [replace(card, certainty=card.certainty * chance) for card in listed]
    else:
        page_type, kept, stretch = "none", [], None
        dropped["the page is no listing"] += len(listed)

    facts = PageFacts(
        page_type=page_type,
        reason=None if kept else reason_for(view.outline),  # a stretch may yet yield no offer
        page_url=page.url,
        heading=page.title,
        language=page.language,
        brands=brands_in_filters(page) if page_type == "listing" else (),
        currency=page_currency(page, view.amounts),
    )
    stated = [*page.products, *(one for proposal in proposals.values() for one in proposal.stated)]
    return PageContent(page.name, kept, stretch, stated, page.base_url, dict(+dropped), facts)


def _chance_of_a_listing(view: PageView, cards: Sequence[Card], stretch: Card | None) -> float:
    """0 for a page that is none. A round-up's cards look like a shop's, so its outline counts too."""
    by_offers, by_outline = listing_probability(view, cards, stretch), chance_of_selling(view.outline)
    return min(by_offers, by_outline) if by_offers > 0.5 and by_offers * by_outline > _LEAST_BY_BOTH else 0.0


def listed_offers(proposals: Proposals) -> tuple[list[Card], Card | None]:
    """The page's cards and its unexplained text, if it is a listing."""
    listings = [one for name, one in proposals.items() if one.page_type == "listing" and name != "data"]
    shown = [card for one in listings for card in one.cards]
    stretch = next((one.stretch for one in listings if one.stretch), None)
    return data.merge(shown, stretch, proposals["data"]) if "data" in proposals else (shown, stretch)


def _without_markup(page: PageText) -> PageText:
    """Nothing is left of the markup but the breaks between text nodes."""
    nodes = [TextNode(one.text, 0, one.gap, 0) for one in page.text_nodes]
    return PageText(page.name, nodes, status=page.status)
