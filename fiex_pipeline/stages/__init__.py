"""What each stage does to pages, as plain functions."""
