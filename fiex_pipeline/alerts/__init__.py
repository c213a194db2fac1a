"""Tells the user of the changes that the `alerts` of a fiex.yaml ask for."""
