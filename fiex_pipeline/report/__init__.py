"""The HTML report: one file that shows whether to trust a run."""
