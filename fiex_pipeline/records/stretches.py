"""Finds the records in text that has no usable markup.

The likeliest name before each price is a first guess at the titles. What those guesses have in common,
such as their neighbours, their words and their distance from a price, is then learned and tried on every line.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise, takewhile
from math import exp, log
from statistics import fmean, median

from fiex_pipeline.pages.text import HIDDEN
from fiex_pipeline.records.amounts import Amount
from fiex_pipeline.records.money import to_decimal
from fiex_pipeline.records.card import Card
from fiex_pipeline.records.cues import Role
from fiex_pipeline.records.record import Titled
from fiex_pipeline.records.runon import split_run_on
from fiex_pipeline.records.tokens import amounts_by_line, tokenise
from fiex_pipeline.records.wording import name_score, service_hits, shape, stock_phrase, words_of
from fiex_plugins.pack import PRICE, Pack, Token

_WEAKEST = 0.08  # a line that scores less is never a title
_EVEN_ODDS = 0.5  # the score of a line as likely to be a title as not
_LONG_NAME = 32
_SPREAD = 2.5  # log odds by which a guess may fall short of the good ones
_ROUNDS = 3
_FARTHEST = 30  # lines between a title and its price
_BESIDE_PRICE = 1.5  # log odds for being the best name beside a price
_WITHOUT_PRICE = 2.5  # log odds that a title with no price needs


class _Page:
    """A stretch's candidate titles, each with its prior log odds and its features."""

    def __init__(self, stretch: Card, pack: Pack, repeats: Counter[str], template: set[str]) -> None:
        self.stretch = stretch
        lines = stretch.lines
        roles = {a.run: a.role for a in reversed(stretch.amounts) if not a.flags & HIDDEN}
        payable = {a.run for a in stretch.amounts if _could_be_paid(a)}
        # The same words and amount again and again, among prices that differ, are a promotion.
        worded = Counter(lines[at].text for at in payable if lines[at].name)
        variety = len({lines[at].text for at in payable})
        payable = {at for at in payable if not 3 <= worded[lines[at].text] < 2 * variety}
        self.priced = sorted(
            payable | {at for at, line in enumerate(lines) if stock_phrase(line.text) == "sold_out"}
        )
        self.symbols: list[Hashable] = [
            roles[at]
            if at in roles
            else masked
            if repeats[masked := shape(line.text)] > 2
            else line.score > 0.5
            for at, line in enumerate(lines)
        ]
        near = [at for at, line in enumerate(lines) if line.score >= _WEAKEST]
        names = Counter(lines[at].name for at in near)
        known, starts = _pack_evidence(stretch, pack)
        self.prior = {
            at: 2.5 * log(lines[at].score / _EVEN_ODDS)
            + min(1.5, 0.5 * known[at])
            + 0.5 * (at in starts)
            - 1.5 * (lines[at].text in template)
            - _commonness(lines[at].name, names[lines[at].name], len(self.priced))
            for at in near
        }
        self.features = {at: self._features(at) for at in near}
        self.words = {at: set(words_of(lines[at].name)) for at in near}
        self.odds = {
            at: prior - 0.1 * min(self.distances(at)[1], _FARTHEST) for at, prior in self.prior.items()
        }

    def distances(self, at: int) -> tuple[int, int]:
        """Lines back to the last price and on to the next."""
        place = bisect_left(self.priced, at)
        back = at - self.priced[place - 1] if place else 10 * _FARTHEST
        return back, self.priced[place] - at if place < len(self.priced) else 10 * _FARTHEST

    def _features(self, at: int) -> list[Hashable]:
        line, (back, on) = self.stretch.lines[at], self.distances(at)
        around = [
            (step, self.symbols[at + step]) for step in (-2, -1, 1, 2) if 0 <= at + step < len(self.symbols)
        ]
        size = len(line.name.split()).bit_length()
        return [
            *around,
            ("back", min(back, 12)),
            ("on", min(on, 12)),
            ("size", size),
            (line.slot, line.starts_line),
        ]

    def titles(self, unpriced: bool) -> list[int]:
        """The best line before each price, if it is good enough, and any other that is beyond doubt."""
        best: dict[int, int] = {}
        for at, odds in self.odds.items():
            gap = bisect_left(self.priced, at)
            if self.distances(at)[1] <= _FARTHEST and (gap not in best or odds > self.odds[best[gap]]):
                best[gap] = at
        # Beside a page's only price, a name must stand on its own merits.
        bonus = _BESIDE_PRICE if len(best) > 2 else _BESIDE_PRICE / 3
        chosen = {at for at in best.values() if self.odds[at] + bonus > 0}
        if unpriced:
            chosen.update(at for at, odds in self.odds.items() if odds > _WITHOUT_PRICE)
        return self._without_echoes(sorted(chosen))

    def _without_echoes(self, titles: list[int]) -> list[int]:
        """A title shown twice with no price between is one, as is a title and the blurb that repeats it."""
        kept: list[int] = []
        for at in titles:
            if kept and self.distances(kept[-1])[1] > at - kept[-1] - 1 and self._echoes(kept[-1], at):
                kept[-1] = max(kept[-1], at, key=lambda line: round(self.odds[line]))
            else:
                kept.append(at)
        return kept

    def _echoes(self, first: int, second: int) -> bool:
        a, b = self.words[first], self.words[second]
        between = self.stretch.lines[first + 1 : second]
        if any(stock_phrase(line.text) in ("sold_out", "in_stock") for line in between):
            return False
        cut_short = self.stretch.lines[first].text.endswith(("...", "…"))
        return len(a - b) <= cut_short or b <= a or abs(self.odds[first] - self.odds[second]) > 3


