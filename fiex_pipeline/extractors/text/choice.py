"""Decides which lines of a stretch are titles, from what was learned about its collection's text."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import log
from pathlib import Path
from statistics import median

from fiex_pipeline.extractors.text.candidates import FARTHEST, UNLIKE, Candidates
from fiex_pipeline.extractors.title_text import share_of_shop_words, starts_with_a_figure
from fiex_pipeline.scoring import Decision, FeatureSet

_RIVALS = 3  # lines between two prices that are scored, besides any that look like titles
_FEW_TITLES = 4


class UsualTitle:
    """What a page's guessed titles are like, and where the surest of them lie."""

    def __init__(self, page: Candidates) -> None:
        self.guesses = guesses = page.guesses()
        self.guessed = set(guesses)
        self.is_known = len(guesses) >= _FEW_TITLES
        if not self.is_known:
            return
        self.odds = median(page.odds[at] for at in guesses)
        sure = [at for at in guesses if page.odds[at] > self.odds - UNLIKE]
        self.first, self.last = sure[0], sure[-1]
        self.prior = median(page.prior[at] for at in sure)
        self.spacing = median(b - a for a, b in pairwise(guesses))
        self.to_price = median(page.to_price(at) for at in sure)
        self.length = median(len(page.stretch.lines[at].name) for at in sure)


class TextLine:
    """A line that could be a title. Its rivals are the lines between the same two prices, best first."""

    def __init__(self, page: Candidates, usual: UsualTitle, at: int, rivals: Sequence[int]) -> None:
        self.page, self.usual, self.at, self.odds = page, usual, at, page.odds[at]
        self.name, self.to_price = page.stretch.lines[at].name, page.to_price(at)
        self.is_best = rivals[0] == at
        self.rival = next((other for other in rivals if other != at), None)


def text_lines(page: Candidates) -> list[TextLine]:
    usual, by_gap = UsualTitle(page), defaultdict(list)
    for at in sorted(page.odds, key=page.odds.__getitem__, reverse=True):
        by_gap[page.gap(at)].append(at)
    lines = [
        TextLine(page, usual, at, rivals)
        for rivals in by_gap.values()
        for rank, at in enumerate(rivals)
        if page.odds[at] > 0 or (rank < _RIVALS and page.to_price(at) <= FARTHEST) or at in usual.guessed
    ]
    return sorted(lines, key=lambda line: line.at)


def choose_lines(page: Candidates) -> dict[int, float]:
    """The titles' lines, in order, each with its probability."""
    lines = text_lines(page)
    chances = dict(zip((line.at for line in lines), TEXT_TITLE.probabilities(lines).tolist(), strict=True))
    return {at: chances[at] for at in page.without_repeats([at for at, its in chances.items() if its > 0.5])}


def _clipped(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


features = FeatureSet[TextLine]()
TEXT_TITLE = Decision(Path(__file__).with_name("title.weights.json"), features, "yes or no")

add = features.add
add("learned_odds", "It is like the collection's other titles.", lambda line: _clipped(line.odds, 8), sign=1)
add(
    "first_guess",
    "It looks like a title on its own.",
    lambda line: _clipped(line.page.prior[line.at], 4),
    sign=1,
)
add("guessed", "It is the best guess beside a price.", lambda line: line.at in line.usual.guessed, sign=1)
add("best_between_prices", "No line between its two prices is better.", lambda line: line.is_best, sign=1)
add("no_price_near", "No price is near it.", lambda line: line.to_price > FARTHEST, sign=-1)
add(
    "far_from_its_price",
    "Lines part it from its price.",
    lambda line: log(1 + min(line.to_price, FARTHEST)),
    sign=-1,
)
add("shop_words", "It has a shop's own words.", lambda line: share_of_shop_words(line.name), sign=-1)
add("starts_with_a_figure", "It starts with a figure.", lambda line: starts_with_a_figure(line.name), sign=-1)
add("starts_with_a_dash", "It starts as a list's entry does.", lambda line: line.name[0] in "-–•*", sign=-1)
add("few_titles", "The page has too few titles to learn from.", lambda line: not line.usual.is_known)


@features.number("How far it is ahead of, or behind, its best rival.", sign=1)
def lead(line: TextLine) -> float:
    return 6.0 if line.rival is None else _clipped(line.odds - line.page.odds[line.rival], 6)


@features.number("A better line between the same prices has most of its words.", sign=-1)
def repeats_its_rival(line: TextLine) -> bool:
    if line.is_best or line.rival is None:
        return False
    own, other = line.page.words[line.at], line.page.words[line.rival]
    return len(own - other) <= line.name.endswith(("...", "…")) or other <= own


@features.number("A better line is nearer to it than titles are to each other.", sign=-1)
def in_another_titles_card(line: TextLine) -> float:
    if line.is_best or line.rival is None or not line.usual.is_known:
        return 0.0
    return max(0.0, 1 - abs(line.at - line.rival) / line.usual.spacing)


@features.number("How much less like a title it is than the page's usual one.", sign=-1)
def below_the_usual_odds(line: TextLine) -> float:
    return min(max(line.usual.odds - line.odds, 0), 10) if line.usual.is_known else 0.0


@features.number("How much worse it reads than the page's usual title.", sign=-1)
def reads_worse_than_usual(line: TextLine) -> float:
    return min(max(line.usual.prior - line.page.prior[line.at], 0), 5) if line.usual.is_known else 0.0


@features.number("How far it lies outside the run of sure titles, as a menu or a footer does.", sign=-1)
def outside_the_listing(line: TextLine) -> float:
    usual = line.usual
    if not usual.is_known:
        return 0.0
    return min(log(1 + max(0, usual.first - line.at, line.at - usual.last) / usual.spacing), 3)


@features.number("It is nearer to its price, or farther, than the page's titles are.", sign=-1)
def unusual_distance(line: TextLine) -> float:
    if not line.usual.is_known:
        return 0.0
    return abs(log((1 + min(line.to_price, FARTHEST)) / (1 + min(line.usual.to_price, FARTHEST))))


@features.number("It is much shorter or longer than the page's titles.", sign=-1)
def unusual_length(line: TextLine) -> float:
    return abs(log(len(line.name) / line.usual.length)) if line.usual.is_known else 0.0


@features.number("It holds an amount, and the page's titles stand apart from theirs.", sign=-1)
def holds_an_amount(line: TextLine) -> bool:
    return (
        line.usual.is_known and line.usual.to_price > 0 and line.name != line.page.stretch.lines[line.at].text
    )
