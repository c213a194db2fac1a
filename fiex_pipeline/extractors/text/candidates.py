"""The lines of a stretch that could be titles, and what speaks for each before anything is learned."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from itertools import groupby, pairwise
from math import log

from fiex_pipeline.extractors.text.tokens import amounts_by_line, tokenise
from fiex_pipeline.extractors.wording import (
    IN_PLACE_OF_A_PRICE,
    boilerplate_in,
    boilerplate_kind,
    shape,
    words_of,
)
from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.card import Card
from fiex_pipeline.model.page import CHROME, HIDDEN
from fiex_pipeline.prices.money import to_decimal
from fiex_plugins.pack import PRICE, Pack, Token

EVEN_ODDS = 0.5  # the score of a line as likely to be a title as not
FARTHEST = 30  # lines between a title and its price
BESIDE_PRICE = 1.5  # log odds for being the best name beside a price
UNLIKE = 3.0  # log odds below the usual title's
BEHIND = (-2, -1, "back")  # the features that look at earlier lines

_WEAKEST = 0.08  # a line that scores less is never a title
_LONG_NAME = 32
_MOST_ATTRIBUTES = 3
_WORDY = 0.2  # the score of a line that is more than a price and its cue
_NO_PRICE = 10 * FARTHEST


class Candidates:
    """By line: `prior` and `odds` are log odds of being a title, before and after learning."""

    def __init__(self, stretch: Card, pack: Pack, repeats: Counter[str], template: set[str]) -> None:
        self.stretch = stretch
        self.priced = _price_lines(stretch)
        lines = stretch.lines
        named = [at for at, line in enumerate(lines) if line.score >= _WEAKEST]
        names = Counter(lines[at].name for at in named)
        known, starts = _pack_evidence(stretch, pack)
        aside = 0 if all(lines[at].flags & CHROME for at in self.priced) else CHROME
        # A rough first guess, from which learning starts. The table in `choice` weighs what comes of it.
        self.prior = {
            at: 2.5 * log(lines[at].score / EVEN_ODDS)
            + 0.5 * (min(known[at], _MOST_ATTRIBUTES) + (at in starts))
            - 1.5 * (shape(lines[at].text) in template)
            - 3 * bool(lines[at].flags & aside)
            - _commonness(lines[at].name, names[lines[at].name], len(self.priced))
            for at in named
        }
        for at in self._echoes_after_prices():
            del self.prior[at]
        symbols = _symbols(stretch, repeats)
        self.features = {at: self._features(at, symbols) for at in self.prior}
        self.words = {at: set(words_of(lines[at].name)) for at in self.prior}
        self.orient(price_first=False)

    def orient(self, price_first: bool) -> None:
        """Says on which side of its title a price stands, and forgets what was learned."""
        self.price_first = price_first
        self.odds = {at: prior - 0.1 * min(self.to_price(at), FARTHEST) for at, prior in self.prior.items()}

    def gap(self, at: int) -> int:
        """How many prices come before a line."""
        return bisect_left(self.priced, at)

    def distances(self, at: int) -> tuple[int, int]:
        """Lines back to the last price and on to the next."""
        place = self.gap(at)
        back = at - self.priced[place - 1] if place else _NO_PRICE
        return back, self.priced[place] - at if place < len(self.priced) else _NO_PRICE

    def to_price(self, at: int) -> int:
        back, on = self.distances(at)
        return back if self.price_first and on else on

    def guesses(self) -> list[int]:
        """The best line beside each price, if it is good enough."""
        best: dict[int, int] = {}
        for at, odds in self.odds.items():
            gap = self.gap(at)
            if self.to_price(at) <= FARTHEST and (gap not in best or odds > self.odds[best[gap]]):
                best[gap] = at
        # Beside a page's only price, a name must stand on its own merits.
        bonus = BESIDE_PRICE if len(best) > 2 else BESIDE_PRICE / 3
        return self.without_repeats(sorted(at for at in best.values() if self.odds[at] + bonus > 0))

    def _features(self, at: int, symbols: list[Hashable]) -> list[tuple[Hashable, Hashable]]:
        line, (back, on) = self.stretch.lines[at], self.distances(at)
        return [
            *((step, symbols[at + step]) for step in (-2, -1, 1, 2) if 0 <= at + step < len(symbols)),
            ("back", min(back, 12)),
            ("on", min(on, 12)),
            ("size", len(line.name.split()).bit_length()),
            (line.slot, line.starts_line),
        ]

    def _echoes_after_prices(self) -> list[int]:
        """Where most cards show their title again after the price, those lines. They would take the next."""
        lines = self.stretch.lines
        gaps = [list(gap) for _, gap in groupby((at for at in self.prior if self.prior[at] > 0), self.gap)]
        echoes, title = [], None
        for gap in gaps:
            echo = next((at for at in gap if lines[at].name == title), None)
            later = [at for at in gap if echo is None or at > echo]
            if echo is not None and (later or gap is gaps[-1]):
                echoes.append(echo)
            title = lines[max(later or gap, key=self.prior.__getitem__)].name
        return echoes if len(echoes) >= max(2, 0.4 * len(gaps)) else []

    def without_repeats(self, titles: list[int]) -> list[int]:
        """A title shown twice with no price between is one, as is a title and the blurb that repeats it."""
        kept: list[int] = []
        for at in titles:
            if kept and self._is_shown_again(kept[-1], at):
                continue
            if kept and self.gap(kept[-1]) == self.gap(at) and self._repeats(kept[-1], at):
                kept[-1] = max(kept[-1], at, key=lambda line: round(self.odds[line]))
            else:
                kept.append(at)
        return kept

    def _is_shown_again(self, first: int, second: int) -> bool:
        """With only a badge between, such as "Sold out" over the picture."""
        lines = self.stretch.lines
        is_twin = second == first + 2 and lines[first].text == lines[second].text
        return is_twin and boilerplate_kind(lines[first + 1].text) == "sold_out"

    def _repeats(self, first: int, second: int) -> bool:
        a, b = self.words[first], self.words[second]
        between = self.stretch.lines[first + 1 : second]
        if any(boilerplate_kind(line.text) in ("sold_out", "in_stock") for line in between):
            return False
        cut_short = self.stretch.lines[first].text.endswith(("...", "…"))
        return len(a - b) <= cut_short or b <= a


def _price_lines(stretch: Card) -> list[int]:
    """The lines that give an offer's price, or say that it has none."""
    lines = stretch.lines
    payable = {amount.first_text for amount in stretch.amounts if _could_be_paid(amount)} - _filter_lines(
        stretch
    )
    # The same words and amount again and again, among prices that differ, are a promotion.
    worded = Counter(lines[at].text for at in payable if lines[at].name)
    variety = len({lines[at].text for at in payable})
    payable = {at for at in payable if not 3 <= worded[lines[at].text] < 2 * variety}
    # Where prices stand alone, an amount among words of its own is in small print, or in a name.
    named = {at: shape(lines[at].text) for at in payable if lines[at].score > _WORDY}
    alone = {
        amount.first_text for amount in stretch.amounts if amount.role == Role.PLAIN
    } & payable - named.keys()
    if len(alone) >= max(2, len(named)):
        payable -= {at for at, wording in named.items() if wording.count(" ") > 2}
    return sorted(
        payable | {at for at, line in enumerate(lines) if boilerplate_in(line.text) in IN_PLACE_OF_A_PRICE}
    )