def _could_be_paid(amount: Amount) -> bool:
    return amount.role <= Role.FORMER and not amount.flags & HIDDEN and to_decimal(amount.number) > 0


def _pack_evidence(stretch: Card, pack: Pack) -> tuple[list[int], set[int]]:
    """How many attributes the pack knows in each line, and the lines at whose head its rules start a record."""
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
    return known, {
        heads[start] for rule in pack.record_start for start in rule(tokens, pack) if start in heads
    }


def _commonness(name: str, count: int, prices: int) -> float:
    """Two offers may share a title. Short words that stand beside many of a page's prices are none."""
    return 0.0 if count < 3 or len(name) > _LONG_NAME else min(3.0, 1 + 8 * count / max(prices, 1))


def likely_titles(stretch: Card) -> list[str]:
    """A sample of the stretch from which to choose its pack."""
    lines, found = stretch.lines, {}
    for amount in stretch.amounts[:400]:
        line = lines[amount.run]
        before = max(lines[max(0, amount.run - 8) : amount.run + 1], key=lambda line: line.score)
        found[line.text[max(0, amount.start - 100) : amount.start] if amount.start > 30 else before.name] = (
            None
        )
    return [text for text in found if name_score(text) > _EVEN_ODDS]


def cut_into_records(stretches: Sequence[Card], pack: Pack) -> list[list[Titled]]:
    stretches = [split_run_on(stretch, pack) for stretch in stretches]
    repeats = Counter(shape(line.text) for stretch in stretches for line in stretch.lines)
    template = _template(stretches)
    pages = [_Page(stretch, pack, repeats, template) for stretch in stretches]
    for _ in range(_ROUNDS):
        _learn(pages)
    titles = [page.titles(unpriced=True) for page in pages]
    closing = list(map(_closing_title, pages, titles))
    price_first = sum(at is not None for at in closing) > sum(len(found) > 1 for found in titles) / 2
    if price_first:
        titles = [
            found if at is None else sorted({*found, at}) for found, at in zip(titles, closing, strict=True)
        ]
    return [
        _without_shared_note(_records(page, found, price_first))
        for page, found in zip(pages, titles, strict=True)
    ]


def _without_shared_note(records: list[Titled]) -> list[Titled]:
    """Where each offer is one line, words that end every name may be the shop's: "4.5 out of 5 stars"."""
    names = [record.title.split() for record in records]
    endings = zip(*(map(shape, reversed(name)) for name in names), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, endings)))
    if (
        len(names) < 2
        or not 0 < shared < min(map(len, names))
        or not service_hits(" ".join(names[0][-shared:]))
    ):
        return records
    return [
        record._replace(title=" ".join(name[:-shared])) for record, name in zip(records, names, strict=True)
    ]


def _template(stretches: Sequence[Card]) -> set[str]:
    """Lines on nearly every page, unless the pages overlap so much that these are the offers too."""
    pages_with = Counter(text for stretch in stretches for text in {line.text for line in stretch.lines})
    template = {text for text, count in pages_with.items() if count > max(1, 0.75 * len(stretches))}
    sample = likely_titles(stretches[0])
    return template if sum(text in template for text in sample) < len(sample) / 2 else set()


