"""Matching for the guesser: measures of how much a span looks like a value of an attribute.

None of them is tied to a word or to an attribute, which is why one set of weights serves every category.
"""

import numpy as np

from fiex_pipeline.labelling.guessing.corpus import (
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
from fiex_pipeline.labelling.guessing.examples import Examples, Tally
from fiex_pipeline.labelling.guessing.measures import Columns, Measures, join, stack
from fiex_pipeline.labelling.guessing.spans import Guesses

_ODDS_SCALE = 4
_AT_AN_EDGE, _BESIDE = 5, 7  # how many of a term's measures are taken at a span's ends, and next to them
_VIEWS = Views._fields


def occurrences(keys: Keys) -> Ints:
    """How often each key occurs among the keys."""
    _, row, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[row]


class Content:
    """Tables by term and attribute, from which any span's measures are picked or summed."""

    def __init__(self, corpus: TermCorpus, examples: Examples, first: Ints, last: Ints) -> None:
        self._corpus, self._examples = corpus, examples
        known = self._known_cover(first, last)
        self._known_sums = running_sum(known[0])
        keys = corpus.span_keys(first, last)[WORD]
        self._in_collection = Tally(keys, np.zeros(len(keys), np.intp), 1)
        self._by_attribute = self._attribute_measures(known)
        self._terms = terms = self._term_measures(known)
        links = zip(_VIEWS, examples.links, corpus.links, strict=True)
        self._links = stack({view: np.log1p(tally[keys]) / 2 for view, tally, keys in links})
        self._opening = join([stack(self._odds_by_view(examples.firsts)), terms.first(_AT_AN_EDGE)])
        self._closing = join([stack(self._odds_by_view(examples.lasts)), terms.first(_AT_AN_EDGE)])
        self._term_sums, self._link_sums = running_sum(terms.values), running_sum(self._links.values > 0)
        self._words = self._word_measures()
        self._gaps = join([corpus.gap_traits, self._cohesion()])
        self._word_sums, self._gap_sums = running_sum(self._words.values), running_sum(self._gaps.values)

    def measure(self, guesses: Guesses) -> Measures:
        """A row of measures for each guess."""
        first, last, attribute = guesses
        spans, span = np.unique(first * self._corpus.size + last, return_inverse=True)
        its_first, its_last = np.divmod(spans, self._corpus.size)
        size = (last - first + 1)[:, None]
        terms = self._term_sums[last + 1, attribute] - self._term_sums[first, attribute]
        links = self._link_sums[last + 1, attribute] - self._link_sums[first + 1, attribute]
        return join(
            [
                self._span_measures(its_first, its_last).at("span", span),
                self._whole_measures(its_first, its_last).at("whole", span, attribute),
                self._by_attribute.at("attribute", attribute),
                self._opening.at("first_term", first, attribute),
                self._closing.at("last_term", last, attribute),
                self._terms.first(_BESIDE).at("term_before", first - 1, attribute),
                self._terms.first(_BESIDE).at("term_after", last + 1, attribute),
                self._links.at("link_before", first, attribute),
                self._links.at("link_after", last + 1, attribute),
                self._terms.made_into("mean_term", terms / size),
                self._links.made_into("known_links", (links + 0.5) / (size - 0.5)),
            ]
        )

    def _span_measures(self, first: Ints, last: Ints) -> Measures:
        """What needs no attribute: the span's place, its letter case, and the punctuation in and round it."""
        corpus, words, gaps = self._corpus, self._words, self._gaps
        start, end = corpus.edges[corpus.text[first]], corpus.edges[corpus.text[first] + 1]
        size = last - first + 1
        place: Columns = {
            "terms_before": np.log(first - start) / 3,
            "terms_after": np.log(end - last) / 3,
            "place": (first - start) / (end - start),
            "size": np.log(size) / 2,
        }
        inner_gaps = self._gap_sums[last + 1] - self._gap_sums[first + 1]
        ends = {"word_before": first - 1, "first_word": first, "last_word": last, "word_after": last + 1}
        return join(
            [
                stack(place),
                *(words.at(name, at) for name, at in ends.items()),
                words.made_into(
                    "mean_word", (self._word_sums[last + 1] - self._word_sums[first]) / size[:, None]
                ),
                gaps.at("gap_before", first),
                gaps.at("gap_after", last + 1),
                gaps.made_into("inner_gaps", np.log1p(np.maximum(inner_gaps, 0))),
            ]
        )

    def _whole_measures(self, first: Ints, last: Ints) -> Measures:
        """Whether the span, in each view, is one of the examples, and how usual its length is."""
        corpus, examples = self._corpus, self._examples
        columns: Columns = {}
        for view, tally, keys in zip(_VIEWS, examples.wholes, corpus.span_keys(first, last), strict=True):
            counts = tally[keys]
            columns[f"{view}_is_known"] = counts > 0
            columns[f"{view}_frequency"] = np.sqrt(counts / (tally.totals + 1))
            columns[f"{view}_share"] = _share(counts)
        words = self._gap_sums[last + 1, 1] - self._gap_sums[first + 1, 1] + 1
        sizes = {"words": (words, examples.words), "terms": (last - first + 1, examples.length)}
        for name, (size, (mean, deviation)) in sizes.items():
            columns[f"excess_{name}"] = np.tanh((np.log(size)[:, None] - mean) / (2 * deviation + 0.3))
        return stack(columns | self._beside_listed_values(first, last, np.asarray(columns["word_is_known"])))

    def _beside_listed_values(self, first: Ints, last: Ints, is_listed: Floats) -> Columns:
        """Reasons to doubt a span that is not listed: a listed rival, or that a KB would hardly lack it."""
        corpus, sums = self._corpus, self._known_sums
        start, end = corpus.edges[corpus.text[first]], corpus.edges[corpus.text[first] + 1]
        inside, is_new = sums[last + 1] - sums[first], np.logical_not(is_listed)
        elsewhere = sums[end] - sums[start] > inside
        others = self._in_collection[corpus.span_keys(first, last)[WORD]] - 1
        frequency = np.sqrt(np.clip(others / (corpus.text_count + 5), 0, 1))
        return {
            "listed_elsewhere_in_title": elsewhere,
            "new_and_listed_elsewhere": is_new & elsewhere,
            "new_and_holds_a_listed": is_new & (inside > 0),
            "frequency_in_collection": frequency,
            "new_yet_frequent": is_new * frequency * np.log1p(self._examples.wholes[WORD].totals) / 2,
        }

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

    def _attribute_measures(self, known: list[Floats]) -> Measures:
        examples, corpus = self._examples, self._corpus
        sizes = examples.wholes[WORD].totals
        titles_with = [np.maximum.reduceat(cover, corpus.edges[:-1]).sum(axis=0) for cover in known]
        runs = np.add.reduceat(np.diff(known[0], axis=0, append=0) > 0, corpus.edges[:-1], dtype=np.intp)
        wholes = zip(_VIEWS[1:], examples.wholes[1:], strict=True)
        return stack(
            {
                "examples": np.log1p(sizes) / 5,
                "examples_to_most": sizes / max(sizes.max(), 1),
                "mean_words": examples.words[0],
                "spread_of_words": examples.words[1],
                "with_number": examples.with_number,
                "with_break": examples.with_break,
                **{f"{view}_novelty": tally.novelty for view, tally in wholes},
                "term_novelty": examples.terms[WORD].novelty,
                "first_term_novelty": examples.firsts[WORD].novelty,
                "last_term_novelty": examples.lasts[WORD].novelty,
                "titles_with_a_value": (titles_with[0] + 1) / (corpus.text_count + 3),
                "titles_with_other_numbers": (titles_with[1] + 1) / (corpus.text_count + 3),
                "titles_with_several": ((runs > 1).sum(axis=0) + 0.5) / (titles_with[0] + 3),
                "titles": np.log(min(corpus.text_count, 100)) / 5,
            }
        )

    def _term_measures(self, known: list[Floats]) -> Measures:
        corpus, examples = self._corpus, self._examples
        counts = examples.terms[WORD][corpus.keys[WORD]]
        in_name = np.array([[term in name for name in examples.name_terms] for term in corpus.terms])
        mean, deviation = examples.numbers
        oddness = np.tanh(np.abs(corpus.log_number[:, None] - mean) / (3 * deviation + 0.3))
        return stack(
            {
                "is_known": counts > 0,
                "share": _share(counts),
                "in_a_value": known[0],
                "in_anothers_value": known[0].sum(axis=1, keepdims=True) - known[0] > 0,
                "letter_odds": examples.letter_odds(corpus.terms)[corpus.term_id],
                "in_attributes_name": in_name[corpus.term_id],
                **self._odds_by_view(examples.terms),
                "in_a_value_with_other_numbers": known[1],
                "odd_number": oddness * corpus.is_number[:, None],
            }
        )

    def _odds_by_view(self, tallies: list[Tally]) -> Columns:
        views = zip(_VIEWS, tallies, self._corpus.keys, strict=True)
        return {f"{view}_odds": self._odds(tally, keys) for view, tally, keys in views}

    def _odds(self, tally: Tally, keys: Keys) -> Floats:
        """How much likelier each key is in an attribute's values than anywhere, as a scaled logarithm."""
        counts = tally[keys]
        anywhere = (occurrences(keys) + counts.sum(axis=1)) / (len(keys) + tally.totals.sum())
        seen = counts / (tally.totals + 1) / anywhere[:, None].astype(np.float32)
        odds: Floats = np.log(seen + tally.novelty) / _ODDS_SCALE
        return odds

    def _word_measures(self) -> Measures:
        """Each term's case and length, and how common it is in the examples, the titles and its own title."""
        corpus = self._corpus
        words = corpus.keys[WORD]
        in_own_title = occurrences(mix(words, corpus.text.astype(np.uint64)))
        in_others = (occurrences(words) - in_own_title) / (corpus.text_count + 5)
        attributes = (self._examples.terms[WORD][words] > 0).sum(axis=1)
        commonness: Columns = {
            "in_other_titles": np.sqrt(np.minimum(in_others, 1)),
            "repeated": in_own_title > 1,
            "attributes": np.log1p(attributes),
        }
        return join([corpus.traits, stack(commonness)])

    def _cohesion(self) -> Measures:
        """How regularly each term follows the one before it, and that one precedes it."""
        corpus = self._corpus
        pairs = occurrences(corpus.links[WITHOUT_NUMBERS]) - 1
        singles = occurrences(corpus.keys[WITHOUT_NUMBERS])
        return stack({"usually_follows": pairs / singles, "usually_precedes": pairs / np.roll(singles, 1)})


def _share(counts: Floats) -> Floats:
    """Each attribute's share of a key's occurrences."""
    share: Floats = counts / (counts.sum(axis=1, keepdims=True) + 0.3)
    return share
