"""The guesser's stages, put together: spans, matching, rounds of reinforcement, and joint decoding."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fiex_pipeline.labelling.guessing.content import Content
from fiex_pipeline.labelling.guessing.context import Beliefs
from fiex_pipeline.labelling.guessing.corpus import WORD, Floats, TermCorpus
from fiex_pipeline.labelling.guessing.decoding import best_cover
from fiex_pipeline.labelling.guessing.examples import examples_of
from fiex_pipeline.labelling.guessing.network import Network
from fiex_pipeline.labelling.guessing.spans import Guesses, find_spans, pair_up, terms_at
from fiex_pipeline.labelling.index import Index
from fiex_pipeline.model.offer import Value
from fiex_pipeline.model.record import Block

_SPANS_AT_ONCE = 2000
_SHORTEST_GLUED = 3  # characters; shorter values turn up inside codes
_WORTH_KEEPING = 0.003  # the belief below which matching drops a guess
_WORTH_GIVING = 0.45  # an answer raises F1 when its chance is above half of that F1
_WORTH_GIVING_BESIDE_RULES = 0.7  # whoever describes an attribute wants few surprises in it
_LISTED = 0.2  # for a listed value, since the networks are too sure of themselves in a new category
_LEAST_GAIN = 0.01
_SURE = 0.8


class Guesser:
    """Holds some titles, the guesses about them, and the present belief in each guess."""

    def __init__(self, titles: Sequence[str], blocks: Sequence[Sequence[Block]], index: Index) -> None:
        self._titles, self._bare = titles, index.bare
        self.examples = examples_of(index)
        self.corpus = TermCorpus(titles, index.speller, list(map(_seams, blocks)))
        known = [[(block.start, block.end) for block in its] for its in blocks]
        self._first, self._last = find_spans(self.corpus, known)
        self._content = Content(self.corpus, self.examples, self._first, self._last)

    def all_guesses(self) -> Iterator[tuple[Guesses, Floats]]:
        """Every guess and its measures, in portions."""
        guesses = pair_up(self.corpus, self.examples, self._first, self._last)
        for start in range(0, len(guesses.first) or 1, _SPANS_AT_ONCE):
            portion = guesses.only(slice(start, start + _SPANS_AT_ONCE))
            yield portion, self._content.measure(portion).values

    def match(self, network: Network) -> None:
        kept = []
        for guesses, measures in self.all_guesses():
            belief = network(measures)
            keep = (belief > _WORTH_KEEPING) | self._is_listed(guesses)
            kept.append((*guesses.only(keep), measures[keep], belief[keep]))
        first, last, attribute, self._measures, self.belief = map(np.concatenate, zip(*kept, strict=True))
        self.guesses = Guesses(first, last, attribute)

    def measures_in_context(self) -> Floats:
        beliefs = Beliefs(self.corpus, self.guesses, self.belief, len(self.examples.names))
        return np.concatenate([self._measures, beliefs.measure().values], axis=1)

    def measure_names(self) -> list[str]:
        """Those of `measures_in_context`, of which matching takes the first."""
        beliefs = Beliefs(self.corpus, self.guesses, self.belief, len(self.examples.names))
        return [*self._content.measure(self.guesses).names, *beliefs.measure().names]

    def reinforce(self, network: Network) -> None:
        self.belief = network(self.measures_in_context())

    def values(self, found: Sequence[Sequence[Value]] = ()) -> list[list[Value]]:
        """Each title's best values that do not overlap, among the guesses and those `found` by rules."""
        described = [value for its in found for value in its]
        first, after = terms_at(self.corpus, [[(v.start, v.end) for v in its] for its in found])
        last = np.maximum(after - 1, first)
        candidates = Guesses(*map(np.concatenate, zip(self.guesses, (first, last, first * 0), strict=True)))
        gains = np.array(list(map(self._gain, described, last - first + 1)), np.float32)
        chosen = best_cover(self.corpus, candidates, np.concatenate([self._gains_of_guesses(), gains]))
        values: list[list[Value]] = [[] for _ in self._titles]
        for row, at in zip(self.corpus.text[candidates.first[chosen]].tolist(), chosen.tolist(), strict=True):
            values[row].append(
                self._value(row, at) if at < len(self.belief) else described[at - len(self.belief)]
            )
        return values

    def _gains_of_guesses(self) -> Floats:
        is_listed = self._is_listed(self.guesses)
        is_bare = np.array([name in self._bare for name in self.examples.names])[self.guesses.attribute]
        # What a described attribute lists has been judged already, with its cues: "for Dell".
        of_described = np.where(is_listed, 0, self.belief - _WORTH_GIVING_BESIDE_RULES)
        return np.where(is_bare, self.belief - _WORTH_GIVING + _LISTED * is_listed, of_described).astype(
            np.float32
        )

    def _is_listed(self, guesses: Guesses) -> NDArray[np.bool_]:
        counts = self.examples.wholes[WORD][self.corpus.span_keys(guesses.first, guesses.last)[WORD]]
        return counts[np.arange(len(counts)), guesses.attribute] > 0

    def _gain(self, value: Value, terms: int) -> float:
        if value.attribute in self._bare:
            return (
                _LEAST_GAIN  # a pack that was written with care means what it lists, where no guess is better
            )
        return (
            float(terms) if value.confidence >= _SURE else max(_LEAST_GAIN, value.confidence - _WORTH_GIVING)
        )

    def _value(self, row: int, at: int) -> Value:
        title, name = self._titles[row], self.examples.names[self.guesses.attribute[at]]
        start = int(self.corpus.starts[self.guesses.first[at]])
        end = _closed(title, start, int(self.corpus.ends[self.guesses.last[at]]))
        return Value(name, title[start:end], start, end, round(float(self.belief[at]), 3))


def _seams(blocks: Sequence[Block]) -> set[int]:
    """Where two known values are glued together: "8gb256gb"."""
    return {
        one.end
        for one, other in pairwise(blocks)
        if one.end == other.start and min(one.end - one.start, other.end - other.start) >= _SHORTEST_GLUED
    }


def _closed(title: str, start: int, end: int) -> int:
    """The value's end, moved past a sign that belongs to it: "SPF 50+", "Flip 14 (2021)"."""
    if title[end : end + 1] in ("+", "%") and not title[end + 1 : end + 2].isalnum():
        end += 1
    for opening, closing in ("()", "[]"):
        if title.count(opening, start, end) > title.count(closing, start, end):
            end += next((len(tail) for tail in (closing, f".{closing}") if title.startswith(tail, end)), 0)
    return end
