"""What the known values of some attributes have in common: their terms, shapes, lengths and numbers."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fiex_pipeline.labelling.guessing.corpus import Floats, Ints, Keys, TermCorpus, running_sum
from fiex_pipeline.labelling.index import Index
from fiex_pipeline.labelling.terms import terms_of

_MOST_WORDS = 40


class Tally:
    """How often each key occurs in each attribute's values."""

    def __init__(self, keys: Keys, attribute: Ints, attribute_count: int) -> None:
        self._keys, row = np.unique(keys, return_inverse=True)
        self._counts = np.zeros((len(self._keys) + 1, attribute_count), np.float32)  # the last row: unseen
        np.add.at(self._counts, (row, attribute), 1)
        self.totals: Floats = self._counts.sum(axis=0)
        # Good-Turing: the share of keys seen once is the chance that the next one is new.
        self.novelty: Floats = (((self._counts == 1).sum(axis=0) + 0.5) / (self.totals + 1)).astype(
            np.float32
        )

    def __getitem__(self, keys: Keys) -> Floats:
        """A row of counts for each key."""
        row = np.searchsorted(self._keys, keys)
        row[np.append(self._keys, np.uint64(0))[row] != keys] = len(self._keys)
        return self._counts[row]


class Examples:
    """A tally a view of whole values, and of their terms, first terms, last terms and links."""

    def __init__(self, index: Index) -> None:
        self.names = [attribute.name for attribute in index.guessed]
        self.name_terms = [set(terms_of(name)) for name in self.names]
        values = [
            (number, value)
            for number, attribute in enumerate(index.guessed)
            for value in dict.fromkeys(attribute.values)
            if terms_of(value)
        ]
        corpus = TermCorpus([value for _, value in values])
        self._owner = owner = np.array([number for number, _ in values], np.intp)
        first, last = corpus.edges[:-1] + 1, corpus.edges[1:] - 1
        terms = np.flatnonzero(corpus.is_term)
        linked = np.setdiff1d(terms, first)
        self.wholes = self._tallies(corpus.span_keys(first, last), owner)
        self.firsts = self._tallies(corpus.keys[:, first], owner)
        self.lasts = self._tallies(corpus.keys[:, last], owner)
        self.terms = self._tallies(corpus.keys[:, terms], owner[corpus.text[terms]])
        self.links = self._tallies(corpus.links[:, linked], owner[corpus.text[linked]])
        self._measure(corpus, first, last)
        self._count_letters(corpus, terms)

    def _tallies(self, keys: Keys, attribute: Ints) -> list[Tally]:
        return [Tally(view, attribute, len(self.names)) for view in keys]

    def _measure(self, corpus: TermCorpus, first: Ints, last: Ints) -> None:
        def inner(values: Floats) -> Floats:
            sums = running_sum(values)
            return (sums[last + 1] - sums[first + 1]).astype(np.float32)

        words, breaks = inner(corpus.after_space) + 1, inner(corpus.after_break)
        has_number = inner(corpus.is_number) + corpus.is_number[first] > 0
        self.most_words = np.minimum(self._largest(words) + 2, _MOST_WORDS)
        self.most_breaks = self._largest(breaks)
        self.words = self._normal(np.log(words), self._owner)
        self.length = self._normal(np.log(last - first + 1), self._owner)
        self.with_number = self._normal(has_number, self._owner)[0]
        self.with_break = self._normal(breaks > 0, self._owner)[0]
        numbers = np.flatnonzero(corpus.is_number)
        self.numbers = self._normal(corpus.log_number[numbers], self._owner[corpus.text[numbers]])

    def _largest(self, values: Floats) -> Floats:
        largest = np.zeros(len(self.names), np.float32)
        np.maximum.at(largest, self._owner, values)
        return largest

    def _normal(self, values: NDArray[Any], attribute: Ints) -> tuple[Floats, Floats]:
        """Each attribute's mean and standard deviation."""
        count = np.maximum(np.bincount(attribute, minlength=len(self.names)), 1)
        mean = np.bincount(attribute, values, len(self.names)) / count
        variance = np.bincount(attribute, (values - mean[attribute]) ** 2, len(self.names)) / count
        return mean.astype(np.float32), np.sqrt(variance).astype(np.float32)

    def _count_letters(self, corpus: TermCorpus, terms: Ints) -> None:
        owners = self._owner[corpus.text[terms]].tolist()
        distinct = {(corpus.terms[i], owner) for i, owner in zip(corpus.term_id[terms], owners, strict=True)}
        counts = Counter((gram, owner) for term, owner in distinct for gram in _trigrams(term))
        self._gram_rows = {gram: row for row, gram in enumerate(sorted({gram for gram, _ in counts}), 1)}
        table = np.zeros((len(self._gram_rows) + 1, len(self.names)), np.float32)
        for (gram, owner), count in counts.items():
            table[self._gram_rows[gram], owner] = count
        overall = (table.sum(axis=1, keepdims=True) + 0.5) / (table.sum() + 0.5 * len(table))
        self._gram_odds = np.log((table / overall + 200) / (table.sum(axis=0) + 200))

    def letter_odds(self, terms: Sequence[str]) -> Floats:
        """How much each term is spelt like each attribute's terms, by its trigrams."""
        rows = [[self._gram_rows.get(gram, 0) for gram in _trigrams(term)] for term in terms]
        sizes = np.array(list(map(len, rows)))
        sums = np.add.reduceat(self._gram_odds[np.concatenate(rows)], np.cumsum(sizes) - sizes)
        odds: Floats = (sums / sizes[:, None]).astype(np.float32)
        return odds


@lru_cache(maxsize=32)
def examples_of(index: Index) -> Examples:
    return Examples(index)


def _trigrams(term: str) -> list[str]:
    padded = f"<{term[:20]}>"
    return [padded[at : at + 3] for at in range(max(len(padded) - 2, 1))]