def _learn(pages: Sequence[_Page]) -> None:
    """One round of naive Bayes. A line's own counts are left out, so that a wrong guess cannot vouch for itself."""
    guesses = [set(page.titles(unpriced=False)) for page in pages]
    # A card's second price, such as another seller's, makes a guess of whatever stands before it.
    priors = sorted(page.prior[at] for page, titles in zip(pages, guesses, strict=True) for at in titles)
    floor = priors[3 * len(priors) // 4] - _SPREAD if priors else 0.0
    guesses = [
        {at for at in titles if page.prior[at] >= floor} for page, titles in zip(pages, guesses, strict=True)
    ]
    counts: tuple[Counter[Hashable], Counter[Hashable]] = Counter(), Counter()
    totals = [0, 0]
    for page, titles in zip(pages, guesses, strict=True):
        for at, features in page.features.items():
            counts[at in titles].update((*features, *page.words[at]))
            totals[at in titles] += 1
    share = (totals[1] + 1) / (sum(totals) + 2)
    trust = totals[1] / (totals[1] + 4)

    def evidence(feature: Hashable, is_title: bool) -> float:
        yes, no = counts[1][feature] - is_title, counts[0][feature] - (not is_title)
        return log((yes + share) / (no + 1 - share) * (1 - share) / share)

    for page, titles in zip(pages, guesses, strict=True):
        for at, features in page.features.items():
            context = sum(max(-2.5, min(2.5, evidence(feature, at in titles))) for feature in features)
            wording = fmean(evidence(word, at in titles) for word in sorted(page.words[at]) or [""])
            page.odds[at] = page.prior[at] + trust * (0.45 * context + 1.2 * wording - 2.0)


def _closing_title(page: _Page, titles: list[int]) -> int | None:
    """The title after a listing's last price, where each price leads its record.

    Titles and prices take turns, so only the two ends tell which leads: a price like the others must stand
    before the first title, and a name as good as the others after the last price, each at the usual distance.
    """
    lines = page.stretch.lines
    inner = [at for at in titles if page.distances(at)[1] <= _FARTHEST]
    if len(inner) < 2:
        return None
    backs = [page.distances(at)[0] for at in inner]
    if backs[0] > _FARTHEST:
        return None
    price_shapes = {shape(lines[at - back].text) for at, back in zip(inner[1:], backs[1:], strict=True)}
    if backs[0] not in backs[1:] or shape(lines[inner[0] - backs[0]].text) not in price_shapes:
        return None
    usual = sorted(lines[at].score for at in inner)[len(inner) // 4]
    reach = max(page.distances(at)[1] for at in inner)
    closing = [
        at
        for at in page.odds
        if at > inner[-1]
        and page.distances(at)[0] in backs
        and page.distances(at)[1] > reach
        and lines[at].score >= 0.8 * usual
    ]
    return closing[0] if closing and closing[0] - inner[-1] <= 2 * (reach + max(backs)) else None


def _records(page: _Page, titles: list[int], price_first: bool) -> list[Titled]:
    lines = page.stretch.lines
    reach = round(2 * median([b - a for a, b in pairwise(titles)] or [_FARTHEST])) + 2
    amount_lines = [amount.run for amount in page.stretch.amounts]
    records = []
    for before, at, after in zip([-1, *titles], titles, [*titles[1:], len(lines)], strict=False):
        if price_first:
            start, end = max(before + 1, at - reach), at + 1
        else:
            start = at - 1 if at > before + 1 and stock_phrase(lines[at - 1].text) == "sponsored" else at
            end = min(after, at + max(reach, min(page.distances(at)[1], _FARTHEST) + 4))
            end -= (
                end == after < len(lines)
                and end - 1 > at
                and stock_phrase(lines[end - 1].text) == "sponsored"
            )
        amounts = [
            amount._replace(
                run=amount.run - start,
                last_run=amount.last_run - start,
                slot=amount.slot or shape(lines[amount.run].text[amount.start : amount.end]),
            )
            for amount in page.stretch.amounts[
                bisect_left(amount_lines, start) : bisect_left(amount_lines, end)
            ]
        ]
        certainty = 0.9 / (1 + exp(-0.5 * (page.odds[at] + _BESIDE_PRICE)))
        records.append(Titled(Card("text", lines[start:end], amounts), at - start, lines[at].name, certainty))
    return records
