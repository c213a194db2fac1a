"""The ways to find offers in a page, and the choice among them."""
