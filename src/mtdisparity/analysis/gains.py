"""Each system's scores and each pair's gains, with their tests. Over several sets, all weigh the same."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import Suite
from mtdisparity.judgments.aggregate import by_comparison
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.jackknife import Jackknife, TTest, jackknife, mean_over_sets, weighted_sum
from mtdisparity.stats.runs import paired_variance, unpaired_variance

ALL = "all"
"""The whole test set. Any other scope is a kind of judge, and means the segments that it judged."""
TEST_COLUMNS = [
    *("low", "high", "p", "p_adjusted", "error", "freedom"),
    *("unit", "units", "units_ahead", "units_behind"),
]
SCORE_COLUMNS = ["metric", "scope", "system", "segments", "score", "runs", "sd", "low", "high"]
GAIN_COLUMNS = ["metric", "scope", "system", "baseline", "segments", "differing", "gain", *TEST_COLUMNS]

Row = dict[str, Any]


class Request(NamedTuple):
    """A system's score or, with a baseline, its gain."""

    scope: str
    system: str
    baseline: str | None = None


class Selection(NamedTuple):
    """Some rows of each test set, and the scores and gains to compute on them."""

    rows: Mapping[str, np.ndarray]
    requests: list[Request]

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(name for _, *names in self.requests for name in names if name is not None))


def score_systems(
    suite: Suite, judged: pd.DataFrame | None, settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table of scores and one of gains, for the systems that have every set.

    With `judged`, the votes by segment of a single set, there are also rows for the judged segments alone.
    """
    found = [row for chosen in _selections(suite, judged) for row in measure(suite, chosen, settings.alpha)]
    scores = pd.DataFrame([row for row in found if "score" in row], columns=SCORE_COLUMNS)
    gains = pd.DataFrame([row for row in found if "gain" in row], columns=GAIN_COLUMNS)
    return scores, corrected_pairs(gains, ["metric", "scope"], suite.baseline, settings)


def with_lacking(scores: pd.DataFrame, suite: Suite) -> pd.DataFrame:
    """The scores with a row for every system, and the column `lacks`, which names its missing sets."""
    rows = [(metric, ALL, system) for metric in suite.metrics for system in suite.order]
    table = pd.DataFrame(rows, columns=SCORE_COLUMNS[:3], dtype=object).merge(scores, how="left")
    return table.assign(
        segments=table["segments"].astype(float).fillna(suite.size).astype(int),
        lacks=[", ".join(suite.lacking(system)) for system in table["system"]],
    )


def corrected(tests: pd.DataFrame, family: list[str], settings: Settings) -> pd.DataFrame:
    """With `p_adjusted`: each p, corrected over the rows that agree in the columns of `family`."""
    by_family = tests["p"].astype(float).groupby([tests[column] for column in family], observed=True)
    return tests.assign(p_adjusted=by_family.transform(adjust, settings.correction))


def corrected_pairs(
    tests: pd.DataFrame, family: list[str], baseline: str, settings: Settings
) -> pd.DataFrame:
    """With `p_all_pairs`, which is corrected over all pairs of systems, and with `p_adjusted`.

    The user asks about the pairs with the baseline, so for `p_adjusted` those are a family of their own.
    """
    over_all = corrected(tests, family, settings)["p_adjusted"]
    adjusted = over_all.copy()
    for name in (*settings.other_baselines, baseline):
        own = tests[(tests["system"] == name) | (tests["baseline"] == name)]
        adjusted[own.index] = corrected(own, family, settings)["p_adjusted"]
    return tests.assign(p_adjusted=adjusted, p_all_pairs=over_all)


def measure(suite: Suite, selection: Selection, alpha: float) -> Iterator[Row]:
    """A score or a gain for each metric and request."""
    studies = suite.studies
    for metric, scores in suite.metrics.items():
        rows = {name: scored_rows(studies[name].scores[metric], of) for name, of in selection.rows.items()}
        if not all(map(len, rows.values())):
            continue
        runs, size = jackknife_runs(suite, metric, selection.systems, rows), sum(map(len, rows.values()))
        for scope, system, baseline in selection.requests:
            row = {"metric": metric, "scope": scope, "system": system, "segments": size}
            if baseline is None:
                yield row | describe_runs(runs[system], alpha)
            else:
                paired = suite.systems[system].is_paired_with(suite.systems[baseline])
                test = decide_gain(runs[system], runs[baseline], scores.direction, paired)
                differing = sum(studies[name].differing(system, baseline, of) for name, of in rows.items())
                pair = {"baseline": baseline, "differing": differing, "unit": suite.unit}
                yield row | pair | test.as_row(alpha)


def scored_rows(scores: Scores, rows: np.ndarray) -> np.ndarray:
    """Those of `rows` that have a score. Stored scores may cover only some, or none."""
    return rows[~np.isnan(next(iter(scores.segments.values()))[rows])]


def jackknife_runs(
    suite: Suite, metric: str, systems: Sequence[str], rows: Mapping[str, np.ndarray]
) -> dict[str, list[Jackknife]]:
    """By system, each run's score on these rows of each set, averaged over the sets."""
    by_set = []
    for name, chosen in rows.items():
        study, units = suite.studies[name], suite.units_of(name, chosen)
        counts = study.scores[metric].statistics
        by_set.append(
            {s: [jackknife(counts(run).select(chosen), units) for run in study.runs(s)] for s in systems}
        )
    return {
        system: [mean_over_sets(run) for run in zip(*(runs[system] for runs in by_set), strict=True)]
        for system in systems
    }


def decide_gain(
    ours: Sequence[Jackknife], theirs: Sequence[Jackknife], direction: int, paired: bool = False
) -> TTest:
    """The test of the gap between two systems' mean scores over their runs, which may be paired by seed."""
    weights = [direction / len(ours)] * len(ours) + [-direction / len(theirs)] * len(theirs)
    values = [run.value for run in ours], [run.value for run in theirs]
    between_runs = paired_variance(np.subtract(*values).tolist()) if paired else unpaired_variance(*values)
    return weighted_sum([*ours, *theirs], weights).test(between_runs)


def describe_runs(runs: Sequence[Jackknife], alpha: float) -> Row:
    """The runs' mean score with its interval, and their standard deviation."""
    mean = weighted_sum(runs, [1 / len(runs)] * len(runs))
    spread = round(np.std([run.value for run in runs], ddof=1), 9) if len(runs) > 1 else np.nan
    low, high = mean.interval(alpha)
    return {"score": mean.value, "runs": len(runs), "sd": spread, "low": low, "high": high}


def _selections(suite: Suite, judged: pd.DataFrame | None) -> list[Selection]:
    """Requests on the same rows share a selection, so that each system is scored on them once."""
    wanted: dict[tuple[bytes, ...], list[Request]] = defaultdict(list)
    order, everything = suite.complete, tuple(rows.tobytes() for rows in suite.rows.values())
    wanted[everything] += [Request(ALL, system) for system in order]
    wanted[everything] += [Request(ALL, system, baseline) for baseline, system in combinations(order, 2)]
    if judged is not None:
        rows = judged["segment"].to_numpy(int) - 1
        for (kind,), places in by_comparison(judged, ["judge_kind"]).items():
            wanted[np.unique(rows[places]).tobytes(),] += [Request(kind, system) for system in order]
        for pair, places in by_comparison(judged).items():
            wanted[rows[places].tobytes(),].append(Request(*pair))
    return [
        Selection(
            {name: np.frombuffer(of, int) for name, of in zip(suite.studies, key, strict=True)}, requests
        )
        for key, requests in wanted.items()
    ]
