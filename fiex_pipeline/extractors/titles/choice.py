"""Chooses each card's title: the line that scores most, and any line that completes it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.extractors.titles.features import TitleLine, features, title_lines
from fiex_pipeline.extractors.titles.joining import with_joined_lines
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import HEADING, LINK
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.scoring import Decision, Term, softmax

TITLE = Decision(Path(__file__).with_name("title.weights.json"), features, "one of")

_SAME_START = 20  # characters

_Ranked = list[tuple[float, int, TitleLine]]  # each line's probability and index, the likeliest first


class CardTitleCandidate(NamedTuple):
    line: int  # its index in the card's lines
    terms: list[Term]
    probability: float


def choose_titles(cards: Sequence[Card]) -> list[TitleChoice | None]:
    """One result a card of a collection: None where nothing in it could be a name."""
    return with_joined_lines(choose_title_lines(cards))


def choose_title_lines(cards: Sequence[Card]) -> list[TitleChoice | None]:
    return [_choose(card, ranked) for card, ranked in zip(cards, _ranked(cards), strict=True)]


def title_candidates(cards: Sequence[Card]) -> list[list[CardTitleCandidate]]:
    """For each card of a collection, the lines that could be its title, the chosen one first."""
    return [
        [CardTitleCandidate(at, TITLE.terms(one), chance) for chance, at, one in ranked]
        if card.title_line is None
        else [CardTitleCandidate(card.title_line, [], 1.0)]
        for card, ranked in zip(cards, _ranked(cards), strict=True)
    ]


def _ranked(cards: Sequence[Card]) -> Iterator[_Ranked]:
    every = title_lines(cards)
    distinct = list(dict.fromkeys(one for lines in every for one in lines.values()))
    scores = dict(zip(distinct, TITLE.scores(distinct).tolist(), strict=True))
    for lines in every:
        chances = softmax([scores[one] for one in lines.values()])
        yield sorted(zip(chances, lines, lines.values(), strict=True), key=lambda ranked: -ranked[0])


def _choose(card: Card, ranked: _Ranked) -> TitleChoice | None:
    if card.title_line is not None:
        return TitleChoice(card, card.title_line, card.lines[card.title_line].text, 1.0)
    if not ranked:
        return None
    at = ranked[0][1]
    # A second showing of the title is no rival.
    start = card.lines[at].name[:_SAME_START]
    certainty = sum(chance for chance, other, _ in ranked if card.lines[other].name[:_SAME_START] == start)
    return TitleChoice(card, at, _wording(card, card.lines[at]), min(certainty, 1.0))


def _wording(card: Card, line: Line) -> str:
    """ "Gift card $50" keeps its amount, where the card's price stands elsewhere."""
    elsewhere = any(card.lines[amount.first_text] is not line for amount in card.amounts)
    return line.text if elsewhere and line.flags & (HEADING | LINK) else line.name
