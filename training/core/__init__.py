"""The machinery that every area shares."""

from training.core.examples import Example, Table

__all__ = ["Example", "Table"]
