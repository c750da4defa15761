"""Failures that a user can mend. Each message is one line that names the cause."""


class AnswerSiftError(Exception):
    """Shown to the user as its message, with no traceback."""


class ThreadError(AnswerSiftError, ValueError):
    """The input is not a thread, or is past a limit."""


class BundleError(AnswerSiftError):
    """The model bundle is missing, damaged or made for a newer release."""


class CategoryFileError(AnswerSiftError, ValueError):
    """The user's question categories hold a mistake."""
