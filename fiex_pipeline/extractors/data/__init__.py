"""Offers in JSON: in a page, or as the page."""
