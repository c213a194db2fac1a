"""The stages with no database: the Python API, and what `fiex extract` does."""
