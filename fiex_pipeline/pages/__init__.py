"""One page's bytes to its text nodes, embedded data and links."""
