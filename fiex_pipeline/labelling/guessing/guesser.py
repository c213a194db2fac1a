"""The guesser's stages, put together: spans, matching, rounds of reinforcement, and joint decoding."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from fiex_pipeline.labelling.guessing.content import Content
from fiex_pipeline.labelling.guessing.context import Beliefs
from fiex_pipeline.labelling.guessing.corpus import Corpus, Floats
from fiex_pipeline.labelling.guessing.decoding import best_cover
from fiex_pipeline.labelling.guessing.examples import examples_of
from fiex_pipeline.labelling.guessing.network import Network
from fiex_pipeline.labelling.guessing.spans import Guesses, find_spans, pair_up
from fiex_pipeline.labelling.index import Index
from fiex_pipeline.model.offer import Value
from fiex_pipeline.model.record import Block

_SPANS_AT_ONCE = 2000
_SHORTEST_GLUED = 3  # characters; shorter values turn up inside codes
_WORTH_KEEPING = 0.003  # the belief below which matching drops a guess
_WORTH_GIVING = 0.37  # an answer raises F1 when its chance is above half of that F1


class Guesser:
    """Holds some titles, the guesses about them, and the present belief in each guess."""

    def __init__(
        self,
        titles: Sequence[str],
        blocks: Sequence[Sequence[Block]],
        taken: Sequence[Sequence[Value]],
        index: Index,
    ) -> None:
        self._titles = titles
        self.examples = examples_of(index)
        self.corpus = Corpus(titles, index.speller, list(map(_seams, blocks)))
        known = [[(block.start, block.end) for block in its] for its in blocks]
        self._first, self._last = find_spans(
            self.corpus, known, [[(v.start, v.end) for v in its] for its in taken]
        )
        self._content = Content(self.corpus, self.examples, self._first, self._last)

    def all_guesses(self) -> Iterator[tuple[Guesses, Floats]]:
        """Every guess and its measures, in portions."""
        guesses = pair_up(self.corpus, self.examples, self._first, self._last)
        for start in range(0, len(guesses.first) or 1, _SPANS_AT_ONCE):
            portion = guesses.only(slice(start, start + _SPANS_AT_ONCE))
            yield portion, self._content.measure(portion)

    def match(self, network: Network) -> None:
        kept = []
        for guesses, measures in self.all_guesses():
            belief = network(measures)
            keep = belief > _WORTH_KEEPING
            kept.append((*guesses.only(keep), measures[keep], belief[keep]))
        first, last, attribute, self._measures, self.belief = map(np.concatenate, zip(*kept, strict=True))
        self.guesses = Guesses(first, last, attribute)

    def measures_in_context(self) -> Floats:
        beliefs = Beliefs(self.corpus, self.guesses, self.belief, len(self.examples.names))
        return np.concatenate([self._measures, beliefs.measure()], axis=1)

    def reinforce(self, network: Network) -> None:
        self.belief = network(self.measures_in_context())

    def values(self) -> list[list[Value]]:
        """Each title's best guesses that do not overlap."""
        chosen = best_cover(self.corpus, self.guesses, self.belief - _WORTH_GIVING)
        first, last, attribute = self.guesses.only(chosen)
        columns = self.corpus.text[first], attribute, self.corpus.starts[first], self.corpus.ends[last]
        values: list[list[Value]] = [[] for _ in self._titles]
        for (row, number, start, end), belief in zip(
            np.transpose(columns).tolist(), self.belief[chosen].tolist(), strict=True
        ):
            title = self._titles[row]
            end = _closed(title, start, end)
            values[row].append(
                Value(self.examples.names[number], title[start:end], start, end, round(belief, 3))
            )
        return values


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
