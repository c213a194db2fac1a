"""Asks a pack's rules where records start, and cuts lines that hold several records at those places."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fiex_pipeline.labelling import known_values
from fiex_pipeline.records.amounts import Amount
from fiex_pipeline.records.card import Card, Line
from fiex_pipeline.records.cues import Role, cue_after
from fiex_pipeline.records.wording import name_score, service_hits, stock_pattern
from fiex_plugins.pack import PRICE, Pack, Token
from fiex_plugins.rules import label_cycle
from fiex_plugins.text import fold

_WORD = re.compile(r"\S+")
_NAME_BETWEEN = 8  # letters between two prices that could be a name
_LONGEST_TITLE = 400
_TRIMMED = " -–—|:;,·•=*("

_Span = tuple[int, int]


def starts_by_rule(stretch: Card, pack: Pack) -> set[int]:
    """The lines at whose head the pack's rules start a record."""
    amounts = _by_line(stretch.amounts)
    tokens: list[Token] = []
    heads = {}
    for at, line in enumerate(stretch.lines):
        heads[len(tokens)] = at
        if line.score or at in amounts:
            tokens += [token for token, _ in _tokens(line.text, amounts.get(at, []), pack)]
        else:
            tokens.append(Token(line.text, "", True))
    return {heads[start] for rule in pack.record_start for start in rule(tokens, pack) if start in heads}


def split_run_on(stretch: Card, pack: Pack) -> Card:
    """The stretch with each record of a run-on line as lines of its own: its title, and the rest."""
    by_line = _by_line(stretch.amounts)
    lines: list[Line] = []
    amounts: list[Amount] = []
    for at, line in enumerate(stretch.lines):
        own = by_line.get(at, [])
        titles = list(_titles(line.text, own, pack)) if _is_run_on(line.text, own) else []
        if not titles:
            shift = len(lines) - at
            amounts += [
                amount._replace(run=amount.run + shift, last_run=amount.last_run + shift) for amount in own
            ]
            lines.append(line)
            continue
        edges = sorted({0, len(line.text), *(edge for title in titles for edge in title)})
        for amount in own:
            piece = bisect_right(edges, amount.end - 1) - 1
            start, place = max(0, amount.start - edges[piece]), len(lines) + piece
            amounts.append(
                amount._replace(run=place, last_run=place, start=start, end=amount.end - edges[piece])
            )
        named = set(titles)
        for span in pairwise(edges):
            text = line.text[slice(*span)]
            name = text.strip(_TRIMMED) if span in named else ""
            score = max(name_score(name), 0.5) if name_score(name) > 0.25 else 0.0
            lines.append(Line(name or text, name or text, score))
    return Card(stretch.kind, lines, amounts)


def _by_line(amounts: Sequence[Amount]) -> dict[int, list[Amount]]:
    grouped = defaultdict(list)
    for amount in amounts:
        grouped[amount.run].append(amount)
    return grouped


def _is_run_on(text: str, amounts: Sequence[Amount]) -> bool:
    payable = [amount for amount in amounts if amount.role <= Role.FORMER and amount.run == amount.last_run]
    return any(
        b.distance >= _NAME_BETWEEN and name_score(" ".join(text[a.end : b.start].split()[-6:]) or "-") > 0.4
        for a, b in pairwise(payable)
    )


def _tokens(text: str, amounts: Sequence[Amount], pack: Pack) -> list[tuple[Token, _Span]]:
    """Amounts with their cues, known values, and every other word."""
    prices = [
        (a.start, a.end + cue_after(text[a.end : a.end + 24]).length * (a.role >= Role.INSTALMENT))
        for a in amounts
    ]
    if len(amounts) > 1:
        prices += [found.span() for found in stock_pattern("sold_out").finditer(fold(text))]
    labelled = [(start, -1, end, PRICE) for start, end in prices]
    labelled += [(value.start, 0, value.end, value.attribute) for value in known_values(text, pack)]
    labelled += [(word.start(), 1, word.end(), "") for word in _WORD.finditer(text)]
    tokens: list[tuple[Token, _Span]] = []
    taken = 0
    for start, _, end, label in sorted(labelled):
        if label == PRICE and start < taken:
            start = taken
        if start >= taken and end > start:
            tokens.append((Token(text[start:end], label, not tokens), (start, end)))
            taken = end
    return tokens


def _titles(text: str, amounts: Sequence[Amount], pack: Pack) -> Iterator[_Span]:
    placed = _tokens(text, amounts, pack)
    tokens = [token for token, _ in placed]
    starts = sorted({start for rule in pack.record_start or (label_cycle,) for start in rule(tokens, pack)})
    prices = [place for place, token in enumerate(tokens) if token.label == PRICE]
    opening = set(starts)
    price_first = sum(place in opening for place in prices) > len(starts) / 2
    for after, until in pairwise([-1, *prices, len(tokens)]):
        if price_first:
            first = after + 1 if after >= 0 else until
        else:
            first = _best_start(
                tokens, starts[bisect_right(starts, after) : bisect_right(starts, until - 1)], until
            )
        if first < until and (price_first or until < len(tokens)):
            start, end = placed[first][1][0], placed[until - 1][1][1]
            if end - start <= _LONGEST_TITLE:
                yield start, end


def _best_start(tokens: Sequence[Token], starts: Sequence[int], otherwise: int) -> int:
    """Where rules disagree, the earliest start that takes none of the shop's own words into the title."""
    for start in starts:
        if not service_hits(" ".join(token.text for token in tokens[start : starts[-1]])):
            return start
    return otherwise
