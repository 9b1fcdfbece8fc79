"""What the metrics that sacreBLEU defines have in common."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> NDArray[np.float64]:
    """A quotient that is 0 where the denominator is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.greater(denominator, 0), np.divide(numerator, denominator), 0.0)


def signature(**parts: object) -> str:
    """As sacreBLEU writes one."""
    words = {
        name: ("yes" if part else "no") if isinstance(part, bool) else part for name, part in parts.items()
    }
    return "|".join(f"{name}:{word}" for name, word in words.items())


@cache
def version_of(package: str) -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(package)
    except PackageNotFoundError:
        return "absent"
