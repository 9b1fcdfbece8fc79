"""Scores, gains and HUMAN for parts of the test set: by domain, and by the length of the source."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from mtdisparity.human.aggregate import system_scores
from mtdisparity.meta.gains import BY_DOCUMENT, measure
from mtdisparity.meta.settings import Settings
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
    requests = [("", (system,)) for system in study.order] + [
        ("", (s, study.baseline)) for s in study.order[1:]
    ]
    uncorrected = replace(
        settings, draws=settings.human.draws
    )  # No correction needs very small p-values here.
    found: dict[tuple[str, ...], dict[str, object]] = {}
    for by, group, rows in parts(study):
        for row in measure(study, rows, requests, uncorrected):
            kept = (
                {name: row[name] for name in ("metric", "system", "segments", "score")}
                if "score" in row
                else row
            )
            found.setdefault((by, group, row["metric"], row["system"]), {"by": by, "group": group}).update(
                kept
            )
    return pd.DataFrame(list(found.values()), columns=COLUMNS)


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
