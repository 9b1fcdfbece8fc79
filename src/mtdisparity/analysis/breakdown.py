"""Scores, gains and HUMAN for parts of the test set: by domain, and by the length of the source."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis import preferences
from mtdisparity.analysis.ballots import JudgedPairs
from mtdisparity.analysis.gains import ALL, TEST_COLUMNS, Request, Selection, corrected, measure
from mtdisparity.analysis.looks import without_stopping_rule
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.suite import Suite
from mtdisparity.analysis.tables import where
from mtdisparity.study.model import Study

DOMAIN, LENGTH, SET = "domain", "length", "set"
"""The kinds of part. Only a suite has sets."""
LENGTH_GROUPS = 4
COLUMNS = ["by", "group", "metric", "system", "segments", "score", "gain", *TEST_COLUMNS]
JUDGED_COLUMNS = [
    *("by", "group", "judge_kind", "system", "baseline", "segments", "preference"),
    *("p_sign", "wins", "losses", "ties", *preferences.COLUMNS),
]


class Part(NamedTuple):
    by: str
    group: str
    rows: np.ndarray


def domains(study: Study) -> Iterator[Part]:
    names = pd.Series(study.documents.domains if study.documents else [], dtype=object)
    if names.nunique() > 1:
        for domain, rows in names.groupby(names, sort=False).indices.items():
            yield Part(DOMAIN, domain or "no domain", rows)


def lengths(study: Study) -> Iterator[Part]:
    """By characters, since many scripts have no spaces to count words by."""
    text = study.texts.source or next(iter(study.references), study.outputs[study.baseline])
    sizes = np.array([len(line) for line in text])
    longest = np.quantile(sizes, np.linspace(0, 1, LENGTH_GROUPS + 1)[1:], method="lower")
    for above, up_to in pairwise([-1, *np.unique(longest)]):
        rows = np.flatnonzero((sizes > above) & (sizes <= up_to))
        yield Part(LENGTH, "–".join(map(str, dict.fromkeys((sizes[rows].min(), up_to)))), rows)


def breakdown(study: Study, parts: Iterable[Part], settings: Settings) -> pd.DataFrame:
    """A row for each part, metric and system. The test is of the gain over the baseline.

    A metric's tests are corrected over all the systems and parts of one kind.
    """
    requests = [Request(ALL, system) for system in study.order]
    requests += [Request(ALL, system, study.baseline) for system in study.order[1:]]
    table = []
    for by, group, rows in parts:
        found = list(measure(Suite({"": study}), Selection({"": rows}, requests), settings.alpha))
        gains = {(row["metric"], row["system"]): row for row in found if "gain" in row}
        for row in (row for row in found if "score" in row):
            score = {name: row[name] for name in ("metric", "system", "segments", "score")}
            table.append({"by": by, "group": group} | score | gains.get((row["metric"], row["system"]), {}))
    return corrected(pd.DataFrame(table, columns=COLUMNS), ["by", "metric"], settings)


def judged_breakdown(pairs: JudgedPairs, parts: Iterable[Part], settings: Settings) -> pd.DataFrame:
    """HUMAN's formula against the baseline, for each part and kind of judge."""
    study, alpha = pairs.study, settings.alpha
    votes = without_stopping_rule(where(pairs.segment_votes, baseline=study.baseline), study)
    frames = []
    for by, group, rows in parts:
        if len(inside := votes[votes["segment"].isin(rows + 1)]):
            tests = preferences.tested_pairs(Suite({"": study}), {"": pairs}, {"": inside}, alpha)
            frames.append(preferences.with_tallies(tests, inside, alpha).assign(by=by, group=group))
    table = pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()
    return corrected(table.reindex(columns=JUDGED_COLUMNS), ["by", "judge_kind"], settings)
