"""Money in text, and each amount's role."""
