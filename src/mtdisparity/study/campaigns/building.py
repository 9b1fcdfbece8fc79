"""From a campaign to a study."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mtdisparity.metrics.base import BySystem, Metric, Texts
from mtdisparity.metrics.imported import Imported
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.scoring import score
from mtdisparity.study.campaigns.base import Campaign
from mtdisparity.study.campaigns.score_files import read_scores
from mtdisparity.study.model import Study, System
from mtdisparity.study.specification import Specification
from mtdisparity.text.segmenters import default_segmenter


@dataclass(frozen=True)
class _Stored(Imported):
    """Scores that a campaign comes with."""

    lower_is_better: bool = False

    def measure(self, texts: Texts) -> BySystem:
        scores = read_scores(Path(self.path), texts.size)
        return {system: np.array(scores[system], dtype=float) for system in texts.outputs}


def campaign_study(campaign: Campaign, given: Specification) -> Study:
    """With neither scores nor judgments yet."""
    source, translations, documents = campaign.test_set()
    rated = campaign.ratings().system_totals()
    # Against a system that nobody rated, no other would have a HUMAN score.
    baseline = given.baseline or min(campaign.chosen, key=lambda name: name not in rated)
    if baseline not in campaign.chosen:
        raise campaign.error(
            f"there is no system {baseline}; choose `baseline` from {', '.join(campaign.chosen)}"
        )
    references = [translations[name] for name in campaign.references]
    segmenter = next(iter(given.segmenters), None) or default_segmenter(
        given.target_language or None, references[0]
    )
    return Study.specified(
        given,
        Texts({name: translations[name] for name in campaign.chosen}, references, source, segmenter),
        {name: System(name) for name in campaign.chosen},
        baseline,
        documents=documents,
        other_references=[translations[name] for name in campaign.all_references[len(references) :]],
        reference_names=campaign.all_references,
    )


def campaign_scores(campaign: Campaign, study: Study, ours: Sequence[Metric]) -> dict[str, Scores]:
    """The scores that the campaign comes with."""
    stored = campaign.stored_metrics()
    if taken := [metric.name for metric in ours if metric.name in stored]:
        raise campaign.error(f"the campaign has a metric {taken[0]} too; give yours another name")
    metrics = [_Stored(name, str(metric.segment_scores)) for name, metric in stored.items()]
    return {
        name: replace(
            scores, given_totals={s: stored[name].totals[s] for s in study.outputs if stored[name].totals}
        )
        for name, scores in score(study.texts, metrics, study.other_segmenters).items()
    }
