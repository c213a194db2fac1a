"""Brands, learned from the page: its brand lines, its data, its filters, and one place in many titles."""

from fiex_pipeline.labelling.brands.choosing import add_brands
from fiex_pipeline.labelling.brands.filters import brands_in_filters

__all__ = ["add_brands", "brands_in_filters"]
