"""The DuckDB file: its schema, the work that fills it, and how a run publishes it."""
