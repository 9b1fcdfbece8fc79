"""The metrics that a config chooses."""

from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.document import Document, Key
from mtdisparity.experiment.inputs import InputFiles
from mtdisparity.experiment.systems import ConfiguredSystem
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.study.declared import require_known_metrics


def chosen_metrics(
    document: Document, inputs: InputFiles, systems: list[ConfiguredSystem], outputs: list[str]
) -> list[Metric]:
    """Those of `metrics`, then those of `analysis.metrics`, with their files found for these `outputs`."""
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
        metrics.append(metric.located(inputs.path, outputs))
    if not (metrics or config["judgments"] or "campaign" in config):
        raise document.error(("metrics",), "name at least one metric, or add `judgments`")
    for system in systems:
        try:
            require_known_metrics(system.name, system.declared_metrics, metrics)
        except InputError as error:
            raise document.error((*system.key, "tuned_on"), str(error)) from None
    return metrics
