"""Examples for the tables that say which cards are the listing's offers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from fiex_pipeline.extractors.cards.listing import CardGrid
from fiex_pipeline.extractors.cards.offers import OFFER, OfferCandidate
from fiex_pipeline.extractors.cards.proposal import ScoredCard, find_card_grids, score_cards
from fiex_pipeline.extractors.cards.recommendations import RECOMMENDED, are_compared, sections_of
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.card import Card
from training.core import Example, Table
from training.core.corpus import Row
from training.listings import carousels, written
from training.listings.pages import Listing, PageGold, copied, sampled, saved


def offer_examples() -> Iterator[Example]:
    for listing in (*saved(), *copied()[::2], *written.offer_listings()):
        views, grids, golds = _read(listing)
        pages = zip(score_cards(grids, views), golds, strict=True)
        yield from _examples(listing, [pair for page, its in pages for pair in _labelled(page, its)])
        if listing.importance == 1:  # and with its offers gone, as when a search finds nothing
            rest = [grid for grid in grids[0] if not any(_golds_of(card, golds[0]) for card in grid.cards)]
            left = [one.candidate for one in score_cards([rest], views[:1])[0]]
            yield from _examples(listing, [(one, False) for one in left if one.found_as == "grid"])


def recommended_examples() -> Iterator[Example]:
    """The gold calls a carousel's offers optional. It says the same of repeats, which are left out here."""
    for listing in (*saved(), *carousels.listings()):
        views, grids, golds = _read(listing)
        for view, page, its_golds in zip(views, score_cards(grids, views), golds, strict=True):
            cards = {one.candidate.item: one.candidate.card for one in page if one.is_offer}
            sections = sections_of(view.page, list(cards))
            for section in sections if are_compared(sections) else ():
                own = [rows for item in section.items[:12] if (rows := _golds_of(cards[item], its_golds))]
                is_extra = not own or fmean(all(row["optional"] for row in rows) for rows in own) > 0.5
                note = f"{listing.name}: {len(section.items)} of {len(cards)} in {section.path[:60]}"
                # To drop a part of the listing costs more than to keep a carousel.
                importance = (1 if is_extra else 2) * min(1, 4 / len(sections)) * listing.importance
                yield Example(listing.store, [section], [is_extra], note, importance, listing.made_up)


def _read(listing: Listing) -> tuple[list[PageView], list[list[CardGrid]], list[PageGold]]:
    pages, golds = listing.load()
    views = [PageView(page) for page in pages]
    return views, find_card_grids(views), [golds[page.name] for page in pages]


def _examples(listing: Listing, labelled: Sequence[tuple[OfferCandidate, bool]]) -> Iterator[Example]:
    def likeness(pair: tuple[OfferCandidate, bool]) -> tuple:
        return pair[0].card.kind, pair[0].found_as, pair[0].is_priced, pair[0].is_hidden, pair[1]

    for (one, is_offer), weight in sampled(labelled, likeness):
        text = " | ".join(line.text[:30] for line in one.card.lines)
        note = f"{listing.name}: {'an' if is_offer else 'no'} offer: {text[:110]}"
        yield Example(listing.store, [one], [is_offer], note, weight * listing.importance, listing.made_up)


def _labelled(page: Sequence[ScoredCard], golds: PageGold) -> Iterator[tuple[OfferCandidate, bool]]:
    """Optional offers are left out. Each other is one card's, and further cards with its title are copies."""
    claimed: set[int] = set()
    candidates = [one.candidate for one in page]
    for one in sorted(candidates, key=lambda one: (one.is_hidden, one.grid.is_aside, one.compared.is_other)):
        own = _golds_of(one.card, golds)
        if free := [gold for gold in own if id(gold) not in claimed]:
            gold = min(free, key=lambda gold: gold["optional"])
            claimed.add(id(gold))
            if not gold["optional"]:
                yield one, True
        elif not own or one.compared.is_other or one.is_hidden or one.grid.is_aside:
            yield one, False


def _golds_of(card: Card, golds: PageGold) -> list[Row]:
    """By any of its lines, by two that follow each other, or by its caption."""
    names = [line.name for line in card.lines if line.score]
    texts = [*(line.text for line in card.lines if line.score), *names, card.picture_caption]
    found = [gold for text in dict.fromkeys(texts) for gold in golds.titled(text)]
    return found or [gold for pair in pairwise(names[:4]) for gold in golds.titled(" ".join(pair))]


TABLES = [
    Table(
        "offer",
        OFFER,
        offer_examples,
        "The grids of pages/, web/, shops/ and cases/: as saved, with less markup, and without offers.",
        models=("linear",),
        penalty=0.2,
    ),
    Table(
        "recommended",
        RECOMMENDED,
        recommended_examples,
        "The pages of pages/, web/ and shops/ with several sections. Made-up pages with carousels.",
        models=("linear",),
        penalty=0.3,
    ),
]
