"""The errors a user can cause and mend. Each message says what was wrong, where, and what to do."""


class SensemillError(Exception):
    """Root of every error that is reported as one message, without a traceback."""


class InputError(SensemillError):
    """A file or an argument cannot be used as it is."""


class UnknownWordError(InputError):
    """No loaded dictionary has the word."""


class MissingStageError(SensemillError):
    """An earlier command has to run first."""


class DatabaseError(SensemillError):
    """The database cannot be opened, read or written."""


class NetworkError(SensemillError):
    """A server cannot be reached, or refuses."""
