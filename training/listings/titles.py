"""Examples for the tables that choose a card's title and complete it."""

from collections.abc import Iterator
from statistics import fmean

from fiex_pipeline.extractors.titles.choice import TITLE, choose_title_lines
from fiex_pipeline.extractors.titles.features import title_lines
from fiex_pipeline.extractors.titles.joining import JOIN, Join, possible_joins
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.card import Card
from training.core import Example, Table
from training.listings import written
from training.listings.pages import Listing, PageGold, contents, copied, sampled, saved


def _cards(listing: Listing) -> tuple[list[Card], list[PageGold]]:
    """The cards, and the gold offers of each one's page."""
    found, golds = contents(listing)
    placed = [(card, golds[page.name]) for page in found for card in page.cards if card.title_line is None]
    return [card for card, _ in placed], [its for _, its in placed]


def title_examples() -> Iterator[Example]:
    for listing in (*saved(), *copied(), *written.title_listings()):
        cards, golds = _cards(listing)
        rivals = [each for each in zip(cards, golds, title_lines(cards), strict=True) if len(each[2]) > 1]
        for (card, its_golds, lines), weight in sampled(
            rivals, lambda each: tuple(one.place for one in each[2].values())
        ):
            right = [bool(its_golds.titled(card.lines[at].name)) for at in lines]
            note = f"{listing.name}: " + " | ".join(
                card.lines[at].name[:25] + "*" * its for at, its in zip(lines, right, strict=True)
            )
            yield Example(
                listing.store,
                list(lines.values()),
                right,
                note[:200],
                weight * listing.importance,
                listing.made_up,
            )


def join_examples() -> Iterator[Example]:
    for listing in (*saved(), *copied(), *written.split_title_listings()):
        cards, golds = _cards(listing)
        for joins in possible_joins(choose_title_lines(cards)):
            sample = joins[:: 1 + len(joins) // 10]
            is_right = fmean(_is_the_title(join, golds[join.place], "title") for join in sample) > 0.5
            is_allowed = fmean(_is_the_title(join, golds[join.place], "also_title") for join in sample) > 0.5
            # Where either form is right, the shorter is taught, but only weakly.
            importance = (
                listing.importance * min(len(joins), 10) / 5 * (0.05 if is_allowed and not is_right else 1)
            )
            note = f"{listing.name}: {joins[0].part.text} + {joins[0].titled.title[:60]}"
            yield Example(listing.store, [joins], [is_right], note, importance, listing.made_up)


def _is_the_title(join: Join, golds: PageGold, key: str) -> bool:
    return any(words_of(gold.get(key, "")) == words_of(join.text) for gold in golds.titled(join.text))


_DATA = "The cards of pages/, web/, shops/ and cases/, as saved and with less markup. Made-up listings."
TABLES = [
    Table("title", TITLE, title_examples, _DATA, models=("linear", "trees"), penalty=0.3),
    Table("join", JOIN, join_examples, _DATA, models=("linear",), penalty=0.1),
]
