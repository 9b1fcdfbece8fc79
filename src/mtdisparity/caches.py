"""The folder for what is costly to compute and safe to lose: compiled kernels, digests and scores."""

import functools
import os
import tempfile
from pathlib import Path


def user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def is_usable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def preferred_root() -> Path:
    return Path(os.environ.get("MTDISPARITY_CACHE") or user_cache() / "mtdisparity")


@functools.cache
def cache_root() -> Path:
    root = preferred_root()
    return root if is_usable(root) else Path(_private_scratch().name)


@functools.cache
def _private_scratch() -> tempfile.TemporaryDirectory[str]:
    # Cached kernels are executable, so a folder that others could guess and fill would not be safe.
    return tempfile.TemporaryDirectory(prefix="mtdisparity-")
