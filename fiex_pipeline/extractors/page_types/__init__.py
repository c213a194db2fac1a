"""Decides whether a page is a listing, a product's page or neither, and why a page has no offers."""
