"""How many cores this process may use."""

import os

_limits: list[int] = []


def usable_cores() -> int:
    """A cluster or a container may allow fewer than the machine has."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *_limits])


def limit_cores(most: int) -> None:
    """For the rest of this process, which shares the machine with other workers or jobs."""
    _limits.append(most)
