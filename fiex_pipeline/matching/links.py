"""Scores the candidate pairs: first each by itself, then among its rivals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from fiex_pipeline.matching.arrays import Array, Columns, Pairs
from fiex_pipeline.matching.candidates import candidate_pairs
from fiex_pipeline.matching.context import CONTEXT_FEATURES, NO_RIVAL, Context
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.differences import differences
from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.features import PAIR_FEATURES, pair_features
from fiex_pipeline.matching.rules import part_numbers, settlement
from fiex_pipeline.scoring import Weights

FIRST = Weights(Path(__file__).with_name("first.weights.json"), ("bias", *PAIR_FEATURES))
FINAL = Weights(
    Path(__file__).with_name("final.weights.json"),
    ("bias", *PAIR_FEATURES, *CONTEXT_FEATURES, "other_details"),
)

_SETTLED_SCORE = 12.0
_NEIGHBOURS_BY_IDENTIFIER = 8


@dataclass(frozen=True)
class Shortlist:
    """The pairs that are worth a second score."""

    corpus: Corpus
    pairs: Pairs
    is_settled: Array
    details_differ: Array  # in a way that forbids nothing
    context: Context

    def features(self, at: slice) -> Columns:
        details = {"other_details": self.details_differ[at]}
        return pair_features(self.corpus, self.pairs.at(at)) | self.context.features(at) | details

    def probabilities(self) -> Array:
        scores = [score(FINAL, self.features(at)) for at in self.pairs.batches()]
        return np.where(self.is_settled, 1.0, expit(np.concatenate([np.zeros(0), *scores])))


def candidates(corpus: Corpus, asked: Sequence[tuple[int, int]] = ()) -> Pairs:
    also = np.array([*asked, *_sharing_an_identifier(corpus.entries)], np.int32).reshape(-1, 2)
    return candidate_pairs(corpus, Pairs(also[:, 0], also[:, 1]))


def first_scores(corpus: Corpus, pairs: Pairs) -> Array:
    return np.concatenate(
        [np.zeros(0), *(score(FIRST, pair_features(corpus, pairs.at(at))) for at in pairs.batches())]
    )


def shortlist(
    corpus: Corpus, pairs: Pairs, scores: Array, asked: Sequence[tuple[int, int]] = ()
) -> Shortlist:
    """A pair that is forbidden is nobody's rival. Those `asked` for are kept whatever they score."""
    entries = corpus.entries
    has_id = np.array([bool(entry.facts.gtin or entry.facts.mpn) for entry in entries], bool)
    is_settled, is_kept, details_differ = np.zeros((3, len(scores)), bool)
    may_be_settled = has_id[pairs.a] | has_id[pairs.b]
    is_likely = (scores > NO_RIVAL) | are_one_model(corpus, pairs)
    for at in np.flatnonzero(is_likely | may_be_settled):
        a, b = entries[pairs.a[at]], entries[pairs.b[at]]
        settled = may_be_settled[at] and settlement(a, b) is not None
        found = differences(a, b) if settled or is_likely[at] else None
        if found is not None and not any(each.forbids for each in found):
            is_kept[at], is_settled[at] = True, settled
            details_differ[at] = len(found) > (a.facts.is_new != b.facts.is_new)
    scores = np.where(is_settled, _SETTLED_SCORE, np.where(is_kept, np.maximum(scores, NO_RIVAL), NO_RIVAL))
    for first, second in asked:
        is_kept |= (pairs.a == min(first, second)) & (pairs.b == max(first, second))
    kept = pairs.at(is_kept)
    return Shortlist(
        corpus, kept, is_settled[is_kept], details_differ[is_kept], Context(corpus, kept, scores[is_kept])
    )


def are_one_model(corpus: Corpus, pairs: Pairs) -> Array:
    return np.asarray((corpus.model[pairs.a] == corpus.model[pairs.b]) & (corpus.model[pairs.a] > 0))


def score(weights: Weights, columns: Columns) -> Array:
    table = weights.table
    return np.asarray(table["bias"] + sum(table[name] * values for name, values in columns.items()))


def _sharing_an_identifier(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Their titles may have no word in common."""
    stated = {entry.facts.mpn for entry in entries}
    holders: dict[object, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        if entry.facts.gtin:
            holders[entry.facts.gtin, entry.facts.condition].append(place)
        if model := entry.model:
            holders[model].append(place)
        for number in stated.intersection(part_numbers(entry)):
            holders[number, entry.facts.condition].append(place)
    for places in holders.values():
        for at, place in enumerate(places):
            yield from ((place, other) for other in places[at + 1 : at + 1 + _NEIGHBOURS_BY_IDENTIFIER])
