"""Gains that are mostly spelling: quotes, variant letters, escapes, a repeated prefix and the like."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.breakdown import breakdown, domains
from mtdisparity.analysis.gains import ALL, TEST_COLUMNS, score_systems
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.tables import PAIR, where
from mtdisparity.analysis.trust import why_set_aside
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.spelling import Recount, can_rescore
from mtdisparity.metrics.spelling.base import Kind
from mtdisparity.processes import map_in_processes, processes_for
from mtdisparity.study.model import Study

LARGE_SHIFT = 1
"""In points. A smaller shift counts only if it changes the test's outcome."""
NAMED_SHARE = 0.25
"""A kind is named if it moves the gain by this share of what the foremost kind does."""
COLUMNS = ["domain", "metric", *PAIR, "kinds", "example", "standard_gain", "gain", *TEST_COLUMNS]

Tests = dict[tuple[str, str, str], Any]
"""Rows of tested gains over the baseline, by domain, metric and system. The whole has an empty domain."""


def spelling_gains(
    suite: Suite, differences: pd.DataFrame, by_domain: pd.DataFrame | None, settings: Settings
) -> pd.DataFrame:
    """The gains over the baseline of which spelling makes up most, each tested again without it.

    `by_domain` is the breakdown of a single set.
    """
    standard, found = _tests(suite, differences, by_domain), []
    parts = {} if by_domain is None else {group: rows for _, group, rows in domains(suite.studies[""])}

    @cache
    def tests_without_spelling(metric: str) -> Tests:
        alone = Suite(
            {n: replace(s, scores={metric: s.scores[metric]}) for n, s in respelled(suite, [metric]).items()}
        )
        of_domains = breakdown(alone.studies[""], domains(alone.studies[""]), settings) if parts else None
        return _tests(alone, score_systems(alone, None, settings)[1], of_domains)

    at_stake = list(_at_stake(suite, standard, parts, settings))
    for key in at_stake:
        (domain, metric, system), row = key, standard[key]
        gap = _Gap(suite, metric, system, parts.get(domain, slice(None)))
        gain = gap.without_spelling([other for _, same, other in at_stake if same == metric])
        if (shift := abs(gain - row.gain)) > max(abs(gain), abs(row.gain)) / 2:
            test = tests_without_spelling(metric)[key]
            if shift >= LARGE_SHIFT or _outcome(test, settings) != _outcome(row, settings):
                about = {"domain": domain, "baseline": suite.baseline, "standard_gain": row.gain}
                found.append(test._asdict() | about | gap.causes())
    return pd.DataFrame(found, columns=COLUMNS)


def followed_metrics(suite: Suite, spelling: pd.DataFrame, system: str) -> tuple[str, ...]:
    """The metrics by which this system is judged without spelling. If the first is, so are the rest."""
    found = set(where(spelling, system=system, baseline=suite.baseline)["metric"])
    metrics = _trusted(suite, system) if found else []
    return tuple(metric for metric in metrics if found & {metric, metrics[0]})


def respelled(suite: Suite, metrics: Collection[str]) -> dict[str, Study]:
    """The studies with these metrics' scores as they are without spelling. Their texts stay as they are."""
    missing = [
        (study, metric)
        for study in suite.studies.values()
        for metric in metrics
        if study.respelling.recounted.get(metric, {}).keys() != study.outputs.keys()
    ]

    def recount(wanted: tuple[Study, str]) -> dict[str, Recount]:
        study, metric = wanted
        return study.respelling.recount(study.scores[metric].metric, list(study.outputs))

    processes = processes_for(suite.lines)
    for (study, metric), found in zip(missing, map_in_processes(recount, missing, processes), strict=True):
        study.respelling.recounted[metric] = found
    return {
        name: study.with_scores(
            {metric: study.respelling.rescored(study.scores[metric]) for metric in metrics}
        )
        for name, study in suite.studies.items()
    }


def _at_stake(
    suite: Suite, tests: Tests, domains: Collection[str], settings: Settings
) -> Iterator[tuple[str, str, str]]:
    """What an answer rests on: the first metric, those that contradict it, and its losses in domains."""
    for system in suite.complete[1:]:
        if not (wholes := [key for m in _trusted(suite, system) if (key := ("", m, system)) in tests]):
            continue
        first, *later = wholes
        agreeing = (0, _outcome(tests[first], settings))
        yield first
        yield from (key for key in later if _outcome(tests[key], settings) not in agreeing)
        parts = ((domain, first[1], system) for domain in domains)
        yield from (key for key in parts if _outcome(tests[key], settings) < 0)


def _trusted(suite: Suite, system: str) -> list[str]:
    return [
        name
        for name, scores in suite.metrics.items()
        if all(can_rescore(study.scores[name].metric) for study in suite.studies.values())
        and not why_set_aside(suite, name, scores.label, system)
    ]


def _tests(suite: Suite, differences: pd.DataFrame, by_domain: pd.DataFrame | None) -> Tests:
    wholes = where(differences, scope=ALL, baseline=suite.baseline).itertuples()
    parts = () if by_domain is None else by_domain.itertuples()
    return {(getattr(row, "group", ""), row.metric, row.system): row for row in chain(wholes, parts)}


def _outcome(row: Any, settings: Settings) -> int:
    return int(np.sign(row.gain)) if row.p_adjusted < settings.alpha else 0


class _Gap(NamedTuple):
    """One system's gain over the baseline, on some rows of each set."""

    suite: Suite
    metric: str
    system: str
    rows: np.ndarray | slice

    def without_spelling(self, along_with: Collection[str]) -> float:
        """`along_with` are the systems that will be asked about too, as scoring them together is faster."""
        gains = []
        for study in self.suite.studies.values():
            runs = [run for name in (self.suite.baseline, *along_with) for run in study.runs(name)]
            study.respelling.recount(study.scores[self.metric].metric, runs)
            pair = [*study.runs(self.suite.baseline), *study.runs(self.system)]
            gains.append(self._gain(study, study.respelling.rescored(study.scores[self.metric], pair)))
        return fmean(gains)

    def causes(self) -> dict[str, str]:
        """The kinds that move the gain most, and an example of the first."""
        shifts: dict[Kind, dict[str, float]] = defaultdict(dict)
        for name, study in self.suite.studies.items():
            before = self._gain(study, study.scores[self.metric])
            runs = [*study.runs(self.system), *study.runs(self.suite.baseline)]
            for kind, scores in study.respelling.stepwise(study.scores[self.metric], runs):
                after = self._gain(study, scores)
                shifts[kind][name], before = abs(after - before), after
        totals = {kind: sum(by_set.values()) for kind, by_set in shifts.items()}
        first, *others = sorted(totals, key=lambda kind: -totals[kind])
        named = [first, *(kind for kind in others if totals[kind] >= NAMED_SHARE * totals[first])]
        outputs = self.suite.studies[max(shifts[first], key=shifts[first].__getitem__)].outputs
        example = first.example(outputs[self.system], outputs[self.suite.baseline])
        return {"kinds": ", ".join(kind.name for kind in named), "example": " for ".join(example or ())}

    def _gain(self, study: Study, scores: Scores) -> float:
        """Between the means of the two systems' runs."""
        runs = map(study.runs, (self.system, self.suite.baseline))
        ours, theirs = (fmean(scores.corpus(run, self.rows) for run in of) for of in runs)
        return scores.direction * (ours - theirs)
