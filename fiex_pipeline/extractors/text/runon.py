"""Cuts a line that holds several records, where the pack's rules say that each starts."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from fiex_pipeline.extractors.text.tokens import Span, amounts_by_line, tokenise
from fiex_pipeline.extractors.wording import boilerplate_kind, name_score, service_hits
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card, Line
from fiex_plugins.pack import PRICE, Pack, Token
from fiex_plugins.rules import label_cycle

CUT_OUT = "run-on"  # the slot of a line whose ends are our guess

_NOTE = re.compile(r"[^\W\d]:$|^\(?-?\d\d?%|^\([\d.,]+\)$|[★☆]")
_NOTE_OPENING = re.compile(r"[\W\d]+|[a-z]{1,3}")
_NAME_BETWEEN = 8  # letters between two prices that could be a name
_LONGEST_LEAD = 12  # tokens
_LONGEST_TITLE = 70  # tokens
_TRIMMED = " -–—|:;,·•=*("


def split_run_on(stretch: Card, pack: Pack) -> Card:
    """The stretch with each record of a run-on line as lines of its own: its title, and the rest."""
    by_line = amounts_by_line(stretch.amounts)
    lines: list[Line] = []
    amounts: list[Amount] = []
    for at, line in enumerate(stretch.lines):
        own = by_line.get(at, [])
        titles = list(_titles(line.text, own, pack)) if _is_run_on(line.text, own) else []
        if not titles:
            amounts += [amount.shifted(len(lines) - at) for amount in own]
            lines.append(line)
            continue
        edges = sorted({0, len(line.text), *(edge for title in titles for edge in title)})
        for amount in own:
            piece = bisect_right(edges, amount.end - 1) - 1
            start, place = max(0, amount.start - edges[piece]), len(lines) + piece
            amounts.append(
                amount._replace(first_text=place, last_text=place, start=start, end=amount.end - edges[piece])
            )
        named = set(titles)
        for span in pairwise(edges):
            text = line.text[slice(*span)]
            name = text.strip(_TRIMMED) if span in named else ""
            score = max(name_score(name), 0.5) if name_score(name) > 0.25 else 0.0
            lines.append(Line(name or text, name or text, score, CUT_OUT))
    return Card(stretch.kind, lines, amounts)


def _is_run_on(text: str, amounts: Sequence[Amount]) -> bool:
    payable = [
        amount for amount in amounts if amount.role.could_be_price and amount.first_text == amount.last_text
    ]
    return any(
        b.distance >= _NAME_BETWEEN and _has_name(text[a.end : b.start].split()) for a, b in pairwise(payable)
    )


def _has_name(words: list[str]) -> bool:
    return any(name_score(" ".join(words[at : at + 6])) > 0.4 for at in range(0, len(words), 3))


def _titles(text: str, amounts: Sequence[Amount], pack: Pack) -> Iterator[Span]:
    placed = tokenise(text, amounts, pack)
    tokens = [token for token, _ in placed]
    starts = sorted({start for rule in pack.record_start or (label_cycle,) for start in rule(tokens, pack)})
    prices = [place for place, token in enumerate(tokens) if token.label == PRICE]
    price_first = prices[0] in starts
    edges = [*prices, len(tokens)] if price_first else [-1, *prices]
    gaps = [range(after + 1, until) for after, until in pairwise(edges) if until > after + 1]
    barriers = _barriers(tokens, gaps)
    found = []
    for gap in gaps:
        ruled = (
            [gap.start]
            if price_first
            else starts[bisect_left(starts, gap.start) : bisect_left(starts, gap.stop)]
        )
        if name := _name_in(tokens, gap, ruled, barriers):
            found.append((name, gap))
    usual = median([gap.stop - name.start for name, gap in found] or [0])
    openers = Counter(tokens[name.start].label or tokens[name.start].text for name, _ in found[1:])
    common = max(1, len(found) / 10)
    for name, gap in found:
        # A menu or a heading may stand before a title, and name a type or a brand too.
        if gap.stop - name.start > 2 * usual + 2:
            near = range(gap.stop - round(1.5 * usual), gap.stop)
            alike = [place for place in near if openers[tokens[place].label or tokens[place].text] >= common]
            name = (alike and _name_in(tokens, range(alike[0], gap.stop), alike, barriers)) or name
        yield placed[name[0]][1][0], placed[name[-1]][1][1]


def _barriers(tokens: Sequence[Token], gaps: Sequence[range]) -> set[int]:
    """The shop's own words, which no title runs across: "Colour:", "15%", "add to basket"."""
    plain = {place: tokens[place].text for gap in gaps for place in gap if not tokens[place].label}
    barriers = {place for place, word in plain.items() if _NOTE.search(word)}
    for size in (1, 2, 3):
        whole = (place for place in plain if all(place + step in plain for step in range(size)))
        phrases = {place: " ".join(plain[place + step] for step in range(size)) for place in whole}
        counts = Counter(phrase for gap in gaps for phrase in {phrases[at] for at in gap if at in phrases})
        for place, phrase in phrases.items():
            covered = range(place, place + size)
            if counts[phrase] >= max(2, len(gaps) / 20) and _is_message(phrase, barriers.isdisjoint(covered)):
                barriers.update(covered)
    return barriers


def _is_message(phrase: str, is_new: bool) -> bool:
    """A recurring phrase of the lexicon, or one that reads as part of a sentence."""
    if is_new and (service_hits(phrase) or boilerplate_kind(phrase) in ("sponsored", "in_stock")):
        return True
    return sum(len(word) > 3 and word.isalpha() and word.islower() for word in phrase.split()) > 1


def _name_in(tokens: Sequence[Token], gap: range, ruled: Sequence[int], barriers: set[int]) -> range | None:
    """The best stretch between barriers. One that a rule starts is worth more, the earliest most."""
    stops = [*(place for place in gap if place in barriers), gap.stop]
    candidates = []
    for after, stop in pairwise([gap.start - 1, *stops]):
        within = [start for start in ruled if after < start < stop]
        start = within[0] if within else after + 1
        if any(tokens[place].label for place in range(after + 1, start)) and start - after < _LONGEST_LEAD:
            start = after + 1  # the type came late in the title, after a brand that the pack lacks
        name = _trimmed(tokens, range(start, stop), stop < gap.stop)[-_LONGEST_TITLE:]
        if name:
            known = len({tokens[place].label for place in name} - {""})
            score = name_score(" ".join(tokens[place].text for place in name))
            candidates.append((score * (1 + min(known, 4) / 2) * (1.5 if within else 1), -name.start, name))
    return max(candidates)[2] if candidates else None


def _trimmed(tokens: Sequence[Token], name: range, at_barrier: bool) -> range:
    """Without a second showing of the title, nor the figures and small words of a note that follows."""
    texts = [tokens[place].text for place in name[: 2 * _LONGEST_TITLE]]
    echo = next((at for at in range(3, len(texts) - 2) if texts[at : at + 3] == texts[:3]), None)
    name = name[:echo]
    while name and not tokens[name[0]].label and not any(map(str.isalnum, tokens[name[0]].text)):
        name = name[1:]
    while (
        at_barrier and name and not tokens[name[-1]].label and _NOTE_OPENING.fullmatch(tokens[name[-1]].text)
    ):
        name = name[:-1]
    return name
