"""Labelled examples, the table that they train, and their features as matrices."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from fiex_pipeline.scoring import Decision
from fiex_pipeline.scoring.features import compute

FOLDS = 5
MODELS = ("linear", "linear with words", "trees", "trees with words")  # the simplest first


class Example(NamedTuple):
    """Some candidates, and which are right.

    They are rivals, unless the decision is "yes or no". Several may be right. If none is, the example teaches
    "none of them", or is left out of a "one of" decision.
    """

    store: str
    candidates: Sequence[Any]
    right: Sequence[bool]
    note: str = ""  # names the example in the list of misses
    importance: float = 1.0
    made_up: bool = False  # A case that was written by hand is never held out, and is in no figure.


@dataclass(frozen=True)
class Table:
    name: str
    decision: Decision[Any]
    examples: Callable[[], Iterable[Example]] | None  # None if every weight is fixed by hand
    data: str  # a sentence for the weights file, on where the examples come from
    models: Sequence[str] = MODELS
    penalty: float = 1.0  # how hard weights are drawn towards 0
    word_penalty: float = 4.0
    word_stores: int = 5  # a word is learned only if this many stores use it
    store_weight: float = 20.0  # a store counts for at most this many examples
    trees: int = 60
    depth: int = 3
    leaf_penalty: float = 3.0  # how hard a tree's leaves are drawn towards 0


def fold_of(store: str) -> int:
    """A store has the same fold in every table, so that it can be held out of all of them at once."""
    return zlib.crc32(store.encode()) % FOLDS


@dataclass
class Dataset:
    """A row is a candidate. A group is a run of rows that are rivals."""

    names: list[str]
    values: np.ndarray  # a column for each name
    vocabulary: list[tuple[str, str]]  # features and words
    words: csr_array  # a column for each entry of the vocabulary
    right: np.ndarray
    sizes: np.ndarray  # this and the rest have an entry for each group
    stores: np.ndarray
    weights: np.ndarray
    made_up: np.ndarray
    notes: np.ndarray
    allows_none: bool

    def __post_init__(self) -> None:
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.group = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.none_is_right = ~np.logical_or.reduceat(self.right, self.starts)

    def subset(self, groups: np.ndarray) -> "Dataset":
        rows = np.flatnonzero(groups[self.group])
        by_group = (self.sizes, self.stores, self.weights, self.made_up, self.notes)
        by_row = (self.names, self.values[rows], self.vocabulary, self.words[rows], self.right[rows])
        return Dataset(*by_row, *(column[groups] for column in by_group), self.allows_none)

    def losses(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each group's log loss, and each row's gradient and probability (McFadden, 1974)."""
        right_scores = np.where(self.right, scores, -1e9)
        of_all, of_right = self._log_sums(scores), self._log_sums(right_scores)
        if self.allows_none:
            of_all, of_right = np.logaddexp(of_all, 0), np.where(self.none_is_right, 0, of_right)
        shares = np.exp(scores - of_all[self.group])
        return of_all - of_right, shares - np.exp(right_scores - of_right[self.group]), shares

    def hits(self, scores: np.ndarray) -> np.ndarray:
        """Whether each group is decided rightly. The first of equal rivals wins."""
        best = np.lexsort((-scores, self.group))[self.starts]
        return np.where(self.allows_none & (scores[best] < 0), self.none_is_right, self.right[best])

    def _log_sums(self, scores: np.ndarray) -> np.ndarray:
        if len(scores) == len(self.sizes):
            return scores
        most = np.maximum.reduceat(scores, self.starts)
        return most + np.log(np.add.reduceat(np.exp(scores - most[self.group]), self.starts))


def encode(table: Table) -> Dataset:
    """Compute the features of the table's examples. No candidate is kept, so their pages can be freed."""
    decision = table.decision
    numbers = [feature for feature in decision.features if feature.kind != "words"]
    wordy = [feature for feature in decision.features if feature.kind == "words"]
    vocabulary: dict[tuple[str, str], int] = {}
    blocks, right, groups, word_columns, word_ends = [], [], [], [], [0]
    for example in table.examples():
        count = len(example.candidates)
        if count != len(example.right):
            raise ValueError(f"{example.note or example.store}: each candidate needs one label.")
        if not count or (decision.kind == "one of" and not any(example.right)):
            continue
        blocks.append(compute(numbers, example.candidates))
        right.extend(example.right)
        for candidate in example.candidates:
            found = sorted({(one.name, word) for one in wordy for word in one.function(candidate)})
            word_columns.extend(vocabulary.setdefault(entry, len(vocabulary)) for entry in found)
            word_ends.append(len(word_columns))
        about = (example.store, example.importance, example.made_up, example.note)
        groups.extend([(1, *about)] * count if decision.kind == "yes or no" else [(count, *about)])
    sizes, stores, importance, made_up, notes = zip(*groups, strict=True)
    totals: Counter[str] = Counter()
    for store, weight in zip(stores, importance, strict=True):
        totals[store] += min(weight, 1)
    scale = [min(1, table.store_weight / totals[store]) for store in stores]
    shape = (len(right), len(vocabulary))
    return Dataset(
        names=[feature.name for feature in numbers],
        values=np.vstack(blocks),
        vocabulary=list(vocabulary),
        words=csr_array((np.ones(len(word_columns)), np.array(word_columns, int), word_ends), shape=shape),
        right=np.array(right, bool),
        sizes=np.array(sizes),
        stores=np.array(stores),
        weights=np.array(importance) * scale,
        made_up=np.array(made_up),
        notes=np.array(notes, object),
        allows_none=decision.kind != "one of",
    )
