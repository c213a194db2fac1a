"""Offers in the regular regions of a page's markup."""

from fiex_pipeline.extractors.cards.proposal import propose

__all__ = ["propose"]
