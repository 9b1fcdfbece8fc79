"""Every metric by name, and the way from an entry of `metrics:` to a metric and back."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.bleu import Bleu
from mtdisparity.metrics.chrf import Chrf, ChrfPlusPlus
from mtdisparity.metrics.imported import Imported
from mtdisparity.metrics.ribes import Ribes

Entry = str | Mapping[str, Any]

METRICS: dict[str, type[Metric]] = {"bleu": Bleu, "ribes": Ribes, "chrf": Chrf, "chrf++": ChrfPlusPlus}
BY_OPTION: dict[str, type[Metric]] = {"path": Imported}
"""Metrics that the user names, known by an option."""
_OTHER_COLUMNS = ("system", "label", "segment", "human")


def load_metrics(entries: Iterable[Entry], taken: Iterable[str] = (), **shared: Any) -> list[Metric]:
    """`shared` options, such as `smoothing`, go to each metric that has them."""
    metrics = [_load(entry, shared) for entry in entries]
    names = {name.casefold() for name in (*_OTHER_COLUMNS, *taken)}
    for metric in metrics:
        if metric.name.casefold() in names:
            raise InputError(f"the metric's name {metric.name!r} is taken; choose another")
        names.add(metric.name.casefold())
    return metrics


def as_entry(metric: Metric) -> dict[str, Any]:
    return asdict(metric)


def _load(entry: Entry, shared: Mapping[str, Any]) -> Metric:
    options = {"name": entry} if isinstance(entry, str) else dict(entry)
    kind = next((kind for key, kind in BY_OPTION.items() if key in options), METRICS.get(options["name"]))
    if kind is None:
        raise InputError(f"unknown metric {options['name']!r}; choose from {', '.join(METRICS)}")
    known = [field.name for field in fields(kind)]
    if unknown := [key for key in options if key not in known]:
        raise InputError(f"the metric {options['name']} has no option {unknown[0]!r}")
    return kind(**{key: value for key, value in shared.items() if key in known} | options)
