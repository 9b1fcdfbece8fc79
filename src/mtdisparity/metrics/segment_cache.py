"""The cache of costly metrics' scores, which every run of one user shares.

Each version of a metric has a folder. A run appends to a file of its own there, so runs need no locks, even
on a network file system. A line holds a hash of the texts, the score, and any errors that were marked.
"""

import json
import logging
import os
import time
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from mtdisparity.caches import preferred_root

FOLDER_VARIABLE = "MTDISPARITY_SCORE_CACHE"
RESCORE_VARIABLE = "MTDISPARITY_RESCORE"
"""The names, with commas between them, of the metrics whose saved scores are not to be used."""

logger = logging.getLogger(__name__)


class Result(NamedTuple):
    """What a costly metric says of one output. The score is NaN if it failed."""

    score: float
    errors: tuple[dict[str, str], ...] = ()
    """Each has a `span`, `category`, `severity` and `reason`."""


def to_rescore() -> list[str]:
    return [name.strip() for name in os.environ.get(RESCORE_VARIABLE, "").split(",") if name.strip()]


class SegmentCache:
    """The scores of one version of a metric. Without a version, nothing is kept."""

    def __init__(self, version: str | None) -> None:
        self._root = Path(os.environ.get(FOLDER_VARIABLE) or preferred_root() / "scores").expanduser()
        # Names sort by time, so that a newer score replaces an older one.
        self._file = self._root / version / f"{time.time_ns()}-{token_hex(4)}.jsonl" if version else None

    def read(self, keys: Container[str]) -> dict[str, Result]:
        """The saved results among these. A damaged line is passed over, and so is scored again."""
        found = {}
        for path in sorted(self._file.parent.glob("*.jsonl")) if self._file else ():
            with suppress(OSError), path.open("rb") as lines:
                for line in lines:
                    with suppress(ValueError, TypeError):
                        key, score, errors = json.loads(line)
                        if key in keys:
                            found[key] = Result(float(score), tuple(map(dict, errors)))
        return found

    def save(self, key: str, result: Result) -> None:
        if not self._file:
            return
        try:
            if not self._file.exists():
                # Marked errors quote the texts, so only the user may read them.
                self._root.mkdir(0o700, parents=True, exist_ok=True)
                self._file.parent.mkdir(0o700, exist_ok=True)
                self._file.touch(0o600)
            with self._file.open("a", encoding="ascii") as file:
                file.write(f"{json.dumps([key, *result])}\n")
        except OSError as error:
            fix = f"set {FOLDER_VARIABLE} to another folder"
            logger.warning("warning: scores cannot be saved in %s (%s); %s", self._root, error.strerror, fix)
            self._file = None

    def discard(self) -> None:
        """Remove what this run has saved."""
        if self._file:
            self._file.unlink(missing_ok=True)
