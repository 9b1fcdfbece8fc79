"""From a campaign to a scored study."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from mtdisparity.io.versioned import write_record
from mtdisparity.metrics.base import BySystem, Metric, Texts
from mtdisparity.metrics.imported import Imported
from mtdisparity.study.campaigns.base import Campaign
from mtdisparity.study.campaigns.score_files import read_scores
from mtdisparity.study.folders import replacing
from mtdisparity.study.layout import STUDY_FILE, TEXTS, record_of
from mtdisparity.study.model import Study, System
from mtdisparity.study.storage import write_study_files


@dataclass(frozen=True)
class _Stored(Imported):
    """Scores that a campaign comes with."""

    lower_is_better: bool = False

    def measure(self, texts: Texts) -> BySystem:
        scores = read_scores(Path(self.path), texts.size)
        table = np.array([scores[system] for system in texts.outputs], dtype=float).T
        # Means over different segments cannot be compared.
        table[np.isnan(table).any(axis=1)] = np.nan
        return texts.by_system(table)


def store_campaign(
    campaign: Campaign,
    metrics: Sequence[Metric],
    segmenters: Sequence[str],
    about: Mapping[str, Any],
    folder: Path,
    scored: bool,
) -> None:
    """Unless `scored`, later jobs add the scores of `metrics`. The campaign's own are always written."""
    study = campaign_study(campaign, metrics if scored else (), segmenters, about)
    to_come = () if scored else metrics
    _require_own_names(campaign, to_come, study.scores)
    with replacing(folder, list(map(str, campaign.files.values())), record_of(TEXTS)) as scratch:
        content = write_study_files(study, scratch, to_come)
    write_record(folder / STUDY_FILE, content)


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
    _require_own_names(campaign, metrics, stored)
    scores = dict(
        study.scored([*metrics, *(_Stored(n, str(m.segment_scores)) for n, m in stored.items())]).scores
    )
    for name, metric in stored.items():
        scores[name] = replace(
            scores[name], given_totals={s: metric.totals[s] for s in outputs if metric.totals}
        )
    return replace(study, scores=scores)


def _require_own_names(campaign: Campaign, metrics: Sequence[Metric], stored: Collection[str]) -> None:
    if taken := [metric.name for metric in metrics if metric.name in stored]:
        raise campaign.error(f"the campaign has a metric {taken[0]} too; give yours another name")
