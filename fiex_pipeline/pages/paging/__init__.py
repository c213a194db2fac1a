"""Finds the link to a page's next page."""

from fiex_pipeline.pages.paging.choice import find_next_url

__all__ = ["find_next_url"]
