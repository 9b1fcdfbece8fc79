"""Scores, gains and HUMAN averaged over a suite's sets, which all weigh the same."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

from mtdisparity.analysis import preferences
from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.ballots import Ballots, Pair
from mtdisparity.analysis.gains import (
    ALL,
    GAIN_COLUMNS,
    SCORE_COLUMNS,
    corrected_pairs,
    decide_gain,
    describe_runs,
    jackknife_runs,
    scored_rows,
)
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite.model import Suite
from mtdisparity.judgments.aggregate import COMPARISON
from mtdisparity.stats.jackknife import Jackknife, mean_over_sets

Runs = dict[str, dict[str, list[Jackknife]]]
"""By metric and system, each run's score."""


def average_runs(suite: Suite, metrics: Sequence[str]) -> Runs:
    """For the systems that have every set. A run has the same place among its system's runs in each."""
    found: Runs = {}
    for metric in metrics:
        by_set = []
        for name, study in suite.studies.items():
            rows = scored_rows(study.scores[metric], np.arange(study.size))
            units = suite.units_of(name, rows)
            by_set.append(jackknife_runs(study, study.scores[metric], suite.complete, rows, units))
        found[metric] = {
            system: [mean_over_sets(run) for run in zip(*(runs[system] for runs in by_set), strict=True)]
            for system in suite.complete
        }
    return found


def average_scores(suite: Suite, runs: Runs, alpha: float) -> pd.DataFrame:
    """A system that lacks a set has no score, and `lacks` names those sets."""
    rows = [
        {"metric": metric, "scope": ALL, "system": system, "segments": suite.size}
        | (describe_runs(found[system], alpha) if system in found else {})
        | {"lacks": ", ".join(suite.lacking(system))}
        for metric, found in runs.items()
        for system in suite.order
    ]
    return pd.DataFrame(rows, columns=[*SCORE_COLUMNS, "lacks"])


def average_gains(
    suite: Suite, runs: Runs, directions: Mapping[str, int], settings: Settings
) -> pd.DataFrame:
    rows = [
        {"metric": metric, "scope": ALL, "system": system, "baseline": baseline}
        | {"segments": suite.size, "unit": suite.unit}
        | {"differing": sum(study.differing(system, baseline) for study in suite.studies.values())}
        | decide_gain(found[system], found[baseline], directions[metric]).as_row(settings.alpha)
        for metric, found in runs.items()
        for baseline, system in combinations(suite.complete, 2)
    ]
    return corrected_pairs(pd.DataFrame(rows, columns=GAIN_COLUMNS), ["metric"], suite.baseline, settings)


def average_preferences(suite: Suite, analyses: Mapping[str, Analysis], settings: Settings) -> pd.DataFrame:
    """For the pairs that were judged in every set, other than under a stopping rule."""
    by_set = [dict(_ballots(suite, name, analysis)) for name, analysis in analyses.items()]
    rows = [
        dict(zip(COMPARISON, pair, strict=True))
        | preferences.decide_preference(sets, settings.alpha)
        | {"preference": np.mean([100 * one.outcomes.mean() for one in sets])}
        | {"segments": sum(len(one.outcomes) for one in sets), "unit": suite.unit}
        for pair in by_set[0]
        if len(sets := [found[pair] for found in by_set if pair in found]) == len(by_set)
    ]
    table = pd.DataFrame(rows, columns=[*COMPARISON, "segments", "preference", *preferences.COLUMNS])
    return corrected_pairs(table, ["judge_kind"], suite.baseline, settings).assign(
        decision="", look=np.nan, caveat="", more_segments=np.nan
    )


def _ballots(suite: Suite, name: str, analysis: Analysis) -> Iterator[tuple[Pair, Ballots]]:
    """Each pair is turned to face the way that it does in the suite."""
    votes, ruled = analysis.segment_votes, analysis.comparisons.query("decision != ''")
    votes = votes[votes["system"].isin(suite.complete) & votes["baseline"].isin(suite.complete)]
    left_out = set(ruled[COMPARISON].itertuples(index=False, name=None))
    for (kind, system, baseline), found in analysis.judged_pairs.ballots(
        votes, partial(suite.units_of, name)
    ):
        if (kind, system, baseline) in left_out:
            continue
        if suite.order.index(system) > suite.order.index(baseline):
            yield (kind, system, baseline), found
        else:
            yield (kind, baseline, system), found.turned()
