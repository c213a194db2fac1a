"""Scored decisions: a candidate's named features, weighed by a trained model."""

from fiex_pipeline.scoring.decision import Decision, Term
from fiex_pipeline.scoring.features import FeatureSet
from fiex_pipeline.scoring.weights import Features, Weights, sigmoid, softmax

__all__ = ["Decision", "FeatureSet", "Features", "Term", "Weights", "sigmoid", "softmax"]
