"""Writing, checking and growing packs: what the `fiex pack` commands do."""
