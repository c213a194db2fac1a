"""Features: the named facts about a candidate that a decision weighs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Candidate = TypeVar("Candidate")
Part = TypeVar("Part")
Result = TypeVar("Result")
Floats = NDArray[np.float64]
Sign = Literal[-1, 0, 1]


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    meaning: str
    function: Callable[[Any], Any]
    kind: Literal["number", "column", "words"] = "number"
    sign: Sign = 0  # if not 0, training lets the feature move a score in this direction only
    fixed: float | None = None  # a weight set by hand, for what the labelled pages cannot show


class FeatureSet(Generic[Candidate]):
    """The features of one kind of candidate. Each is a function, and takes the function's name.

    >>> features = FeatureSet[str]()
    >>> @features.number("The text is in capitals.")
    ... def capitals(text): return text.isupper()
    >>> compute(list(features), ["SALE", "Kettle"]).tolist()
    [[1.0], [0.0]]
    """

    def __init__(self) -> None:
        self._features: dict[str, Feature] = {}

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features.values())

    def add(
        self,
        name: str,
        meaning: str,
        function: Callable[[Candidate], float],
        *,
        sign: Sign = 0,
        fixed: float | None = None,
    ) -> None:
        """Declare a number without a decorator, for a lambda or in a loop."""
        self._declare(Feature(name, meaning, function, "number", sign, fixed))

    def number(
        self, meaning: str, *, sign: Sign = 0, fixed: float | None = None
    ) -> Callable[[Callable[[Candidate], Result]], Callable[[Candidate], Result]]:
        """Declare a function that gives a number or a bool for one candidate."""
        return self._decorator(meaning, "number", sign, fixed)

    def column(
        self, meaning: str, *, sign: Sign = 0, fixed: float | None = None
    ) -> Callable[[Callable[[Sequence[Candidate]], ArrayLike]], Callable[[Sequence[Candidate]], ArrayLike]]:
        """Declare a function that sees all the rivals at once and gives a number for each, such as a rank."""
        return self._decorator(meaning, "column", sign, fixed)

    def words(
        self, meaning: str
    ) -> Callable[[Callable[[Candidate], Iterable[str]]], Callable[[Candidate], Iterable[str]]]:
        """Declare a function that gives words. Training learns a weight for each that several stores use."""
        return self._decorator(meaning, "words", 0, None)

    def include(self, shared: "FeatureSet[Part]", part: Callable[[Candidate], Part] | None = None) -> None:
        """Take over another set's features. They are computed on `part(candidate)`, if that is given."""
        for feature in shared:
            self._declare(feature if part is None else _of_part(feature, part))

    def _decorator(
        self, meaning: str, kind: Literal["number", "column", "words"], sign: Sign, fixed: float | None
    ) -> Callable[[Any], Any]:
        def declare(function: Any) -> Any:
            self._declare(Feature(function.__name__.lstrip("_"), meaning, function, kind, sign, fixed))
            return function

        return declare

    def _declare(self, feature: Feature) -> None:
        if feature.name in self._features:
            raise ValueError(f"The feature {feature.name} is declared twice.")
        self._features[feature.name] = feature


def _of_part(feature: Feature, part: Callable[[Any], Any]) -> Feature:
    function = feature.function
    if feature.kind == "column":
        return replace(feature, function=lambda candidates: function(list(map(part, candidates))))
    return replace(feature, function=lambda candidate: function(part(candidate)))


def compute(features: Sequence[Feature], candidates: Sequence[Any]) -> Floats:
    """A matrix with a row for each candidate and a column for each feature. None may be of words."""
    if all(feature.kind == "column" for feature in features):  # arrays need not pass through a list
        columns = [feature.function(candidates) for feature in features]
        return np.array(columns, dtype=np.float64).reshape(len(features), len(candidates)).T
    values: list[float] = []
    for feature in features:
        if feature.kind == "column":
            values.extend(feature.function(candidates))
        else:
            values.extend(map(feature.function, candidates))
    return np.array(values, dtype=np.float64).reshape(len(features), len(candidates)).T
