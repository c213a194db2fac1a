"""The built-in packs and lexicons. Data only."""
