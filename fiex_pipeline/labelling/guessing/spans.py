"""Blocking for the guesser: every span of terms that could be a value, paired with each such attribute."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fiex_pipeline.labelling.guessing.corpus import KIND, WORD, Ints, TermCorpus, running_sum
from fiex_pipeline.labelling.guessing.examples import Examples

_MOST_TERMS = 60
_LONG_VALUE = 10  # words
_NEARLY_ALL = 0.97

Extent = tuple[int, int]


class Guesses(NamedTuple):
    """Spans of terms, each with an attribute that it may be a value of."""

    first: Ints
    last: Ints
    attribute: Ints

    def only(self, chosen: NDArray[np.bool_] | Ints | slice) -> "Guesses":
        return Guesses(self.first[chosen], self.last[chosen], self.attribute[chosen])


def find_spans(corpus: TermCorpus, known: Sequence[Sequence[Extent]]) -> tuple[Ints, Ints]:
    """Spans of whole words. The ends of `known` values may part a word."""
    may_start = ~corpus.glued
    may_start[np.concatenate(terms_at(corpus, known))] = True
    closed = running_sum(~corpus.is_term)
    first = last = np.flatnonzero(may_start[:-1])
    spans = []
    for _ in range(_MOST_TERMS):
        is_open = closed[last + 1] == closed[first]
        first, last = first[is_open], last[is_open]
        spans.append(np.stack([first, last])[:, may_start[last + 1]])
        last = last + 1
    first, last = np.concatenate(spans, axis=1)
    return first, last


def terms_at(corpus: TermCorpus, extents: Sequence[Sequence[Extent]]) -> tuple[Ints, Ints]:
    """The first term of each extent of characters, and the term after its last."""
    stride = int(corpus.ends.max()) + 1
    offsets = corpus.text * (stride + 1) + np.where(corpus.is_term, corpus.starts, stride)
    offsets[0] = -1
    wanted = [t * (stride + 1) + min(at, stride) for t, its in enumerate(extents) for e in its for at in e]
    found = np.searchsorted(offsets, np.array(wanted, np.intp))
    return found[::2], found[1::2]


def pair_up(corpus: TermCorpus, examples: Examples, first: Ints, last: Ints) -> Guesses:
    """Leaves out a span that is far longer than an attribute's values, or is put together unlike them."""

    def total(values: NDArray[np.generic], start: Ints) -> NDArray[np.float32]:
        sums = running_sum(values.reshape(corpus.size, -1)).astype(np.float32)
        return np.subtract(sums[last + 1], sums[start])

    is_long = examples.most_words > _LONG_VALUE
    fits = total(corpus.after_space, first + 1) < examples.most_words
    fits &= total(corpus.after_break, first + 1) <= examples.most_breaks + is_long
    fits &= total(examples.links[KIND][corpus.links[KIND]] == 0, first + 1) <= 1 + 2 * is_long
    fits &= (total(corpus.is_number, first) > 0) | (examples.with_number < _NEARLY_ALL)
    fits |= examples.wholes[WORD][corpus.span_keys(first, last)[WORD]] > 0
    span, attribute = np.nonzero(fits)
    return Guesses(first[span], last[span], attribute)
