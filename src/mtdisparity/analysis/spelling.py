"""Gains that are mostly spelling: quotes, variant letters, escapes, a repeated prefix and the like."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.analysis.gains import ALL, GAIN_COLUMNS, score_systems
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.tables import where
from mtdisparity.analysis.trust import why_set_aside
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.spelling import can_rescore
from mtdisparity.metrics.spelling.base import Kind
from mtdisparity.study.model import Study

LARGE_SHIFT = 1
"""In points. A smaller shift counts only if it changes the test's outcome."""
NAMED_SHARE = 0.25
"""A kind is named if it moves the gain by this share of what the foremost kind does."""
COLUMNS = [*(name for name in GAIN_COLUMNS if name != "scope"), "standard_gain", "kinds", "example"]


def spelling_gains(suite: Suite, differences: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """The gains over the baseline of which spelling makes up most, each tested again without it.

    To save time, a later metric is scored again only where it contradicts the first.
    """
    standard, found = _by_pair(differences, suite), []
    tests: dict[str, dict[tuple[str, str], Any]] = {}
    for system in suite.complete[1:]:
        rows = [standard[m, system] for m in _trusted(suite, system) if (m, system) in standard]
        for row in rows:
            outcome = _outcome(row, settings)
            if row is not rows[0] and outcome in (0, _outcome(rows[0], settings)):
                continue
            rescored = {
                name: s.respelling.rescored(s.scores[row.metric]) for name, s in suite.studies.items()
            }
            gain = np.mean([_gain(suite, name, scores, system) for name, scores in rescored.items()])
            if (shift := abs(gain - row.gain)) <= max(abs(gain), abs(row.gain)) / 2:
                continue
            if row.metric not in tests:
                alone = Suite(respelled(suite, [row.metric], only=True))
                tests[row.metric] = _by_pair(score_systems(alone, None, settings)[1], suite)
            test = tests[row.metric][row.metric, system]
            if shift >= LARGE_SHIFT or _outcome(test, settings) != outcome:
                found.append(
                    test._asdict() | {"standard_gain": row.gain} | _causes(suite, row.metric, system)
                )
    return pd.DataFrame(found, columns=COLUMNS)


def followed_metrics(suite: Suite, spelling: pd.DataFrame, system: str) -> tuple[str, ...]:
    """The metrics by which this system is judged without spelling. If the first is, so are the rest."""
    found = set(where(spelling, system=system, baseline=suite.baseline)["metric"])
    metrics = _trusted(suite, system) if found else []
    return tuple(metric for metric in metrics if found & {metric, metrics[0]})


def respelled(suite: Suite, metrics: Collection[str], only: bool = False) -> Mapping[str, Study]:
    """The studies with these metrics' scores as they are without spelling. Their texts stay as they are."""

    def scores(study: Study) -> dict[str, Scores]:
        kept = {} if only else dict(study.scores)
        return kept | {metric: study.respelling.rescored(study.scores[metric]) for metric in metrics}

    return {name: replace(study, scores=scores(study)) for name, study in suite.studies.items()}


def _trusted(suite: Suite, system: str) -> list[str]:
    return [
        name
        for name, scores in suite.metrics.items()
        if all(can_rescore(study.scores[name].metric) for study in suite.studies.values())
        and not why_set_aside(suite, name, scores.label, system)
    ]


def _by_pair(differences: pd.DataFrame, suite: Suite) -> dict[tuple[str, str], Any]:
    rows = where(differences, scope=ALL, baseline=suite.baseline).itertuples()
    return {(row.metric, row.system): row for row in rows}


def _outcome(row: Any, settings: Settings) -> int:
    return int(np.sign(row.gain)) if row.p_adjusted < settings.alpha else 0


def _gain(suite: Suite, name: str, scores: Scores, system: str) -> float:
    """In one set, between the means of the two systems' runs."""
    runs = map(suite.studies[name].runs, (system, suite.baseline))
    ours, theirs = (np.mean(list(map(scores.corpus, of))) for of in runs)
    return scores.direction * float(ours - theirs)


def _causes(suite: Suite, metric: str, system: str) -> dict[str, str]:
    """The kinds that move the gain most, and an example of the first."""
    shifts: dict[tuple[Kind, str], float] = {}
    for name, study in suite.studies.items():
        before = _gain(suite, name, study.scores[metric], system)
        for kind, scores in study.respelling.stepwise(study.scores[metric]):
            after = _gain(suite, name, scores, system)
            shifts[kind, name], before = abs(after - before), after
    totals: dict[str, float] = defaultdict(float)
    for (kind, _), shift in shifts.items():
        totals[kind.name] += shift
    ranked = sorted(totals, key=lambda name: -totals[name])
    named = [name for name in ranked if totals[name] >= NAMED_SHARE * totals[ranked[0]]]
    kind, name = max((key for key in shifts if key[0].name == ranked[0]), key=shifts.__getitem__)
    outputs = suite.studies[name].outputs
    example = kind.example(outputs[system], outputs[suite.baseline])
    return {"kinds": ", ".join(named), "example": " for ".join(example or ())}
