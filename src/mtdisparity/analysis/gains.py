"""Each system's scores and each pair's gains, with the test that decides."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.settings import Settings
from mtdisparity.judgments.aggregate import by_comparison
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.jackknife import Difference, Jackknife, jackknife, weighted_sum
from mtdisparity.stats.runs import unpaired_variance
from mtdisparity.study.model import Study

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
    """Some rows of the test set, and all that is wanted of them."""

    rows: np.ndarray
    requests: list[Request]

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(name for _, *names in self.requests for name in names if name is not None))


def score_systems(
    study: Study, judged: pd.DataFrame, settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table of scores and one of gains: for every system and pair, on all segments and the judged ones."""
    found = [row for chosen in _selections(study, judged) for row in measure(study, chosen, settings.alpha)]
    scores = pd.DataFrame([row for row in found if "score" in row], columns=SCORE_COLUMNS)
    gains = pd.DataFrame([row for row in found if "gain" in row], columns=GAIN_COLUMNS)
    return scores, corrected_pairs(gains, ["metric", "scope"], study.baseline, settings)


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


def measure(study: Study, selection: Selection, alpha: float) -> Iterator[Row]:
    """A score or a gain for each metric and request."""
    for scores in study.scores.values():
        if not (rows := scored_rows(scores, selection.rows)).size:
            continue
        runs = jackknife_runs(study, scores, selection.systems, rows, study.units_of(rows))
        for scope, system, baseline in selection.requests:
            row = {"metric": scores.name, "scope": scope, "system": system, "segments": len(rows)}
            if baseline is None:
                yield row | describe_runs(runs[system], alpha)
            else:
                test = decide_gain(runs[system], runs[baseline], scores.direction)
                pair = {"baseline": baseline, "differing": study.differing(system, baseline, rows)}
                yield row | pair | {"unit": study.unit} | test.as_row(alpha)


def scored_rows(scores: Scores, rows: np.ndarray) -> np.ndarray:
    """Those of `rows` that have a score. Stored scores may cover only some, or none."""
    return rows[~np.isnan(next(iter(scores.segments.values()))[rows])]


def jackknife_runs(
    study: Study, scores: Scores, systems: Sequence[str], rows: np.ndarray, units: np.ndarray
) -> Mapping[str, list[Jackknife]]:
    """By system, each run's score on these rows, which belong to these units."""
    return {
        system: [jackknife(scores.statistics(run).select(rows), units) for run in study.runs(system)]
        for system in systems
    }


def decide_gain(ours: Sequence[Jackknife], theirs: Sequence[Jackknife], direction: int) -> Difference:
    """From each system's runs. The gain is that of their means."""
    weights = [direction / len(ours)] * len(ours) + [-direction / len(theirs)] * len(theirs)
    between_runs = unpaired_variance([run.value for run in ours], [run.value for run in theirs])
    return weighted_sum([*ours, *theirs], weights).test(between_runs)


def describe_runs(runs: Sequence[Jackknife], alpha: float) -> Row:
    """Their mean score with its interval, and their spread."""
    mean = weighted_sum(runs, [1 / len(runs)] * len(runs))
    spread = round(np.std([run.value for run in runs], ddof=1), 9) if len(runs) > 1 else np.nan
    low, high = mean.interval(alpha)
    return {"score": mean.value, "runs": len(runs), "sd": spread, "low": low, "high": high}


def _selections(study: Study, judged: pd.DataFrame) -> list[Selection]:
    wanted: dict[bytes, list[Request]] = defaultdict(list)
    order, everything = study.order, np.arange(study.size).tobytes()
    wanted[everything] += [Request(ALL, system) for system in order]
    wanted[everything] += [Request(ALL, system, baseline) for baseline, system in combinations(order, 2)]
    rows = judged["segment"].to_numpy(int) - 1
    for (kind,), places in by_comparison(judged, ["judge_kind"]).items():
        wanted[np.unique(rows[places]).tobytes()] += [Request(kind, system) for system in order]
    for pair, places in by_comparison(judged).items():
        wanted[rows[places].tobytes()].append(Request(*pair))
    return [Selection(np.frombuffer(rows, int), requests) for rows, requests in wanted.items()]
