"""Each set's own results, gathered into one table and corrected for the number of sets."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from mtdisparity.analysis.breakdown import SET
from mtdisparity.analysis.gains import corrected
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.tables import PAIR


def stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The sets' tables as one, with a first column `set`."""
    filled = {name: table for name, table in tables.items() if len(table)} or tables
    return pd.concat(filled, names=["set"]).reset_index("set").reset_index(drop=True)


def corrected_over_sets(
    tests: pd.DataFrame, measure: str, baselines: Collection[str], settings: Settings
) -> pd.DataFrame:
    """The tests against the baselines, corrected over all sets. No p is less than in its set's own report."""
    tests = tests[tests["baseline"].isin(baselines) | tests["system"].isin(baselines)]
    over_sets = corrected(tests, [measure], settings)["p_adjusted"]
    return tests.assign(p_adjusted=np.maximum(over_sets, tests["p_adjusted"].astype(float)))


def with_sets_won(averages: pd.DataFrame, gains: pd.DataFrame) -> pd.DataFrame:
    """The average gains, with the number of sets that each system wins and loses."""
    sides = gains.assign(sets_won=gains["gain"] > 0, sets_lost=gains["gain"] < 0)
    tallies = sides.groupby(["metric", *PAIR], as_index=False)[["sets_won", "sets_lost"]].sum()
    return averages.merge(tallies, how="left") if len(averages) else averages


def sets_and_domains(
    suite: Suite, sets: pd.DataFrame, domains: pd.DataFrame, measure: str, settings: Settings
) -> pd.DataFrame:
    """A suite's breakdown: the rows of whole sets, then the domains of the sets that have its baseline."""
    alike = [name for name, study in suite.studies.items() if study.baseline == suite.baseline]
    domains = corrected(domains[domains["set"].isin(alike)], [measure], settings)
    groups = [" ".join(names) for names in zip(domains["set"], domains["group"], strict=True)]
    frames = [sets.assign(by=SET, group=sets["set"]), domains.assign(group=groups)]
    return pd.concat([frame for frame in frames if len(frame)] or frames, ignore_index=True)
