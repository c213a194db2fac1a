"""Reinforcement for the guesser: what the last round's beliefs say of each guess.

They speak from its own title (rivals, neighbours) and from all the others (order, cue words, place).
"""

import numpy as np
from numpy.typing import ArrayLike

from fiex_pipeline.labelling.guessing.content import stack
from fiex_pipeline.labelling.guessing.corpus import (
    KIND,
    SHAPE,
    WITHOUT_NUMBERS,
    WORD,
    Corpus,
    Floats,
    Ints,
    Keys,
    mix,
    running_sum,
)
from fiex_pipeline.labelling.guessing.spans import Guesses

_LABELLED = 0.4  # the belief at which a term counts as its attribute's, when order is counted


class Beliefs:
    """By term and attribute, the belief that a value starts at the term, ends at it, or covers it."""

    def __init__(self, corpus: Corpus, guesses: Guesses, belief: Floats, attribute_count: int) -> None:
        self._corpus, self._guesses, self._belief = corpus, guesses, belief
        self._shape = corpus.size, attribute_count
        self.starts, self.ends = self._table(guesses.first), self._table(guesses.last)
        self.cover: Floats = np.maximum(np.cumsum(self.starts - self.ends, axis=0) + self.ends, 0)

    def measure(self) -> Floats:
        """A row of measures for each guess."""
        return stack([*self._from_own_title(), *self._from_other_titles()])

    def _table(self, term: Ints) -> Floats:
        cell = term * self._shape[1] + self._guesses.attribute
        sums = np.bincount(cell, self._belief, self._shape[0] * self._shape[1])
        return sums.reshape(self._shape).astype(np.float32)

    def _mean(self, table: Floats) -> Floats:
        first, last, attribute = self._guesses
        sums = running_sum(table)
        return ((sums[last + 1, attribute] - sums[first, attribute]) / (last - first + 1)).astype(np.float32)

    def _from_own_title(self) -> list[ArrayLike]:
        corpus, belief = self._corpus, self._belief
        first, last, attribute = self._guesses
        title = corpus.text[first]
        starts, ends = running_sum(self.starts), running_sum(self.ends)
        before = ends[first, attribute] - ends[corpus.edges[title], attribute]
        after = starts[corpus.edges[title + 1], attribute] - starts[last + 1, attribute]
        overlapping = starts[last + 1] - ends[first]
        own = overlapping[np.arange(len(first)), attribute]
        rivals = self.cover.sum(axis=1, keepdims=True) - self.cover
        same_text = mix(mix(corpus.span_keys(first, last)[WORD], _keys(title)), _keys(attribute))
        group = _keys(title * self._shape[1] + attribute)
        best = _group_max(group, belief)
        masses = [
            before,
            after,
            own - belief,
            overlapping.sum(axis=1) - own,
            _group_sum(same_text, belief) - belief,
            _group_sum(_keys(first * corpus.size + last), belief) - belief,
            self.starts[first, attribute] - belief,
            self.ends[last, attribute] - belief,
            self.ends[first - 1].sum(axis=1),
            self.starts[last + 1].sum(axis=1),
            self._mean(self.cover),
            self._mean(rivals),
            *(
                table[at, attribute]
                for table in (self.cover, rivals)
                for at in (first - 1, first, last, last + 1)
            ),
        ]
        odds = np.log((belief + 1e-4) / (1 - belief + 1e-4)) / 4
        return [odds, belief, best, belief / (best + 1e-3), *(np.sqrt(np.clip(m, 0, 4)) for m in masses)]

    def _from_other_titles(self) -> list[ArrayLike]:
        corpus = self._corpus
        first, last, attribute = self._guesses
        words, gaps = corpus.keys[WITHOUT_NUMBERS], corpus.gap_keys
        place = np.arange(corpus.size) - corpus.edges[corpus.text]
        left = corpus.edges[corpus.text + 1] - np.arange(corpus.size)
        label_before, label_after = self._neighbouring_labels()
        columns: list[ArrayLike] = []
        word_before, word_after = mix(np.roll(words, 1), gaps), np.roll(mix(words, gaps), -1)
        for keys in (
            word_before,
            words,
            mix(label_before, gaps),
            _keys(place),
            np.roll(corpus.links[WITHOUT_NUMBERS], 1),
        ):
            columns += self._rate(self.starts, keys, first)
        for keys in (
            word_after,
            words,
            mix(label_after, np.roll(gaps, -1)),
            _keys(left),
            np.roll(corpus.links[WITHOUT_NUMBERS], -2),
        ):
            columns += self._rate(self.ends, keys, last)
        columns.append(np.sqrt(self._mean(_others_mean(corpus.keys[WORD], self.cover)[0])))
        columns.append(
            np.sqrt(
                self._mean(
                    _others_mean(corpus.keys[WORD], self.cover.sum(axis=1, keepdims=True) - self.cover)[0]
                )
            )
        )
        for keys in corpus.span_keys(first, last)[[WORD, WITHOUT_NUMBERS, SHAPE, KIND]]:
            rate, count = _others_mean(mix(keys, _keys(attribute)), self._belief[:, None])
            columns += [np.sqrt(rate[:, 0]), count / (count + 3)]
        per_title = (self.starts.sum(axis=0) + 0.5) / (corpus.text_count + 1)
        return [*columns, np.sqrt(per_title[attribute]), *self._order_fit()]

    def _rate(self, table: Floats, keys: Keys, at: Ints) -> list[ArrayLike]:
        """How often other terms with the same key start (or end) such a value, and their share of all."""
        attribute = self._guesses.attribute
        rate, count = _others_mean(keys, table)
        rate, count = rate[at, attribute], count[at]
        share = rate * (count + 1) / (table.sum(axis=0)[attribute] + 1)
        return [np.sqrt(rate), np.sqrt(share), count / (count + 3)]

    def _neighbouring_labels(self) -> tuple[Keys, Keys]:
        """For each term, the nearest label before it and after it, and whether that one touches it."""
        corpus = self._corpus
        here = np.arange(corpus.size)
        label = np.where(corpus.is_term, self.cover.argmax(axis=1) + 1, 0)
        is_labelled = (self.cover.max(axis=1) > _LABELLED) | ~corpus.is_term
        before = np.roll(np.maximum.accumulate(np.where(is_labelled, here, 0)), 1)
        after = np.roll(np.minimum.accumulate(np.where(is_labelled, here, here[-1])[::-1])[::-1], -1)
        return _keys(2 * label[before] + (here - before == 1)), _keys(2 * label[after] + (after - here == 1))

    def _order_fit(self) -> list[ArrayLike]:
        """How far the values before and after each guess are those that usually come before and after it."""
        corpus = self._corpus
        first, last, attribute = self._guesses
        starts, ends = running_sum(self.starts), running_sum(self.ends)
        before = np.minimum(ends[:-1] - ends[corpus.edges[corpus.text]], 1)
        after = np.minimum(starts[corpus.edges[corpus.text + 1]] - starts[1:], 1)
        precedes = before.T @ self.starts  # how often the row's attribute comes before the column's
        lean = (precedes - precedes.T) / (precedes + precedes.T + 3)
        columns: list[ArrayLike] = []
        for others, leaning, at in ((before, lean, first), (after, lean.T, last)):
            for part in (np.maximum(leaning, 0), np.maximum(-leaning, 0)):
                columns.append(np.log1p(np.maximum(others @ part**2, 0)[at, attribute]))
        return columns


def _keys(numbers: Ints) -> Keys:
    return numbers.astype(np.uint64)


def _group_sum(keys: Keys, values: Floats) -> Floats:
    _, group = np.unique(keys, return_inverse=True)
    return np.bincount(group, values)[group].astype(np.float32)


def _group_max(keys: Keys, values: Floats) -> Floats:
    _, group = np.unique(keys, return_inverse=True)
    largest = np.zeros(len(values), np.float32)
    np.maximum.at(largest, group, values)
    return largest[group]


def _others_mean(keys: Keys, table: Floats) -> tuple[Floats, Ints]:
    """For each row, the mean of the other rows with its key (shrunk towards 0), and how many they are."""
    _, group, counts = np.unique(keys, return_inverse=True, return_counts=True)
    sums = np.stack([np.bincount(group, column) for column in table.T], axis=1)
    return (np.maximum(sums[group] - table, 0) / counts[group, None]).astype(np.float32), counts[group] - 1
