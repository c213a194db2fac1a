"""Files to decoded HTML to text runs."""
