"""Each setting's effect in a sweep: the tested gain of a variant over the one that it is compared with."""

import math

import numpy as np
import pandas as pd

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.pairs import facing
from mtdisparity.analysis.tables import PAIR, where
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.jackknife import DECIMALS
from mtdisparity.study.model import Study

COLUMNS = [
    *("metric", "variant", "setting", "value", "compared_with", "runs", "score"),
    *("seed_sd", "seed_min", "seed_max", "effect", "low", "high", "p"),
    *("se_segments", "se_seeds", "p_adjusted"),
]


def sweep_effects(analysis: Analysis) -> pd.DataFrame:
    """A row for each metric and variant. `differences` lists its effect under each seed.

    An effect is in the metric's own score, so a fall in TER is negative.
    """
    study, rows = analysis.study, []
    gains = facing(where(analysis.differences, scope=ALL), list(study.systems)).set_index(["metric", *PAIR])
    for metric, scores in study.scores.items():
        for variant, system in study.systems.items():
            if not (change := system.change):
                continue
            runs = _run_scores(study, metric, variant)
            row = {"metric": metric, "variant": variant, **vars(change), "runs": len(runs)}
            row |= {"score": runs.mean(), "seed_sd": round(runs.std(), DECIMALS)}
            row |= {"seed_min": runs.min(), "seed_max": runs.max()}
            if change.compared_with:
                test = gains.loc[metric, variant, change.compared_with]
                effect, *bounds = scores.direction * test[["gain", "low", "high"]] + 0.0
                by_seed = runs.to_numpy() - _run_scores(study, metric, change.compared_with).to_numpy()
                se_seeds = pd.Series(by_seed).sem()
                se_segments = math.sqrt(max(test["error"] ** 2 - np.nan_to_num(se_seeds) ** 2, 0))
                row |= {"effect": effect, "low": min(bounds), "high": max(bounds), "p": test["p"]}
                row |= {"se_segments": se_segments, "se_seeds": se_seeds, "differences": list(by_seed)}
            rows.append(row)
    effects = pd.DataFrame(rows, columns=[*COLUMNS, "differences"])
    changes = effects[effects["compared_with"] != ""]
    return effects.assign(p_adjusted=changes.groupby("metric")["p"].transform(adjust))


def _run_scores(study: Study, metric: str, system: str) -> pd.Series:
    return pd.Series([study.scores[metric].corpus(run) for run in study.runs(system)]).round(DECIMALS)
