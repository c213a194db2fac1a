"""Reads a page about one product: its heading, its buy box and its table of specs."""

from fiex_pipeline.extractors.product.proposal import propose

__all__ = ["propose"]
