"""The published method (Porto 2015), whole, as a baseline."""
