"""A scored decision: features, the trained model that weighs them, and the sum that explains a score."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple

import msgspec
import numpy as np

from fiex_pipeline.scoring.features import Candidate, FeatureSet, Floats, compute
from fiex_pipeline.scoring.model import Forest, Model

Kind = Literal["yes or no", "one of", "one or none"]


class Term(NamedTuple):
    """One feature's part of a score."""

    feature: str
    value: float
    weight: float
    meaning: str = ""

    @property
    def points(self) -> float:
        return self.value * self.weight


class Decision(Generic[Candidate]):
    """Scores candidates by the model in `path`, which `python -m training train` writes.

    A "yes or no" decision judges each candidate alone. In a "one of" decision the candidates are rivals and
    one is right. In "one or none", the answer "none of them" is one more rival, whose score is 0.

    A feature that the file does not know yet counts for nothing, so that its examples can be collected.
    """

    def __init__(self, path: Path, features: FeatureSet[Candidate], kind: Kind) -> None:
        self.path, self.features, self.kind = path, features, kind

    @cached_property
    def _scorer(self) -> "_Scorer":
        model = msgspec.json.decode(self.path.read_bytes(), type=Model) if self.path.exists() else Model()
        return _Scorer(model, self.features)

    def scores(self, candidates: Sequence[Candidate]) -> Floats:
        """Log odds. One call for many candidates costs much less than a call for each."""
        return self._scorer.scores(candidates) if len(candidates) else np.zeros(0)

    def score(self, candidate: Candidate) -> float:
        """For a caller that cannot wait for a batch. With a linear model it needs no arrays."""
        return self._scorer.score(candidate)

    def probabilities(self, candidates: Sequence[Candidate]) -> Floats:
        """In a "one or none" decision, what they lack of 1 is the probability that none is right."""
        return self.probabilities_of(self.scores(candidates))

    def probabilities_of(self, scores: Floats) -> Floats:
        """For a caller that scored several groups of rivals in one call, and passes one group's scores."""
        if self.kind == "yes or no" or not len(scores):
            return np.asarray((1 + np.tanh(scores / 2)) / 2)
        total = np.logaddexp.reduce(scores)
        shares: Floats = np.exp(scores - (np.logaddexp(total, 0) if self.kind == "one or none" else total))
        return shares

    def probability(self, candidate: Candidate) -> float:
        return float(self.probabilities([candidate])[0])

    def choose(self, candidates: Sequence[Candidate]) -> tuple[Candidate | None, float]:
        """The likeliest rival and its probability, or None and the probability that none is right."""
        if not candidates:
            return None, 1.0
        scores = self.scores(candidates)
        best, shares = int(scores.argmax()), self.probabilities_of(scores)
        if self.kind != "one of" and scores[best] < 0:
            return None, 1 - float(shares.sum() if self.kind == "one or none" else shares[best])
        return candidates[best], float(shares[best])

    def terms(self, candidate: Candidate, rivals: Sequence[Candidate] = ()) -> list[Term]:
        """What the score is the sum of, the largest part first. Column features need all the `rivals`."""
        place = next((place for place, rival in enumerate(rivals) if rival is candidate), None)
        terms = self._scorer.terms([candidate], 0) if place is None else self._scorer.terms(rivals, place)
        return sorted((term for term in terms if term.points), key=lambda term: -abs(term.points))

    @contextmanager
    def using(self, model: Model) -> Iterator[None]:
        """Decide by another model for a while, such as one that was trained without some stores."""
        before, self._scorer = self._scorer, _Scorer(model, self.features)
        try:
            yield
        finally:
            self._scorer = before

    def reload(self) -> None:
        vars(self).pop("_scorer", None)


class _Scorer:
    """A model joined to the functions of its features. It computes only those that the model uses."""

    def __init__(self, model: Model, features: FeatureSet[Any]) -> None:
        numbers = [feature for feature in features if feature.kind != "words"]
        declared = {feature.name for feature in numbers}
        trees = [tree for tree in model.trees if all(name in declared for name, _ in tree.questions)]
        asked = {name for tree in trees for name, _ in tree.questions}
        weights = model.learned | {one.name: one.fixed for one in numbers if one.fixed is not None}
        self._numbers = [feature for feature in numbers if weights.get(feature.name) or feature.name in asked]
        self._weights = np.array([weights.get(feature.name, 0.0) for feature in self._numbers])
        self._words = [(one, model.words[one.name]) for one in features if model.words.get(one.name)]
        columns = {feature.name: column for column, feature in enumerate(self._numbers)}
        self._forest = Forest(trees, columns) if trees else None
        self._bias = model.bias
        self._is_linear = not trees and not self._words and all(one.kind == "number" for one in self._numbers)
        self._weighted = [(one.function, weights.get(one.name, 0.0)) for one in self._numbers]

    def score(self, candidate: Any) -> float:
        if not self._is_linear:
            return float(self.scores([candidate])[0])
        return self._bias + sum([weight * function(candidate) for function, weight in self._weighted], 0.0)

    def scores(self, candidates: Sequence[Any]) -> Floats:
        values = compute(self._numbers, candidates)
        scores = values @ self._weights + self._bias
        if self._forest:
            scores += self._forest.scores(values)
        for feature, weights in self._words:
            known = weights.keys()
            scores += [sum([weights[word] for word in known & feature.function(one)]) for one in candidates]
        # Sums in another order differ in their last bits, which must not break a tie.
        return np.asarray(scores.round(9))

    def terms(self, candidates: Sequence[Any], place: int) -> Iterator[Term]:
        values = compute(self._numbers, candidates)[place]
        constant, points = self._forest.points(values) if self._forest else (0.0, np.zeros(len(values)))
        yield Term("bias", 1.0, self._bias + constant, "Where every score starts.")
        for feature, value, weight, more in zip(self._numbers, values, self._weights, points, strict=True):
            if value:
                yield Term(feature.name, float(value), float(weight + more / value), feature.meaning)
        for feature, weights in self._words:
            for word in sorted(weights.keys() & feature.function(candidates[place])):
                yield Term(f"{feature.name} “{word}”", 1.0, weights[word], feature.meaning)
