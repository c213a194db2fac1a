"""The steps from a page's bytes to its offers, as pure functions. steps.py lists them."""
