"""Scored decisions: a candidate's named features, added up by a table of weights."""

from fiex_pipeline.scoring.weights import Features, Term, Weights, sigmoid, softmax

__all__ = ["Features", "Term", "Weights", "sigmoid", "softmax"]
