"""Failures that are explained to the user, without a traceback."""


class LpiError(Exception):
    """Its message is one plain sentence that names the file, the place and the remedy."""


class DataError(LpiError):
    """The input cannot be used, or the output cannot be written."""


class UsageError(LpiError):
    """An option or a setting is wrong."""


class Cancelled(Exception):
    """The user stopped the job."""