def _filter_lines(stretch: Card) -> set[int]:
    """Ranges that each start where the last one ends, or have no name between them, are a price filter's."""
    ranges = [
        (low.first_text, to_decimal(low.number), to_decimal(high.number))
        for low, high in pairwise(stretch.amounts)
        if high.role == Role.UPPER
    ]
    return {
        line
        for (at, _, high), (following, low, _) in pairwise(ranges)
        if (following - at <= 3 and 0 <= low - high <= 1)
        or (0 < following - at <= 5 and not any(line.score for line in stretch.lines[at : following + 1]))
        for line in (at, following)
    }


def _could_be_paid(amount: Amount) -> bool:
    return amount.role.could_be_price and not amount.flags & HIDDEN and to_decimal(amount.number) > 0


def _symbols(stretch: Card, repeats: Counter[str]) -> list[Hashable]:
    """Each line as its neighbours see it: an amount's role, a recurring message, or whether it is a name."""
    roles = {
        amount.first_text: amount.role for amount in reversed(stretch.amounts) if not amount.flags & HIDDEN
    }
    symbols: list[Hashable] = []
    for at, line in enumerate(stretch.lines):
        masked = shape(line.text)
        symbols.append(roles[at].name if at in roles else masked if repeats[masked] > 2 else line.score > 0.5)
    return symbols


def _pack_evidence(stretch: Card, pack: Pack) -> tuple[list[int], set[int]]:
    """How many attributes the pack knows in each line, and the lines at which its rules start a record."""
    amounts = amounts_by_line(stretch.amounts)
    tokens: list[Token] = []
    known, heads = [], {}
    for at, line in enumerate(stretch.lines):
        heads[len(tokens)] = at
        if line.score >= _WEAKEST or at in amounts:
            own = [token for token, _ in tokenise(line.text, amounts.get(at, []), pack)]
        else:
            own = [Token(line.text, "", True)]
        known.append(len({token.label for token in own} - {"", PRICE}))
        tokens += own
    starts = {start for rule in pack.record_start for start in rule(tokens, pack)}
    return known, {heads[start] for start in starts if start in heads}


def _commonness(name: str, count: int, prices: int) -> float:
    """Two offers may share a title. Short words that stand beside many of a page's prices are none."""
    return (
        0.0
        if count < (3 if prices > 6 else 4) or len(name) > _LONG_NAME
        else min(3.0, 1 + 8 * count / max(prices, 1))
    )
