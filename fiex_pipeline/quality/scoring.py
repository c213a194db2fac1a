"""The measures of Porto (2015): precision, recall and F of records, and precision of their labels."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from decimal import Decimal
from typing import NamedTuple

from fiex_pipeline.model.offer import Offer
from fiex_pipeline.quality.metrics import TERM, Metric
from fiex_plugins.pack import PRICE
from fiex_plugins.text import fold

MIN_LIKENESS = 0.8
_WORD = re.compile(r"[^\W_]+")


class Expected(NamedTuple):
    """One offer of a gold file. None means that the file does not say."""

    title: str
    prices: tuple[Decimal, ...] | None  # any of them is right; empty where the card shows none
    optional: bool
    values: Mapping[str, str] | None  # each attribute's values, joined


class _Pair(NamedTuple):
    expected: Expected
    offer: Offer


def score_pages(pages: Sequence[tuple[Sequence[Expected], Sequence[Offer]]]) -> list[Metric]:
    """Score each page's offers against those expected of it."""
    every_pair = [pair for expected, offers in pages for pair in _pair_up(expected, offers)]
    pairs = [pair for pair in every_pair if not pair.expected.optional]
    relevant = sum(not row.optional for expected, _ in pages for row in expected)
    extracted = sum(len(offers) for _, offers in pages) - (len(every_pair) - len(pairs))
    priced_right = sum(_price_is_right(*pair) for pair in pairs)
    named = {name for expected, _ in pages for row in expected for name in row.values or ()}
    return [
        Metric("gold_records", "", relevant),
        Metric("record_precision", "", len(pairs) / max(extracted, 1)),
        Metric("record_recall", "", len(pairs) / max(relevant, 1)),
        Metric("record_f1", "", 2 * len(pairs) / max(extracted + relevant, 1)),
        Metric("offer_f1", "", 2 * priced_right / max(extracted + relevant, 1)),
        *_label_precision(pairs, named - {PRICE}),
    ]


def _pair_up(expected: Sequence[Expected], offers: Sequence[Offer]) -> Iterator[_Pair]:
    """Pair one to one, the most alike first, so that an offer found twice is once an error."""
    wanted = [_words(row.title) for row in expected]
    found = [_words(offer.title) for offer in offers]
    candidates = sorted(
        (-likeness, not _price_is_right(expected[row], offers[index]), expected[row].optional, row, index)
        for row, words in enumerate(wanted)
        for index, others in enumerate(found)
        if (likeness := _likeness(words, others, expected[row].title)) >= MIN_LIKENESS
    )
    free_rows, free_offers = set(range(len(expected))), set(range(len(offers)))
    for *_, row, index in candidates:
        if row in free_rows and index in free_offers:
            free_rows.remove(row)
            free_offers.remove(index)
            yield _Pair(expected[row], offers[index])


def _words(title: str) -> frozenset[tuple[str, int]]:
    """A title's words, with repeats numbered so that sets can count them."""
    counts = Counter(_WORD.findall(fold(title)))
    return frozenset((word, repeat) for word, count in counts.items() for repeat in range(count))


def _likeness(wanted: Set[object], found: Set[object], gold_title: str) -> float:
    shared = len(wanted & found)
    dice = 2 * shared / max(len(wanted) + len(found), 1)
    # Where the store cut the title short, perhaps within a word, the full one is right too.
    if gold_title.endswith(("...", "…")) and shared >= max(len(wanted) - 1, 3):
        return max(dice, MIN_LIKENESS)
    return dice


def _price_is_right(expected: Expected, offer: Offer) -> bool:
    if expected.prices is None:
        return True
    return offer.price in expected.prices if expected.prices else offer.price is None


def _label_precision(pairs: Sequence[_Pair], attributes: Set[str]) -> list[Metric]:
    judged: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for pair in pairs:
        for attribute, is_right in _judge_terms(pair, attributes):
            judged[attribute] += 1
            right[attribute] += is_right
    if not judged:
        return []
    return [
        *(Metric("attribute_precision", name, right[name] / judged[name]) for name in sorted(judged)),
        Metric("store_precision", "", right.total() / judged.total()),
    ]


def _judge_terms(pair: _Pair, attributes: Set[str]) -> Iterator[tuple[str, bool]]:
    """Each labelled term's attribute, and whether the gold agrees. A price is one term."""
    expected, offer = pair
    if expected.prices is not None and offer.price is not None:
        yield PRICE, _price_is_right(expected, offer)
    if expected.values is None:
        return
    for value in offer.spans:
        if value.attribute in attributes:
            wanted = set(TERM.findall(fold(expected.values.get(value.attribute, ""))))
            yield from ((value.attribute, term in wanted) for term in TERM.findall(fold(value.text)))
