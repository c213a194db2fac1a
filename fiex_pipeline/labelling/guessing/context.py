"""Reinforcement for the guesser: what the last round's beliefs say of each guess.

They speak from its own title (rivals, neighbours) and from all the others (order, cue words, place).
"""

import numpy as np

from fiex_pipeline.labelling.guessing.corpus import (
    KIND,
    SENSE,
    SHAPE,
    WITHOUT_NUMBERS,
    WORD,
    Floats,
    Ints,
    Keys,
    TermCorpus,
    Views,
    mix,
    running_sum,
)
from fiex_pipeline.labelling.guessing.measures import Columns, Measures, join, stack
from fiex_pipeline.labelling.guessing.spans import Guesses

_LABELLED = 0.4  # the belief at which a term counts as its attribute's, when order is counted


class Beliefs:
    """By term and attribute, the belief that a value starts at the term, ends at it, or covers it."""

    def __init__(self, corpus: TermCorpus, guesses: Guesses, belief: Floats, attribute_count: int) -> None:
        self._corpus, self._guesses, self._belief = corpus, guesses, belief
        self._shape = corpus.size, attribute_count
        self.starts, self.ends = self._table(guesses.first), self._table(guesses.last)
        self.cover: Floats = np.maximum(np.cumsum(self.starts - self.ends, axis=0) + self.ends, 0)

    def measure(self) -> Measures:
        """A row of measures for each guess."""
        own, others = stack(self._from_own_title()), stack(self._from_other_titles())
        return join([own.at("title"), others.at("collection")])

    def _table(self, term: Ints) -> Floats:
        cell = term * self._shape[1] + self._guesses.attribute
        sums = np.bincount(cell, self._belief, self._shape[0] * self._shape[1])
        return sums.reshape(self._shape).astype(np.float32)

    def _mean(self, table: Floats) -> Floats:
        first, last, attribute = self._guesses
        sums = running_sum(table)
        return ((sums[last + 1, attribute] - sums[first, attribute]) / (last - first + 1)).astype(np.float32)

    def _from_own_title(self) -> Columns:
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
        ends_of_span = {"before": first - 1, "first": first, "last": last, "after": last + 1}
        masses = {
            "own_before": before,
            "own_after": after,
            "own_overlapping": own - belief,
            "rivals_overlapping": overlapping.sum(axis=1) - own,
            "same_text": _group_sum(same_text, belief) - belief,
            "same_span": _group_sum(_keys(first * corpus.size + last), belief) - belief,
            "same_start": self.starts[first, attribute] - belief,
            "same_end": self.ends[last, attribute] - belief,
            "value_ends_before": self.ends[first - 1].sum(axis=1),
            "value_starts_after": self.starts[last + 1].sum(axis=1),
            "own_cover": self._mean(self.cover),
            "rivals_cover": self._mean(rivals),
            **{f"own_cover_{name}": self.cover[at, attribute] for name, at in ends_of_span.items()},
            **{f"rivals_cover_{name}": rivals[at, attribute] for name, at in ends_of_span.items()},
        }
        return {
            "odds": np.log((belief + 1e-4) / (1 - belief + 1e-4)) / 4,
            "belief": belief,
            "best_belief": best,
            "belief_to_best": belief / (best + 1e-3),
            **{name: np.sqrt(np.clip(mass, 0, 4)) for name, mass in masses.items()},
        }

    def _from_other_titles(self) -> Columns:
        corpus = self._corpus
        first, last, attribute = self._guesses
        words, gaps = corpus.keys[WITHOUT_NUMBERS], corpus.gap_keys
        label_before, label_after = self._neighbouring_labels()
        at_starts = {
            "word_before": mix(np.roll(words, 1), gaps),
            "first_word": words,
            "label_before": mix(label_before, gaps),
            "place": _keys(np.arange(corpus.size) - corpus.edges[corpus.text]),
            "two_words_before": np.roll(corpus.links[WITHOUT_NUMBERS], 1),
        }
        at_ends = {
            "word_after": np.roll(mix(words, gaps), -1),
            "last_word": words,
            "label_after": mix(label_after, np.roll(gaps, -1)),
            "place_from_end": _keys(corpus.edges[corpus.text + 1] - np.arange(corpus.size)),
            "two_words_after": np.roll(corpus.links[WITHOUT_NUMBERS], -2),
        }
        columns: Columns = {}
        for table, contexts, at in ((self.starts, at_starts, first), (self.ends, at_ends, last)):
            for name, keys in contexts.items():
                columns |= self._rate(name, table, keys, at)
        rivals = self.cover.sum(axis=1, keepdims=True) - self.cover
        for name, cover in (("words_as_own", self.cover), ("words_as_rivals", rivals)):
            columns[name] = np.sqrt(self._mean(_others_mean(corpus.keys[WORD], cover)[0]))
        span_keys = corpus.span_keys(first, last)
        for view in (WORD, WITHOUT_NUMBERS, SHAPE, KIND, SENSE):
            rate, count = _others_mean(mix(span_keys[view], _keys(attribute)), self._belief[:, None])
            columns[f"same_{Views._fields[view]}_rate"] = np.sqrt(rate[:, 0])
            columns[f"same_{Views._fields[view]}_count"] = count / (count + 3)
        per_title = (self.starts.sum(axis=0) + 0.5) / (corpus.text_count + 1)
        return columns | {"values_a_title": np.sqrt(per_title[attribute])} | self._order_fit()

    def _rate(self, name: str, table: Floats, keys: Keys, at: Ints) -> Columns:
        """How often other terms with the same key start (or end) such a value, and their share of all."""
        attribute = self._guesses.attribute
        rate, count = _others_mean(keys, table)
        rate, count = rate[at, attribute], count[at]
        share = rate * (count + 1) / (table.sum(axis=0)[attribute] + 1)
        return {
            f"{name}_rate": np.sqrt(rate),
            f"{name}_share": np.sqrt(share),
            f"{name}_count": count / (count + 3),
        }

    def _neighbouring_labels(self) -> tuple[Keys, Keys]:
        """For each term, the nearest label before it and after it, and whether that one touches it."""
        corpus = self._corpus
        here = np.arange(corpus.size)
        label = np.where(corpus.is_term, self.cover.argmax(axis=1) + 1, 0)
        is_labelled = (self.cover.max(axis=1) > _LABELLED) | ~corpus.is_term
        before = np.roll(np.maximum.accumulate(np.where(is_labelled, here, 0)), 1)
        after = np.roll(np.minimum.accumulate(np.where(is_labelled, here, here[-1])[::-1])[::-1], -1)
        return _keys(2 * label[before] + (here - before == 1)), _keys(2 * label[after] + (after - here == 1))

    def _order_fit(self) -> Columns:
        """How far the values before and after each guess are those that usually come before and after it."""
        corpus = self._corpus
        first, last, attribute = self._guesses
        starts, ends = running_sum(self.starts), running_sum(self.ends)
        before = np.minimum(ends[:-1] - ends[corpus.edges[corpus.text]], 1)
        after = np.minimum(starts[corpus.edges[corpus.text + 1]] - starts[1:], 1)
        precedes = before.T @ self.starts  # how often the row's attribute comes before the column's
        lean = (precedes - precedes.T) / (precedes + precedes.T + 3)
        columns: Columns = {}
        for side, others, leaning, at in (("before", before, lean, first), ("after", after, lean.T, last)):
            for fit, part in (("usual", np.maximum(leaning, 0)), ("unusual", np.maximum(-leaning, 0))):
                columns[f"{fit}_values_{side}"] = np.log1p(np.maximum(others @ part**2, 0)[at, attribute])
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
