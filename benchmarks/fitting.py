"""Fits the tables of weights of scored decisions, and holds whole stores out to judge them."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from fiex_pipeline.scoring import Features, Weights

Table = dict[str, float]


class Choice(NamedTuple):
    """Rival candidates, and which of them are right."""

    candidates: Sequence[Features]
    right: Sequence[bool]
    importance: float = 1.0


def yes_or_no(features: Features, is_right: bool, importance: float = 1.0) -> Choice:
    """Logistic regression is a choice between a candidate and nothing."""
    return Choice([{"bias": 1.0, **features}, {}], [is_right, not is_right], importance)


def fit(
    names: Sequence[str],
    choices: Iterable[Choice],
    penalty: float = 1.0,
    prior: Mapping[str, float] | None = None,
) -> Table:
    """A conditional logit (McFadden, 1974). `penalty` draws the weights towards `prior`, or towards 0."""
    usable = [choice for choice in choices if any(choice.right)]
    column = {name: place for place, name in enumerate(names)}
    rows = [candidate for choice in usable for candidate in choice.candidates]
    cells = [(at, column[name], float(value)) for at, row in enumerate(rows) for name, value in row.items()]
    row_of, column_of, values = zip(*cells, strict=True)
    matrix = csr_array((values, (row_of, column_of)), shape=(len(rows), len(names)))
    right = np.array([is_right for choice in usable for is_right in choice.right])
    sizes = [len(choice.right) for choice in usable]
    starts, group = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(usable)), sizes)
    importance = np.array([choice.importance for choice in usable])
    centre = np.array([(prior or {}).get(name, 0.0) for name in names], dtype=float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        right_scores = np.where(right, scores, -1e9)
        of_all, of_right = (np.logaddexp.reduceat(each, starts) for each in (scores, right_scores))
        excess = np.exp(scores - of_all[group]) - np.exp(right_scores - of_right[group])
        drift = weights - centre
        value = importance @ (of_all - of_right) + penalty * drift @ drift / 2
        return value, matrix.T @ (excess * importance[group]) + penalty * drift

    fitted = minimize(loss, centre, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def folds(stores: Iterable[str], count: int = 5) -> list[set[str]]:
    """The stores to hold out, for each round of cross-validation."""
    ordered = sorted(set(stores))
    return [set(ordered[start::count]) for start in range(count)]


@contextmanager
def using(weights: Weights, table: Table) -> Iterator[None]:
    """Let this process decide by another table, such as one that was fitted without some stores."""
    vars(weights)["table"] = table
    try:
        yield
    finally:
        del vars(weights)["table"]


def save(weights: Weights, table: Table, script: str, data: str) -> None:
    content = {"script": script, "data": data, "weights": {name: table[name] for name in weights.features}}
    weights.path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
