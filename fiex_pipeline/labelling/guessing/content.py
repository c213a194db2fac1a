"""Matching for the guesser: measures of how much a span looks like a value of an attribute.

None of them is tied to a word or to an attribute, which is why one set of weights serves every category.
"""

import numpy as np
from numpy.typing import ArrayLike

from fiex_pipeline.labelling.guessing.corpus import (
    WITHOUT_NUMBERS,
    WORD,
    Corpus,
    Floats,
    Ints,
    Keys,
    mix,
    running_sum,
)
from fiex_pipeline.labelling.guessing.examples import Examples, Tally
from fiex_pipeline.labelling.guessing.spans import Guesses

_ODDS_SCALE = 4


def stack(columns: list[ArrayLike]) -> Floats:
    return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)


def occurrences(keys: Keys) -> Ints:
    """How often each key occurs among the keys."""
    _, row, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[row]


class Content:
    """Tables by term and attribute, from which any span's measures are picked or summed."""

    def __init__(self, corpus: Corpus, examples: Examples, first: Ints, last: Ints) -> None:
        self._corpus, self._examples = corpus, examples
        known = self._known_cover(first, last)
        self._by_attribute = self._attribute_measures(known)
        by_term = self._term_measures(known)
        by_link = stack(
            [np.log1p(tally[keys]) / 2 for tally, keys in zip(examples.links, corpus.links, strict=True)]
        )
        self._beside = by_term[:, :, :7]
        self._links = by_link
        self._opening = np.concatenate([self._edge_odds(examples.firsts), by_term[:, :, :5]], axis=2)
        self._closing = np.concatenate([self._edge_odds(examples.lasts), by_term[:, :, :5]], axis=2)
        self._term_sums, self._link_sums = running_sum(by_term), running_sum(by_link > 0)
        self._words = self._word_measures()
        self._gaps = np.concatenate([corpus.gap_traits, self._cohesion()], axis=1)
        self._word_sums, self._gap_sums = running_sum(self._words), running_sum(self._gaps)

    def measure(self, guesses: Guesses) -> Floats:
        """A row of measures for each guess."""
        first, last, attribute = guesses
        spans, span = np.unique(first * self._corpus.size + last, return_inverse=True)
        its_first, its_last = np.divmod(spans, self._corpus.size)
        size = (last - first + 1)[:, None]
        return np.concatenate(
            [
                self._span_measures(its_first, its_last)[span],
                self._whole_measures(its_first, its_last)[span, attribute],
                self._by_attribute[attribute],
                self._opening[first, attribute],
                self._closing[last, attribute],
                self._beside[first - 1, attribute],
                self._beside[last + 1, attribute],
                self._links[first, attribute],
                self._links[last + 1, attribute],
                (self._term_sums[last + 1, attribute] - self._term_sums[first, attribute]) / size,
                (self._link_sums[last + 1, attribute] - self._link_sums[first + 1, attribute] + 0.5)
                / (size - 0.5),
            ],
            axis=1,
            dtype=np.float32,
        )

    def _span_measures(self, first: Ints, last: Ints) -> Floats:
        """What needs no attribute: the span's place, its letter case, and the punctuation in and round it."""
        corpus = self._corpus
        start, end = corpus.edges[corpus.text[first]], corpus.edges[corpus.text[first] + 1]
        size = last - first + 1
        place = [np.log(first - start) / 3, np.log(end - last) / 3, (first - start) / (end - start)]
        inner_gaps = self._gap_sums[last + 1] - self._gap_sums[first + 1]
        return np.concatenate(
            [
                stack([*place, np.log(size) / 2]),
                *(self._words[at] for at in (first - 1, first, last, last + 1)),
                (self._word_sums[last + 1] - self._word_sums[first]) / size[:, None],
                self._gaps[first],
                self._gaps[last + 1],
                np.log1p(np.maximum(inner_gaps, 0)),
            ],
            axis=1,
            dtype=np.float32,
        )

    def _whole_measures(self, first: Ints, last: Ints) -> Floats:
        """Whether the span, in each view, is one of the examples, and how usual its length is."""
        corpus, examples = self._corpus, self._examples
        columns: list[ArrayLike] = []
        for tally, keys in zip(examples.wholes, corpus.span_keys(first, last), strict=True):
            counts = tally[keys]
            columns += [counts > 0, np.sqrt(counts / (tally.totals + 1)), _share(counts)]
        spaces = self._gap_sums[last + 1, 1] - self._gap_sums[first + 1, 1]
        for size, (mean, deviation) in ((spaces + 1, examples.words), (last - first + 1, examples.length)):
            columns.append(np.tanh((np.log(size)[:, None] - mean) / (2 * deviation + 0.3)))
        return stack(columns)

    def _known_cover(self, first: Ints, last: Ints) -> list[Floats]:
        """By term and attribute: whether it lies in a known value, or in one with other numbers."""
        covers = []
        keys = self._corpus.span_keys(first, last)
        for view in (WORD, WITHOUT_NUMBERS):
            span, attribute = np.nonzero(self._examples.wholes[view][keys[view]])
            steps = np.zeros((self._corpus.size, len(self._examples.names)), np.float32)
            np.add.at(steps, (first[span], attribute), 1)
            np.add.at(steps, (last[span] + 1, attribute), -1)
            covers.append(np.minimum(np.cumsum(steps, axis=0), 1))
        return covers

    def _attribute_measures(self, known: list[Floats]) -> Floats:
        examples, corpus = self._examples, self._corpus
        sizes = examples.wholes[WORD].totals
        titles_with = [np.maximum.reduceat(cover, corpus.edges[:-1]).sum(axis=0) for cover in known]
        return stack(
            [
                np.log1p(sizes) / 5,
                sizes / max(sizes.max(), 1),
                *examples.words,
                examples.with_number,
                examples.with_break,
                *(tally.novelty for tally in examples.wholes[1:]),
                examples.terms[WORD].novelty,
                examples.firsts[WORD].novelty,
                examples.lasts[WORD].novelty,
                *((count + 1) / (corpus.text_count + 3) for count in titles_with),
                np.log(min(corpus.text_count, 100)) / 5,
            ]
        )

    def _term_measures(self, known: list[Floats]) -> Floats:
        corpus, examples = self._corpus, self._examples
        counts = examples.terms[WORD][corpus.keys[WORD]]
        odds = [self._odds(tally, keys) for tally, keys in zip(examples.terms, corpus.keys, strict=True)]
        in_name = np.array([[term in name for name in examples.name_terms] for term in corpus.terms])
        mean, deviation = examples.numbers
        oddness = np.tanh(np.abs(corpus.log_number[:, None] - mean) / (3 * deviation + 0.3))
        known_elsewhere = known[0].sum(axis=1, keepdims=True) - known[0] > 0
        return stack(
            [
                counts > 0,
                _share(counts),
                known[0],
                known_elsewhere,
                examples.letter_odds(corpus.terms)[corpus.term_id],
                in_name[corpus.term_id],
                *odds,
                known[1],
                oddness * corpus.is_number[:, None],
            ]
        )

    def _edge_odds(self, tallies: list[Tally]) -> Floats:
        return stack(
            [self._odds(tally, keys) for tally, keys in zip(tallies, self._corpus.keys, strict=True)]
        )

    def _odds(self, tally: Tally, keys: Keys) -> Floats:
        """How much likelier each key is in an attribute's values than anywhere, as a scaled logarithm."""
        counts = tally[keys]
        anywhere = (occurrences(keys) + counts.sum(axis=1)) / (len(keys) + tally.totals.sum())
        seen = counts / (tally.totals + 1) / anywhere[:, None].astype(np.float32)
        odds: Floats = np.log(seen + tally.novelty) / _ODDS_SCALE
        return odds

    def _word_measures(self) -> Floats:
        """Each term's case and length, and how common it is in the examples, the titles and its own title."""
        corpus = self._corpus
        words = corpus.keys[WORD]
        in_own_title = occurrences(mix(words, corpus.text.astype(np.uint64)))
        in_others = (occurrences(words) - in_own_title) / (corpus.text_count + 5)
        attributes = (self._examples.terms[WORD][words] > 0).sum(axis=1)
        commonness = stack([np.sqrt(np.minimum(in_others, 1)), in_own_title > 1, np.log1p(attributes)])
        return np.concatenate([corpus.traits, commonness], axis=1)

    def _cohesion(self) -> Floats:
        """How regularly each term follows the one before it, and that one precedes it."""
        corpus = self._corpus
        pairs = occurrences(corpus.links[WITHOUT_NUMBERS]) - 1
        singles = occurrences(corpus.keys[WITHOUT_NUMBERS])
        return stack([pairs / singles, pairs / np.roll(singles, 1)])


def _share(counts: Floats) -> Floats:
    """Each attribute's share of a key's occurrences."""
    share: Floats = counts / (counts.sum(axis=1, keepdims=True) + 0.3)
    return share
