"""What the user is told of bad input, without a traceback."""

from collections.abc import Iterable
from os import PathLike
from typing import Self

NOT_ON_WINDOWS = "mtdisparity needs Linux or macOS; on Windows, install and run it inside WSL"


class InputError(ValueError):
    """Something the user can fix. The message gives the cause and the fix."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(place + message)


def require_at_most(limit: int, **counts: int | None) -> None:
    """Refuse a setting whose count is past its limit."""
    for name, count in counts.items():
        if count is not None and count > limit:
            raise InputError(f"`{name}` is {count:,}, past the limit of {limit:,}; lower it")


class InputWarning(UserWarning):
    """Something in the texts or judgments that may make a score mislead."""


class Distrust(str):
    """A warning which means that some scores can't be trusted, so the verdict draws no conclusion from them.

    `reason` says why in a few words, as in "the lines of new are out of order". Naming no `systems` or no
    `metrics` means all of them.
    """

    reason: str
    systems: tuple[str, ...]
    metrics: tuple[str, ...]

    def __new__(
        cls, text: str, reason: str = "", systems: Iterable[str] = (), metrics: Iterable[str] = ()
    ) -> Self:
        warning = super().__new__(cls, text)
        warning.reason, warning.systems, warning.metrics = reason or text, tuple(systems), tuple(metrics)
        return warning

    def covers(self, metric: str, system: str) -> bool:
        return metric in (self.metrics or [metric]) and system in (self.systems or [system])
