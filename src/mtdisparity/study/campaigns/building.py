"""From a campaign to a scored study."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from mtdisparity.metrics.base import BySystem, Metric, Texts
from mtdisparity.metrics.imported import Imported
from mtdisparity.study.campaigns.base import Campaign
from mtdisparity.study.campaigns.score_files import read_scores
from mtdisparity.study.model import Study, System


@dataclass(frozen=True)
class _Stored(Imported):
    def measure(self, texts: Texts) -> BySystem:
        scores = read_scores(Path(self.path), texts.size)
        table = np.array([scores[system] for system in texts.outputs], dtype=float).T
        # Means over different segments cannot be compared.
        table[np.isnan(table).any(axis=1)] = np.nan
        return texts.by_system(table)


def campaign_study(
    campaign: Campaign, metrics: Sequence[Metric], segmenters: Sequence[str], about: Mapping[str, Any]
) -> Study:
    """Scored by `metrics`, then by the campaign's own. `about` holds fields of `Study`, such as `name`."""
    source, translations, documents = campaign.test_set()
    # A wrong choice of judgments is refused before anything is scored.
    rated = campaign.ratings().system_totals()
    # Against a system that nobody rated, no other would have a HUMAN score.
    baseline = about.get("baseline") or min(campaign.chosen, key=lambda name: name not in rated)
    if baseline not in campaign.chosen:
        raise campaign.error(
            f"there is no system {baseline}; choose `baseline` from {', '.join(campaign.chosen)}"
        )
    outputs = {name: translations[name] for name in campaign.chosen}
    texts = Texts(outputs, [translations[name] for name in campaign.references], source, segmenters[0])
    systems = {name: System(name) for name in outputs}
    study = Study(
        texts,
        systems,
        other_segmenters=segmenters[1:],
        documents=documents,
        other_references=[translations[name] for name in campaign.all_references[len(texts.references) :]],
        reference_names=campaign.all_references,
        **{**about, "baseline": baseline},
    )
    stored = campaign.stored_metrics()
    if taken := [metric.name for metric in metrics if metric.name in stored]:
        raise campaign.error(f"the campaign has a metric {taken[0]} too; give yours another name")
    scores = dict(
        study.scored([*metrics, *(_Stored(n, str(m.segment_scores)) for n, m in stored.items())]).scores
    )
    for name, metric in stored.items():
        scores[name] = replace(
            scores[name], given_totals={s: metric.totals[s] for s in outputs if metric.totals}
        )
    return replace(study, scores=scores)
