"""The `kernel` decorator: Numba compilation with a disk cache that is safe to share and never stale."""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Any:
    return numba.njit(nogil=True, cache=True, error_model="numpy")(function)


def inline(function: Callable[..., Any]) -> Any:
    return numba.njit(nogil=True, error_model="numpy", forceinline=True)(function)
