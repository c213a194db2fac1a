"""The types that flow between stages, and nothing else."""
