"""Scores, gains and HUMAN for parts of the test set: by domain, and by the length of the source."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from mtdisparity.human.aggregate import system_scores
from mtdisparity.meta.gains import BY_DOCUMENT, Request, measure
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.systems import ALL
from mtdisparity.study.model import Study

LENGTH_GROUPS = 4
PART = ["by", "group"]
COLUMNS = [*PART, "metric", "system", "segments", "score", "gain", "low", "high", "p", *BY_DOCUMENT]
JUDGED_COLUMNS = [
    *(*PART, "judge_kind", "system", "baseline", "segments"),
    *("preference", "low", "high", "p_sign", "wins", "losses", "ties"),
]


def parts(study: Study) -> Iterator[tuple[str, str, np.ndarray]]:
    """The kind of part, its name, and its rows."""
    domains = np.array(study.documents.domains if study.documents else [])
    if len(set(domains)) > 1:
        for domain in dict.fromkeys(domains.tolist()):
            yield "domain", domain or "no domain", np.flatnonzero(domains == domain)
    # Characters, since many scripts have no spaces to count words by.
    text = study.texts.source or next(iter(study.references), study.outputs[study.baseline])
    lengths = np.array([len(line) for line in text])
    longest = np.quantile(lengths, np.linspace(0, 1, LENGTH_GROUPS + 1)[1:], method="lower")
    for above, up_to in pairwise([-1, *np.unique(longest)]):
        rows = np.flatnonzero((lengths > above) & (lengths <= up_to))
        yield "length", "–".join(map(str, dict.fromkeys((lengths[rows].min(), up_to)))), rows


def breakdown(study: Study, settings: Settings) -> pd.DataFrame:
    """A row for each part, metric and system. The interval and p belong to the gain over the baseline."""
    requests: list[Request] = [(ALL, (system,)) for system in study.order]
    requests += [(ALL, (system, study.baseline)) for system in study.order[1:]]
    # Nothing here is corrected, so nothing needs the many draws that give very small p-values.
    fewer_draws = replace(settings, draws=settings.human.draws)
    table = []
    for by, group, rows in parts(study):
        found = list(measure(study, rows, requests, fewer_draws))
        gains = {(row["metric"], row["system"]): row for row in found if "gain" in row}
        for row in (row for row in found if "score" in row):
            score = {name: row[name] for name in ("metric", "system", "segments", "score")}
            table.append({"by": by, "group": group} | score | gains.get((row["metric"], row["system"]), {}))
    return pd.DataFrame(table, columns=COLUMNS)


def judged_breakdown(study: Study, votes: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """HUMAN's formula against the baseline, for each part and kind of judge."""
    against = votes[votes["baseline"] == study.baseline]
    frames = [
        system_scores(inside, settings.human).assign(by=by, group=group)
        for by, group, rows in parts(study)
        if len(inside := against[against["segment"].isin(rows + 1)])
    ]
    table = pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()
    return table.rename(columns={"human": "preference"}).reindex(columns=JUDGED_COLUMNS)
