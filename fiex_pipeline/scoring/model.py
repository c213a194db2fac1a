"""What a weights file holds: a weight for each feature and word, and perhaps some small trees.

The trees are oblivious (Kohavi and Li, 1995): a tree asks every candidate the same few questions, and the
answers, read as the bits of a number, choose its leaf. All the trees are then a handful of array operations.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from fiex_pipeline.scoring.features import Floats


class DecisionTree(Struct, array_like=True):
    questions: list[tuple[str, float]]  # "Is this feature above this value?" The first is the lowest bit.
    leaves: list[float]


class Model(Struct):
    training: dict[str, Any] = {}  # the data, and how each kind of model did on held-out stores
    bias: float = 0.0
    learned: dict[str, float] = {}
    fixed: dict[str, float] = {}
    words: dict[str, dict[str, float]] = {}  # by feature
    trees: list[DecisionTree] = []


class Forest:
    """Trees of one depth, as arrays. `columns` gives each feature's column in the matrices to be scored."""

    def __init__(self, trees: Sequence[DecisionTree], columns: Mapping[str, int]) -> None:
        self._columns = np.array([[columns[name] for name, _ in tree.questions] for tree in trees])
        self._thresholds = np.array([[value for _, value in tree.questions] for tree in trees])
        self._bits = 1 << np.arange(self._columns.shape[1], dtype=np.uint8)
        self._leaves = np.array([tree.leaves for tree in trees]).ravel()
        self._first_leaves = np.arange(len(trees)) * len(trees[0].leaves)

    def scores(self, values: Floats) -> Floats:
        return self._sum(values[:, self._columns] > self._thresholds)

    def points(self, values: Floats) -> tuple[float, Floats]:
        """One candidate's score as a constant and a part for each feature.

        The constant is the score of a candidate whose features are all 0. Each tree's answers are then
        changed to this candidate's one by one, and the feature asked about gets the change in the score.
        """
        answers = self._thresholds < 0
        constant = float(self._sum(answers))
        points = np.zeros(len(values))
        for level in range(len(self._bits)):
            before = self._leaves[self._first_leaves + answers @ self._bits]
            answers[:, level] = values[self._columns[:, level]] > self._thresholds[:, level]
            after = self._leaves[self._first_leaves + answers @ self._bits]
            np.add.at(points, self._columns[:, level], after - before)
        return constant, points

    def _sum(self, answers: Any) -> Floats:
        total: Floats = self._leaves[self._first_leaves + answers.view(np.uint8) @ self._bits].sum(axis=-1)
        return total
