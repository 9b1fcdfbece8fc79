"""Each gain under each reference alone: does the choice of reference decide which system is better?"""

from itertools import combinations

import numpy as np
import pandas as pd

from mtdisparity.meta.causes.rescoring import rescorable
from mtdisparity.meta.settings import Settings
from mtdisparity.stats.bootstrap import Statistics, difference, resample
from mtdisparity.study.model import Study

PAIR = ["metric", "system", "baseline"]
_MEASURED = [*PAIR, "reference", "label", "segments", "gain", "low", "high", "p"]


def reference_gains(study: Study, settings: Settings) -> pd.DataFrame:
    """A row for each metric, pair of systems and reference. References are numbered from 1."""
    metrics = [
        s.metric for s in rescorable(study, settings) if "references" in s.metric.reads + s.metric.also_reads
    ]
    references = [*study.references, *study.other_references]
    several = metrics and len(references) > 1 and len(study.order) > 1
    rows = []
    for number, reference in enumerate(references if several else (), 1):
        if not (translated := np.flatnonzero([bool(line) for line in reference])).size:
            continue
        alone = study.texts.against(reference)
        counts = {
            (metric.name, system): Statistics(found[translated], metric.corpus_score)
            for metric in metrics
            for system, found in metric.count(alone).items()
        }
        drawn = resample(counts, settings.human.draws, settings.human.seed)
        for metric in metrics:
            for baseline, system in combinations(study.order, 2):
                better, worse = (drawn[metric.name, name] for name in (system, baseline)[:: metric.direction])
                test = difference(better, worse, settings.confidence)
                rows.append(
                    (
                        metric.name,
                        system,
                        baseline,
                        number,
                        study.reference_label(number),
                        len(translated),
                        *test,
                    )
                )
    gains = pd.DataFrame(rows, columns=_MEASURED)
    return gains.assign(
        sign_depends=_both_signs(gains, gains["gain"]),
        significant_both_ways=_both_signs(gains, gains["gain"].where(gains["p"] < settings.alpha)),
    )


def _both_signs(pairs: pd.DataFrame, gains: pd.Series) -> pd.Series:
    by_pair = gains.astype(float).groupby([pairs[column] for column in PAIR])
    return (by_pair.transform("min") < 0) & (by_pair.transform("max") > 0)
