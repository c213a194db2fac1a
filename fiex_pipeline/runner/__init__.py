"""Brings the database up to date, and redoes only the stages whose inputs have changed."""
