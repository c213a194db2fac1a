"""Scores the candidate pairs: first each by itself, then among its rivals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fiex_pipeline.matching.arrays import Array, Pairs
from fiex_pipeline.matching.candidates import candidate_pairs
from fiex_pipeline.matching.comparison import Comparison
from fiex_pipeline.matching.context import NO_RIVAL, Context
from fiex_pipeline.matching.corpus import Corpus
from fiex_pipeline.matching.differences import Topic, differences, settlement
from fiex_pipeline.matching.entries import Entry
from fiex_pipeline.matching.features import DETAILED, QUICK
from fiex_pipeline.matching.rivalry import IN_CONTEXT, TOPIC_BITS, ComparisonInContext
from fiex_pipeline.scoring import Decision, FeatureSet

_ALL_FEATURES = FeatureSet[int]()
for _features in (QUICK, DETAILED, IN_CONTEXT):
    _ALL_FEATURES.include(_features)

FIRST = Decision(Path(__file__).with_name("first.weights.json"), QUICK, "yes or no")
FINAL = Decision(Path(__file__).with_name("final.weights.json"), _ALL_FEATURES, "yes or no")

# The labelled sets state no part numbers, have no computers, and often count a used copy or another colour as
# the product. So these are set by hand: the chance that two offers of one model are one product despite this.
CHANCE_DESPITE = {
    Topic.CONDITION: 0.5,
    Topic.PART_NUMBER: 0.5,
    Topic.CONFIGURATION: 0.5,
    Topic.SIZE: 0.7,
    Topic.COLOUR: 0.7,
}

_SUREST = 0.999  # only an identifier gives 1
_SETTLED_SCORE = 12.0
_NEIGHBOURS_BY_IDENTIFIER = 8


@dataclass(frozen=True)
class Shortlist:
    """The pairs that are worth a second score."""

    corpus: Corpus
    pairs: Pairs
    is_settled: Array
    topics: Array  # the bits of what each pair differs in, where that forbids nothing
    context: Context

    def batch(self, at: Array | slice) -> ComparisonInContext:
        return ComparisonInContext(self.corpus, self.pairs, self.context, self.topics, at)

    def probabilities(self) -> Array:
        chances = np.concatenate(
            [np.zeros(0), *(FINAL.probabilities(self.batch(at)) for at in self.pairs.batches())]
        )
        for topic, chance in CHANCE_DESPITE.items():
            chances[self.topics & TOPIC_BITS[topic] > 0] *= chance
        return np.where(self.is_settled, 1.0, np.minimum(chances, _SUREST))


def candidates(corpus: Corpus) -> Pairs:
    also = np.array(list(_sharing_an_identifier(corpus.entries)), np.int32).reshape(-1, 2)
    return candidate_pairs(corpus, Pairs(also[:, 0], also[:, 1]))


def first_scores(corpus: Corpus, pairs: Pairs) -> Array:
    scores = (FIRST.scores(Comparison(corpus, pairs.at(at))) for at in pairs.batches())
    return np.concatenate([np.zeros(0), *scores])


def shortlist(corpus: Corpus, pairs: Pairs, scores: Array) -> Shortlist:
    """A pair that is forbidden is left out, and so is nobody's rival."""
    entries = corpus.entries
    has_id = np.array([bool(entry.facts.gtin or entry.facts.mpn) for entry in entries], bool)
    is_settled, is_kept = np.zeros((2, len(scores)), bool)
    topics = np.zeros(len(scores), np.int16)
    may_be_settled = has_id[pairs.a] | has_id[pairs.b]
    is_likely = (scores > NO_RIVAL) | (
        (corpus.model[pairs.a] == corpus.model[pairs.b]) & (corpus.model[pairs.a] > 0)
    )
    for at in np.flatnonzero(is_likely | may_be_settled):
        a, b = entries[pairs.a[at]], entries[pairs.b[at]]
        settled = may_be_settled[at] and settlement(a, b) is not None
        found = differences(a, b) if settled or is_likely[at] else None
        if found is not None and not any(each.forbids for each in found):
            is_kept[at], is_settled[at] = True, settled
            topics[at] = sum({TOPIC_BITS[each.topic] for each in found})
    scores = np.where(is_settled, _SETTLED_SCORE, np.maximum(scores, NO_RIVAL))[is_kept]
    kept = pairs.at(is_kept)
    return Shortlist(corpus, kept, is_settled[is_kept], topics[is_kept], Context(corpus, kept, scores))


def _sharing_an_identifier(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Their titles may have no word in common."""
    stated = {entry.facts.mpn for entry in entries}
    holders: dict[object, list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        if entry.facts.gtin:
            holders[entry.facts.gtin, entry.facts.condition].append(place)
        if model := entry.model:
            holders[model].append(place)
        for number in stated.intersection(entry.part_numbers):
            holders[number, entry.facts.condition].append(place)
    for places in holders.values():
        for at, place in enumerate(places):
            yield from ((place, other) for other in places[at + 1 : at + 1 + _NEIGHBOURS_BY_IDENTIFIER])
