"""Decisions whose weights are all set by hand, because the labelled sets show too few of their cases."""

from collections.abc import Mapping
from operator import methodcaller
from pathlib import Path

from fiex_pipeline.scoring import Decision, FeatureSet

Marks = Mapping[str, float]  # a candidate's features by name; one that is left out is 0


def hand_set(path: Path, features: Mapping[str, tuple[float, str]]) -> Decision[Marks]:
    """`features` gives each name its weight and meaning. Every candidate has the feature "start"."""
    declared = FeatureSet[Marks]()
    for name, (weight, meaning) in features.items():
        declared.add(name, meaning, methodcaller("get", name, name == "start"), fixed=weight)
    return Decision(path, declared, "yes or no")
