"""A table of weights, kept as readable JSON beside the code that computes its features."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from pathlib import Path

from fiex_pipeline.scoring.decision import Term

Features = Mapping[str, float]  # those that are left out count as 0


@dataclass(frozen=True)
class Weights:
    """The file holds `script`, `data` and `weights`: what made it, from what, and a number a feature."""

    path: Path
    features: tuple[str, ...]  # all that the code can compute, "bias" among them if there is one

    @cached_property
    def table(self) -> dict[str, float]:
        return dict(json.loads(self.path.read_bytes())["weights"])

    def score(self, features: Features) -> float:
        table = self.table
        return table.get("bias", 0.0) + sum(map(mul, map(table.__getitem__, features), features.values()))

    def probability(self, features: Features) -> float:
        return sigmoid(self.score(features))

    def terms(self, features: Features) -> list[Term]:
        """What the score is the sum of, the largest part first."""
        present = {"bias": 1.0, **features} if "bias" in self.table else features
        terms = (Term(name, float(value), self.table[name]) for name, value in present.items())
        return sorted((t for t in terms if t.value * t.weight), key=lambda t: -abs(t.value * t.weight))


def sigmoid(score: float) -> float:
    """
    >>> sigmoid(0), sigmoid(-1000), sigmoid(1000)
    (0.5, 0.0, 1.0)
    """
    return (1 + math.tanh(score / 2)) / 2


def softmax(scores: Sequence[float]) -> list[float]:
    """The probability of each of several rivals, of which one is right.

    >>> softmax([1000, 1000])
    [0.5, 0.5]
    """
    best = max(scores, default=0.0)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]
