"""Offers in text alone. Their boundaries need a pack, so `stretches` draws them in a later stage."""

from fiex_pipeline.extractors.text.proposal import propose

__all__ = ["propose"]
