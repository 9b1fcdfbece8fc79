"""What the user is told of bad input, without a traceback."""

from os import PathLike


class InputError(ValueError):
    """Something the user can fix. The message gives the cause and the fix."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(place + message)


class InputWarning(UserWarning):
    """Something in the texts or judgments that may make a score mislead."""
