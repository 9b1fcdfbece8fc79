"""A module a metric, behind the interface in `base` and named in `registry`."""

from collections.abc import Iterable

DEFAULT_METRICS = ("chrf", "bleu", "ribes")
SMOOTHINGS = ("none", "exp", "floor", "add-k")


def in_paper_order(metrics: Iterable[str]) -> list[str]:
    """The metrics' names for the paper's analyses: BLEU and RIBES lead, unless the user chose the order."""
    names, count = list(metrics), len(DEFAULT_METRICS)
    return ["bleu", "ribes", "chrf", *names[count:]] if tuple(names[:count]) == DEFAULT_METRICS else names
