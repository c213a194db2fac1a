"""How far to trust a snapshot: its metrics, checks against the one before, and scores on a gold file."""
