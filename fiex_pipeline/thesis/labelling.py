"""Steps 3 to 6 of FIEX as published (Porto, 2015), with the formulas of ONDUX (Cortez et al., 2010)."""

from __future__ import annotations

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from fiex_pipeline.labelling.index import Index, index_of
from fiex_pipeline.model.offer import Value
from fiex_pipeline.model.record import Block
from fiex_plugins.pack import Attribute, Pack
from fiex_plugins.text import fold

_URL = r"(?:https?://|www\.)\S+"
_EMAIL = r"\w[\w.+-]{0,63}@\w[\w-]*(?:\.[\w-]+)+"
_TERM = re.compile(rf"{_URL}|{_EMAIL}|[$€£¥₹]|[^\W_]+(?:(?<=\d)[.,]\d[^\W_]*)*\$?")
_NUMBER = re.compile(r"(\d+(?:[.,]\d{3})*?)(?:[.,](\d{1,2}))?")
_ADDRESSES = (re.compile(_URL), re.compile(_EMAIL))
_BEGIN, _END = "<begin>", "<end>"


class _Matched(NamedTuple):
    block: Block
    scores: dict[str, float]
    label: str  # "" where no attribute matched


class KnowledgeBase:
    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self.names = [attribute.name for attribute in attributes]
        self.ngrams: set[tuple[str, ...]] = set()
        self.values_with: dict[str, set[str]] = defaultdict(set)
        self._frequency: dict[str, Counter[str]] = defaultdict(Counter)  # f(t, a)
        self._largest: Counter[str] = Counter()  # fmax(a)
        self._normals: dict[str, tuple[float, float]] = {}
        self._addresses: dict[str, re.Pattern[str]] = {}
        for attribute in attributes:
            self._learn(attribute.name, [fold(value) for value in attribute.values])

    def _learn(self, name: str, values: list[str]) -> None:
        for value in values:
            terms = _TERM.findall(value)
            self.ngrams.update(pairwise(terms), zip(terms, terms[1:], terms[2:], strict=False))
            for term in set(terms):
                self.values_with[term].add(value)
                self._frequency[term][name] += 1
                self._largest[name] = max(self._largest[name], self._frequency[term][name])
        # An attribute is numeric where most of its values hold one number, with or without a unit.
        numbers = [found[0] for found in map(_numbers_in, values) if len(found) == 1]
        if len(set(numbers)) > 1 and 2 * len(numbers) > len(values):
            self._normals[name] = statistics.fmean(numbers), statistics.pstdev(numbers)
        for address in _ADDRESSES:
            if values and all(map(address.fullmatch, values)):
                self._addresses[name] = address

    def scores(self, text: str) -> dict[str, float]:
        """Step 4: how well a block's folded text matches each attribute."""
        if any(address.fullmatch(text) for address in _ADDRESSES):
            return {name: 1.0 for name, address in self._addresses.items() if address.fullmatch(text)}
        if (number := _number(text)) is not None and self._normals:
            return {
                name: math.exp(-((number - mean) ** 2) / (2 * deviation**2))
                for name, (mean, deviation) in self._normals.items()
            }
        scores: dict[str, float] = defaultdict(float)
        terms = _TERM.findall(text)
        for term in terms:
            counts = self._frequency.get(term, Counter())
            for name, count in counts.items():
                scores[name] += count / counts.total() * count / self._largest[name] / len(terms)
        return scores


@lru_cache(maxsize=16)
def _knowledge_base(index: Index) -> KnowledgeBase:
    return KnowledgeBase(index.pack.attributes)


