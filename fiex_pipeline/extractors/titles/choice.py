"""Chooses each card's title: the line whose features add up to the most."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.extractors.titles.features import FEATURES, Candidate, title_features
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import HEADING, LINK
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.scoring import Term, Weights, softmax

TITLE = Weights(Path(__file__).with_name("title.weights.json"), FEATURES)

_SAME_START = 20  # characters


class TitleCandidate(NamedTuple):
    line: int  # its index in the card's lines
    terms: list[Term]
    probability: float


def choose_titles(cards: Sequence[Card]) -> list[TitleChoice | None]:
    """One result a card of a collection: None where nothing in it could be a name."""
    return [_choose(card, ranked) for card, ranked in zip(cards, _ranked(cards), strict=True)]


def title_candidates(cards: Sequence[Card]) -> list[list[TitleCandidate]]:
    """For each card of a collection, the lines that could be its title, the chosen one first."""
    return [
        [TitleCandidate(one.line, TITLE.terms({**one.own, **one.pooled}), chance) for chance, one in ranked]
        if card.title_line is None
        else [TitleCandidate(card.title_line, [], 1.0)]
        for card, ranked in zip(cards, _ranked(cards), strict=True)
    ]


def _ranked(cards: Sequence[Card]) -> Iterator[list[tuple[float, Candidate]]]:
    every = title_features(cards)
    places = {id(one.pooled): one.pooled for candidates in every for one in candidates}
    pooled = {place: TITLE.score(features) for place, features in places.items()}
    for candidates in every:
        chances = softmax([TITLE.score(one.own) + pooled[id(one.pooled)] for one in candidates])
        yield sorted(zip(chances, candidates, strict=True), key=lambda pair: -pair[0])


def _choose(card: Card, ranked: Sequence[tuple[float, Candidate]]) -> TitleChoice | None:
    if card.title_line is not None:
        return TitleChoice(card, card.title_line, card.lines[card.title_line].text, 1.0)
    if not ranked:
        return None
    at = ranked[0][1].line
    # A second showing of the title is no rival.
    start = card.lines[at].name[:_SAME_START]
    certainty = sum(chance for chance, one in ranked if card.lines[one.line].name[:_SAME_START] == start)
    return TitleChoice(card, at, _wording(card, card.lines[at]), min(certainty, 1.0))


def _wording(card: Card, line: Line) -> str:
    """ "Gift card $50" keeps its amount, where the card's price stands elsewhere."""
    elsewhere = any(card.lines[amount.first_text] is not line for amount in card.amounts)
    return line.text if elsewhere and line.flags & (HEADING | LINK) else line.name
