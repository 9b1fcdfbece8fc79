"""Which of a study's metrics a system's `tuned_on` means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.imported import Imported
from mtdisparity.metrics.registry import METRICS

_SHORTEST_STEM = 5
"""In letters. COMET is the stem of XCOMET and CometKiwi, but BLEU is not that of BLEURT."""


def is_meant(declared: str, metric: Metric) -> bool:
    """Whether tuning for `declared` flatters this metric: it is the same, or of the same family.

    >>> [is_meant("comet", Imported(name)) for name in ("COMET22", "XCOMET-XL", "MetricX")]
    [True, True, False]
    """
    words, stem = _words(f"{metric.name} {metric.title}"), max(_words(declared), key=len, default="")
    is_within = len(stem) >= _SHORTEST_STEM and any(stem in word for word in words)
    is_around = any(word in stem for word in words if len(word) >= _SHORTEST_STEM)
    return declared.casefold() == metric.name.casefold() or stem in words or is_within or is_around


def require_known_metrics(system: str, declared: Iterable[str], metrics: Sequence[Metric]) -> None:
    """Refuse a misspelt metric, which would let the flattered one give the answer."""
    known = [name.casefold() for name in (*METRICS, *(metric.name for metric in metrics))]
    for name in declared:
        is_known = name.casefold() in known or any(is_meant(name, metric) for metric in metrics)
        if not is_known and (close := get_close_matches(name.casefold(), known, 1, cutoff=0.7)):
            cause = f"{system} is said to be tuned on {name!r}, which is none of the metrics"
            raise InputError(f"{cause}; did you mean {close[0]}?")


def unmatched_warnings(system: str, declared: Iterable[str], metrics: Sequence[Metric]) -> Iterator[str]:
    """A system may be tuned for a metric that is not used here, or for one that the user calls otherwise."""
    has_own_names = any(metric.name not in METRICS for metric in metrics)
    for name in declared:
        if (has_own_names or name.casefold() not in METRICS) and not any(is_meant(name, m) for m in metrics):
            yield f"{system} is tuned on {name}, which is none of these metrics, so none is set aside"


def stored_paths(metrics: Iterable[Metric]) -> list[Any]:
    return [metric.path for metric in metrics if isinstance(metric, Imported)]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.casefold())
