"""Training's memory budget: arrays that are read a piece at a time wait on disk when it is used up."""

import logging
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedRandom
from pathlib import Path

import numpy as np

from mtdisparity.errors import InputError

logger = logging.getLogger(__name__)

MEGABYTE = 10**6
# Python, Numba and the compiled kernels.
PROGRAM_BYTES = 200 * MEGABYTE
# The piece that a thread works on, and its results that wait their turn.
THREAD_BYTES = 60 * MEGABYTE


class SpilledArray:
    """Rows in a spill's file. A slice reads them, where a memory map would count as the process' memory."""

    def __init__(self, spill: "Spill", array: np.ndarray) -> None:
        self._spill, self._start = spill, spill.write(array)
        self.shape, self.dtype, self.nbytes = array.shape, array.dtype, array.nbytes

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice) -> np.ndarray:
        first, last, _ = rows.indices(len(self))
        array = np.empty((last - first, *self.shape[1:]), self.dtype)
        self._spill.read(self._start + first * (self.nbytes // len(self)), array)
        return array


# Either way, `kept[first:last]` is an array, which must not be changed.
Kept = np.ndarray | SpilledArray


class Spill:
    """Decides where arrays wait. What they hold never depends on that, and so neither do results."""

    def __init__(self, megabytes: int, file: BufferedRandom, folder: Path) -> None:
        self._megabytes, self._file, self._folder = megabytes, file, folder
        self._reserved, self._kept = PROGRAM_BYTES, 0
        self.spilled_bytes = 0
        # Reentrant, because the garbage collector may release an array at any moment.
        self._lock = threading.RLock()

    @property
    def working_bytes(self) -> int:
        """Half of what is not reserved is for the pieces being worked on, and as much for those that wait."""
        return max(self._megabytes * MEGABYTE - self._reserved, 0) // 2

    def affordable(self, threads: int) -> int:
        """As many of these threads as there is working memory for, though two are always allowed."""
        return min(threads, max(self.working_bytes // THREAD_BYTES, 2))

    def reserve(self, size: int, what: str) -> None:
        """Set bytes aside for something that is read at random, and so cannot wait on disk."""
        self._reserved += size
        if self._reserved > self._megabytes * MEGABYTE:
            logger.warning(
                "warning: %s must stay in memory, which takes about %d MB; the budget is %d MB",
                what,
                self._reserved // MEGABYTE,
                self._megabytes,
            )

    def keep(self, array: np.ndarray) -> Kept:
        """`array` should own its data: a view would keep more alive than is counted."""
        with self._lock:
            if array.nbytes and self._kept + array.nbytes > self.working_bytes:
                return SpilledArray(self, array)
            self._count(array.nbytes)
        weakref.finalize(array, self._count, -array.nbytes)
        return array

    def write(self, array: np.ndarray) -> int:
        """Append to the file, and return where the array starts."""
        with self._lock:
            try:
                start = self._file.seek(self.spilled_bytes)
                self.spilled_bytes += self._file.write(array.reshape(-1).view(np.uint8).data)
                self._file.flush()
            except OSError as error:
                message = f"{error.strerror} for data beyond the memory budget; make room, or raise --memory"
                raise InputError(message, self._folder) from error
        return start

    def read(self, start: int, array: np.ndarray) -> None:
        with self._lock:
            self._file.seek(start)
            self._file.readinto(array.reshape(-1).view(np.uint8).data)

    def _count(self, size: int) -> None:
        with self._lock:
            self._kept += size


@contextmanager
def spill_beside(output: Path, megabytes: int) -> Iterator[Spill]:
    """The file has no name, so even a killed run leaves nothing. /tmp will not do: it is often memory."""
    folder = Path(tempfile.gettempdir())
    if output.is_file() or not output.exists():  # Not a pipe or a device.
        folder = next(parent for parent in output.resolve().parents if parent.is_dir())
    with tempfile.TemporaryFile(dir=folder) as file:
        spill = Spill(megabytes, file, folder)
        yield spill
    if spill.spilled_bytes:
        logger.info("%.1f MB went to disk, beyond the memory budget", spill.spilled_bytes / MEGABYTE)
