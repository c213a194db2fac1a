"""Learns from a collection's own text what its titles look like, and on which side their prices stand.

The likeliest name beside each price is a first guess at the titles. What those guesses have in common, such
as their neighbours, their words and their distance from a price, is then tried on every line.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from math import log
from statistics import fmean, median
from typing import NamedTuple

from fiex_pipeline.extractors.text.candidates import BEHIND, FARTHEST, UNLIKE, Candidates

_ROUNDS = 3
_SPREAD = 2.5  # log odds by which a guess may fall short of the good ones
_MOST_EVIDENCE = 2.5  # log odds from one feature
_TITLE_LEADS = 0.5  # log odds, since most shops put the title first


class _TitleModel:
    """Naive Bayes. A line's own counts are left out, so that a wrong guess cannot vouch for itself."""

    def __init__(self) -> None:
        self._counts: tuple[Counter[Hashable], Counter[Hashable]] = Counter(), Counter()
        self._totals = [0, 0]

    def count(self, page: Candidates, titles: Collection[int], unknown: Collection[int] = ()) -> None:
        for at, features in page.features.items():
            if at not in unknown:
                self._counts[at in titles].update((*features, *page.words[at]))
                self._totals[at in titles] += 1

    def odds(self, page: Candidates, at: int, counted_as: bool | None, is_first: bool = False) -> float:
        """What stands before a listing's first title says nothing against it."""
        share = (self._totals[1] + 1) / (sum(self._totals) + 2)
        trust = self._totals[1] / (self._totals[1] + 4)

        def evidence(feature: Hashable) -> float:
            yes = self._counts[1][feature] - (counted_as is True)
            no = self._counts[0][feature] - (counted_as is False)
            return log((yes + share) / (no + 1 - share) * (1 - share) / share)

        features = [each for each in page.features[at] if not (is_first and each[0] in BEHIND)]
        context = sum(max(-_MOST_EVIDENCE, min(_MOST_EVIDENCE, evidence(each))) for each in features)
        wording = fmean(map(evidence, sorted(page.words[at]))) if page.words[at] else 0.0
        return page.prior[at] + trust * (0.45 * context + 1.2 * wording - 2.0)


class _Ends(NamedTuple):
    """A listing's titles that stand between two prices, and the lines outside its first and last price."""

    inner: set[int]
    opening: list[int]
    closing: list[int]


def learn_titles(pages: Sequence[Candidates]) -> None:
    """Sets each page's odds, and its `price_first`."""
    _learn(pages)
    if _price_leads(pages):
        for page in pages:
            page.orient(price_first=True)
        _learn(pages)


def _learn(pages: Sequence[Candidates]) -> None:
    for _ in range(_ROUNDS):
        guesses, model = _guesses(pages), _TitleModel()
        for page, titles in zip(pages, guesses, strict=True):
            model.count(page, titles)
        for page, titles in zip(pages, guesses, strict=True):
            page.odds = {at: model.odds(page, at, at in titles) for at in page.odds}


def _guesses(pages: Sequence[Candidates]) -> list[set[int]]:
    """A card's second price, such as another seller's, makes a guess of whatever stands before it."""
    found = [(page, page.guesses()) for page in pages]
    priors = sorted(page.prior[at] for page, titles in found for at in titles)
    floor = priors[3 * len(priors) // 4] - _SPREAD if priors else 0.0
    return [{at for at in titles if page.prior[at] >= floor} for page, titles in found]


def _price_leads(pages: Sequence[Candidates]) -> bool:
    """Titles and prices take turns, so only a listing's two ends tell which leads.

    Either the line before its first price or the line after its last is like the titles between them.
    """
    listings = [(page, ends) for page in pages if (ends := _ends(page))]
    model = _TitleModel()
    for page, ends in listings:
        model.count(page, ends.inner, unknown={*ends.opening, *ends.closing})
    votes = 0
    for page, ends in listings:
        usual = median(model.odds(page, at, True) for at in ends.inner)
        opening = max([0.0, *(model.odds(page, at, None, is_first=True) for at in ends.opening)])
        closing = max([0.0, *(model.odds(page, at, None) for at in ends.closing)])
        first, *others = (page.distances(at)[0] for at in sorted(ends.inner))
        # The amount before the first title could also be a filter's or a banner's.
        if others and not min(others) <= first <= max(others) + 1:
            votes -= 1
        elif closing > max(2 * opening + _TITLE_LEADS, usual / 3):
            votes += 1
        elif opening > usual / 3:
            votes -= 1
    return votes > 0


def _ends(page: Candidates) -> _Ends | None:
    between = {at: page.distances(at) for at in page.guesses()}
    between = {at: (back, on) for at, (back, on) in between.items() if back <= FARTHEST and on}
    if not between:
        return None
    weakest = median(page.odds[at] for at in between) - UNLIKE
    most_back, most_on = map(_usual_reach, zip(*between.values(), strict=True))
    inner = [
        at
        for at, (back, on) in between.items()
        if back <= most_back and on <= most_on and page.odds[at] > weakest
    ]
    if not inner:
        return None
    span = 2 * (most_back + most_on)  # a card may have several prices, with words between them
    before = [at for at in page.prior if page.gap(at) < page.gap(inner[0]) and inner[0] - at <= span]
    after = [at for at in page.prior if page.gap(at) > page.gap(inner[-1]) and at - inner[-1] <= span]
    return _Ends(set(inner), before, [at for at in after if page.distances(at)[1] > most_on])


def _usual_reach(distances: Sequence[int]) -> int:
    """Without the farthest, which may be the way to a filter's or a footer's amount."""
    return sorted(distances)[max(0, round(0.9 * len(distances)) - 2)] + 1
