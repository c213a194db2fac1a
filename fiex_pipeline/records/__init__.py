"""Offer boundaries, titles, prices and the other fields of an offer."""
