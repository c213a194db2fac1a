"""FIEX in Dagster: the stages as assets, their checks, a job, a sensor and a schedule."""
