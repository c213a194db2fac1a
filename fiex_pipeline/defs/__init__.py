"""FIEX in Dagster: thin assets over the store, their checks, a sensor and a schedule."""
