"""The exception type for expected build failures."""


class BuildError(Exception):
    """The message states the cause and the remedy. The CLI prints it without a traceback."""
