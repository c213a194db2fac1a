"""Scored decisions: a candidate's named features, weighed by a trained model."""

from fiex_pipeline.scoring.decision import Decision, Term
from fiex_pipeline.scoring.features import FeatureSet
from fiex_pipeline.scoring.probabilities import sigmoid, softmax

__all__ = ["Decision", "FeatureSet", "Term", "sigmoid", "softmax"]
