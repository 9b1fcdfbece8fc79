"""The metrics that a config chooses."""

from dataclasses import replace
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.document import Document, Key
from mtdisparity.experiment.inputs import Inputs
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import load_metrics


def chosen_metrics(document: Document, inputs: Inputs) -> list[Metric]:
    """Those of `metrics`, then those of `analysis.metrics`, with the paths of their files resolved."""
    config = document.values
    entries: dict[Key, Any] = {("metrics", index): entry for index, entry in enumerate(config["metrics"])}
    entries |= {
        ("analysis", "metrics", index): entry for index, entry in enumerate(config["analysis"]["metrics"])
    }
    shared = {"smoothing": config["segment_bleu_smoothing"], "lowercase": config["lowercase"]}
    metrics: list[Metric] = []
    for key, entry in entries.items():
        try:
            [metric] = load_metrics([entry], [earlier.name for earlier in metrics], **shared)
        except InputError as error:
            raise document.error(key, str(error)) from None
        if "references" in metric.reads and "test" in config and not config["test"]["references"]:
            message = f"{metric.label} needs references; add them, or choose `metrics` that need none"
            raise document.error(("test", "references"), message)
        metrics.append(
            replace(metric, **{option: inputs.path(path) for option, path in metric.files().items()})
        )
    return metrics
