"""Is a translation with higher BLEU a better one?"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mtdisparity.errors import NOT_ON_WINDOWS, InputError, InputWarning

if TYPE_CHECKING:
    from mtdisparity.api import (
        MeanMetric,
        Metric,
        aggregate_votes,
        compare,
        read_analysis,
        read_votes,
        score_segments,
        score_systems,
    )

__all__ = [
    "InputError",
    "InputWarning",
    "MeanMetric",
    "Metric",
    "aggregate_votes",
    "compare",
    "read_analysis",
    "read_votes",
    "score_segments",
    "score_systems",
]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that commands and dry runs do not wait for pandas."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if sys.platform == "win32":
        raise ImportError(NOT_ON_WINDOWS)
    return getattr(import_module("mtdisparity.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
