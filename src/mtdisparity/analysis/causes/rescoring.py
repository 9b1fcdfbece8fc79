"""Which of a study's metrics can score texts that the causes put together."""

from mtdisparity.analysis.settings import Settings
from mtdisparity.metrics.scores import Scores
from mtdisparity.study.model import Study


def rescorable(study: Study, settings: Settings) -> list[Scores]:
    """An imported metric reads no text, and a costly one is run again only on request."""
    return [
        scores
        for scores in study.scores.values()
        if (scores.metric.reads or scores.metric.also_reads)
        and (settings.rescore_costly or not scores.metric.costly)
    ]
