"""The error that stands for a user's mistake."""


class FiexError(Exception):
    """A problem that the user can mend. Its message names the file and the cause."""
