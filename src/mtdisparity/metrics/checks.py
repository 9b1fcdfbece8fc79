"""Noticing texts whose scores would mislead."""

from collections.abc import Sequence

from mtdisparity.metrics.base import Metric, Texts
from mtdisparity.text.scripts import scripts_differ, wrong_segmenter


def text_warnings(texts: Texts, metrics: Sequence[Metric], other_segmenters: Sequence[str] = ()) -> list[str]:
    references = {f"reference {number}": lines for number, lines in enumerate(texts.references, 1)}
    found = [scripts_differ({**texts.outputs, **references})]
    if references and any(metric.segmented for metric in metrics):
        segmenters = (texts.segmenter_name, *other_segmenters)
        found += [wrong_segmenter(texts.references[0], name, "reference 1") for name in segmenters]
    return [warning for warning in found if warning]
