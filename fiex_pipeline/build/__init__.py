"""What is out of date in a database, and bringing it up to date."""
