"""The built-in rules for where a record starts in text that has no markup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from fiex_plugins.lexicon import phrases
from fiex_plugins.pack import PRICE, Pack, Token
from fiex_plugins.text import fold, mask_numbers

_USUAL = 0.4  # the share of records that take an edge of the dominant cycle


def type_or_brand(tokens: Sequence[Token], pack: Pack) -> Iterator[int]:
    """Start at the first of the pack's start attributes after each price (Porto 2015)."""
    waiting = True
    for place, token in enumerate(tokens):
        if token.label == PRICE:
            waiting = True
        elif waiting and token.label in pack.start_attributes:
            waiting = False
            yield place


def label_cycle(tokens: Sequence[Token], pack: Pack) -> Iterator[int]:
    """Start where the dominant cycle of labels closes, as JUDIE does (Cortez et al. 2011).

    It needs no knowledge of the category: a word with no label stands for itself. From each price it
    follows the edges that most records take, such as "in stock", "buy". Where they end, a record starts.
    """
    prices = [place for place, token in enumerate(tokens) if token.label == PRICE]
    if not prices:
        return
    symbols = [token.label or mask_numbers(fold(token.text)).strip(".,:;!()") for token in tokens]
    gaps = [(a + 1, b) for a, b in pairwise(prices) if b - a > 2]
    closing = _closing_edges(symbols, gaps, prices[-1] + 1)
    starts = []
    for start, end in gaps:
        while start < end and not tokens[start].label and (symbols[start - 1], symbols[start]) in closing:
            start += 1
        if start < end:
            starts.append((start, end))
    usual_length = median([end - start for start, end in starts] or [prices[0]])
    after_last = len(tokens) - prices[-1] - 1
    if prices[0] < usual_length / 2 <= after_last and not _opens_alike(symbols, starts, prices[0]):
        yield from [prices[0], *(end for _, end in starts)]  # the price leads each record
        return
    yield _first_start(tokens, symbols, starts, prices[0], usual_length)
    yield from (start for start, _ in starts)


def _closing_edges(symbols: list[str], gaps: list[tuple[int, int]], last: int) -> set[tuple[str, str]]:
    """The edges from a price to the end of its record.

    A word that opens every title follows every price too. What tells it from a record's last words is that
    only those also follow the listing's last price. A shop's set phrases count wherever they follow a price.
    """
    edges = Counter(edge for start, end in gaps for edge in set(pairwise(symbols[start - 1 : end])))
    closing = set()
    for edge in pairwise(symbols[last - 1 :]):
        if edges[edge] < max(1, _USUAL * len(gaps)):
            break
        closing.add(edge)
    kinds = ("service", "in_stock", "cash_after", "card_after", "instalment_link", "extra_after", "sponsored")
    set_words = {word for kind in kinds for phrase in phrases(kind) for word in phrase.split()}
    tails = {symbol for _, symbol in closing}
    return closing | {
        (before, symbol)
        for before, symbol in edges
        if symbol in tails or not any(map(str.isalnum, symbol)) or (symbol in set_words and len(symbol) > 1)
    }


def _opens_alike(symbols: list[str], starts: list[tuple[int, int]], first_price: int) -> bool:
    openers = {symbols[start] for start, _ in starts}
    return first_price > 1 and not openers.isdisjoint(symbols[: first_price - 1])


def _first_start(
    tokens: Sequence[Token],
    symbols: list[str],
    starts: list[tuple[int, int]],
    first_price: int,
    usual_length: float,
) -> int:
    """No price comes before the first record: it starts as the others do, about as far from its price."""
    earliest = max(0, first_price - round(2.5 * usual_length))
    places = range(earliest, first_price)
    earliest = max((place for place in places if tokens[place].starts_line), default=earliest)
    openers = Counter(symbols[start] for start, _ in starts)
    alike = [
        place for place in range(earliest, first_price) if openers[symbols[place]] >= _USUAL * len(starts) > 0
    ]
    if alike:
        return min(alike, key=lambda place: abs(first_price - place - usual_length))
    ends = [place + 1 for place in range(earliest, first_price - 2) if tokens[place].text[-1] in ":.!?|"]
    return max(
        ends, default=earliest if tokens[earliest].starts_line else max(0, first_price - round(usual_length))
    )
