"""`fiex app`: the front end behind a local server, which acts through the same code as the commands."""
