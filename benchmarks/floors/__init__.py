"""The figures below which each area of the product must not fall."""
