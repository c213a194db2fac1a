"""Scores to probabilities, for callers that have plain numbers."""

import math
from collections.abc import Sequence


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
