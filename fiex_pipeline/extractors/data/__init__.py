"""Offers in JSON: in a page, or as the page."""

from fiex_pipeline.extractors.data.merging import merge
from fiex_pipeline.extractors.data.proposal import propose

__all__ = ["merge", "propose"]