def _number(term: str) -> float | None:
    found = _NUMBER.fullmatch(term) if len(term) < 20 else None
    return float(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None


def _numbers_in(value: str) -> list[float]:
    return [number for number in map(_number, _TERM.findall(value)) if number is not None]


def ngram_blocks(text: str, pack: Pack) -> tuple[Block, ...]:
    """Step 3: trigrams that occur in a value, then bigrams of what is left, then single terms."""
    ngrams = _knowledge_base(index_of(pack)).ngrams
    found = list(_TERM.finditer(fold(text)))
    left: list[str] = [term[0] for term in found]
    blocks = []
    for size in (3, 2, 1):
        for at in range(len(left) - size + 1):
            if left[at] and (size == 1 or tuple(left[at : at + size]) in ngrams):
                blocks.append(Block(found[at].start(), found[at + size - 1].end()))
                left[at : at + size] = [""] * size
    return tuple(sorted(blocks, key=lambda block: block.start))


def ondux_blocks(text: str, pack: Pack) -> tuple[Block, ...]:
    """The blocking that the thesis replaced: neighbouring terms join where one value holds both."""
    values_with = _knowledge_base(index_of(pack)).values_with
    blocks: list[Block] = []
    previous: set[str] = set()
    for term in _TERM.finditer(fold(text)):
        values = values_with.get(term[0], set())
        start = term.start() if previous.isdisjoint(values) else blocks.pop().start
        blocks.append(Block(start, term.end()))
        previous = values
    return tuple(blocks)


def label_page(text: str, blocks: Sequence[Block], pack: Pack) -> list[tuple[Value, ...]]:
    """Steps 4 to 6 on one page's text: its records, each as values whose spans index the text."""
    records: list[list[_Matched]] = []
    was_start = False
    for matched in _match(text, blocks, pack):
        is_start = matched.label in pack.start_attributes
        if is_start and not was_start:
            records.append([])
        if records:
            records[-1].append(matched)
        was_start = is_start
    relabel = _reinforcer(records, pack)
    return [_values(text, record, relabel(record)) for record in records]


def label_records(
    texts: Sequence[str], blocks: Sequence[Sequence[Block]], pack: Pack
) -> list[tuple[Value, ...]]:
    """Steps 4 and 6 on texts that are one record each."""
    records = [_match(text, its_blocks, pack) for text, its_blocks in zip(texts, blocks, strict=True)]
    relabel = _reinforcer(records, pack)
    return [_values(text, record, relabel(record)) for text, record in zip(texts, records, strict=True)]


def _match(text: str, blocks: Iterable[Block], pack: Pack) -> list[_Matched]:
    knowledge, folded = _knowledge_base(index_of(pack)), fold(text)
    matched = []
    for block in blocks:
        scores = knowledge.scores(folded[block.start : block.end])
        best = max(scores, key=scores.__getitem__, default="")
        matched.append(_Matched(block, scores, best if best and scores[best] > 0 else ""))
    return matched


def _reinforcer(
    records: Sequence[Sequence[_Matched]], pack: Pack
) -> Callable[[Sequence[_Matched]], list[tuple[str, float]]]:
    """Step 6: counts T and P from the matching labels, and returns what relabels a record by them."""
    transitions: dict[str, Counter[str]] = defaultdict(Counter)
    positions: dict[int, Counter[str]] = defaultdict(Counter)
    for record in records:
        for label, following in pairwise([_BEGIN, *(m.label for m in record if m.label), _END]):
            transitions[label][following] += 1
        for position, matched in enumerate(record):
            if matched.label:
                positions[position][matched.label] += 1
    names = _knowledge_base(index_of(pack)).names

    def relabel(record: Sequence[_Matched]) -> list[tuple[str, float]]:
        labels, previous = [], _BEGIN
        for position, matched in enumerate(record):
            evidence = (matched.scores, _shares(transitions[previous]), _shares(positions[position]))
            scores = {name: 1 - math.prod(1 - e.get(name, 0.0) for e in evidence) for name in names}
            previous = max(scores, key=scores.__getitem__, default="")
            labels.append((previous, scores[previous]) if scores.get(previous) else ("", 0.0))
        return labels

    return relabel


def _shares(counts: Counter[str]) -> dict[str, float]:
    total = counts.total()
    return {label: count / total for label, count in counts.items()}


def _values(text: str, record: Sequence[_Matched], labels: Sequence[tuple[str, float]]) -> tuple[Value, ...]:
    """Neighbouring blocks with one label are one value."""
    values = []
    for label, group in groupby(zip(record, labels, strict=True), key=lambda pair: pair[1][0]):
        run = list(group)
        start, end = run[0][0].block.start, run[-1][0].block.end
        confidence = statistics.fmean(score for _, (_, score) in run)
        if label:
            values.append(Value(label, text[start:end], start, end, round(confidence, 3)))
    return tuple(values)


def block_and_label(titles: Sequence[str], pack: Pack) -> list[tuple[Value, ...]]:
    return label_records(titles, [ngram_blocks(title, pack) for title in titles], pack)
