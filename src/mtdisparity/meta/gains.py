"""Each system's scores and each pair's gains, with intervals and tests by segment and by document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from mtdisparity.human.aggregate import COMPARISON
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.systems import ALL
from mtdisparity.stats.bootstrap import difference, mean_statistics, resample
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.randomization import randomization_p, swap
from mtdisparity.study.model import Study

BY_DOCUMENT = ["low_documents", "high_documents", "p_documents"]
SCORE_COLUMNS = ["metric", "scope", "system", "segments", "score", "low", "high", *BY_DOCUMENT[:2]]
DIFFERENCE_COLUMNS = ["metric", "scope", "system", "baseline", "segments", "gain", "low", "high", "p"]

Request = tuple[str, tuple[str, ...]]
"""A scope, and one system, or a system and its baseline."""


def score_systems(
    study: Study, judged: pd.DataFrame, settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each system's scores, and each pair's differences, on all segments and on the judged ones."""
    everything, order = tuple(range(1, study.size + 1)), study.order
    # Comparisons on the same segments share their draws, which is most of the work.
    wanted: dict[tuple[int, ...], list[Request]] = defaultdict(list)
    wanted[everything] += [(ALL, (system,)) for system in order]
    wanted[everything] += [(ALL, (system, baseline)) for baseline, system in combinations(order, 2)]
    for kind, rows in judged.groupby("judge_kind"):
        wanted[tuple(np.unique(rows["segment"]))] += [(kind, (system,)) for system in order]
    for (kind, system, baseline), rows in judged.groupby(COMPARISON):
        wanted[tuple(rows["segment"])].append((kind, (system, baseline)))

    found = [
        row
        for segments, requests in wanted.items()
        for row in measure(study, np.array(segments) - 1, requests, settings)
    ]
    scores = pd.DataFrame([row for row in found if "score" in row], columns=SCORE_COLUMNS)
    pairs = pd.DataFrame([row for row in found if "gain" in row], columns=[*DIFFERENCE_COLUMNS, *BY_DOCUMENT])
    adjusted = pairs.groupby(["metric", "scope"])["p"].transform(adjust, settings.correction)
    pairs.insert(len(DIFFERENCE_COLUMNS), "p_adjusted", adjusted)
    return scores, pairs.assign(p_randomization=_randomize(study, pairs, settings))


def measure(
    study: Study, rows: np.ndarray, requests: Sequence[Request], settings: Settings
) -> Iterator[dict[str, Any]]:
    """A score or a gain for each metric and request, on these rows of the test set."""
    systems = list(dict.fromkeys(system for _, names in requests for system in names))
    counts = {
        (name, system): scores.statistics(system).select(rows)
        for name, scores in study.scores.items()
        for system in systems
    }
    units = {"": counts}
    if (documents := _documents_of(study, rows)) is not None:
        units["_documents"] = {key: entry.grouped(documents) for key, entry in counts.items()}
    drawn = {unit: resample(entries, settings.draws, settings.human.seed) for unit, entries in units.items()}
    for name, scores in study.scores.items():
        scored = int(np.count_nonzero(~np.isnan(scores.segments[systems[0]][rows])))
        for scope, names in requests if scored else ():
            row = {"metric": name, "scope": scope, "segments": scored}
            row |= dict(zip(("system", "baseline"), names, strict=False))
            # The figure itself is the same either way; the last, by segment, is kept.
            for unit, samples in reversed(drawn.items()):
                sides = [samples[name, system] for system in names]
                if len(sides) == 1:
                    row["score"], bounds = sides[0].score, [*sides[0].interval(settings.confidence)]
                else:
                    better, worse = sides[:: scores.direction]
                    row["gain"], *bounds = difference(better, worse, settings.confidence)
                row |= dict(zip((f"low{unit}", f"high{unit}", f"p{unit}"), bounds, strict=False))
            yield row


def preferences_by_document(study: Study, segment_votes: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """HUMAN's interval and p-value for each comparison, when whole documents are resampled."""
    rows = []
    for kind, of_kind in segment_votes.groupby("judge_kind") if study.documents else ():
        outcomes = of_kind.pivot(index="segment", columns=["system", "baseline"], values="outcome")
        if (documents := _documents_of(study, outcomes.index.to_numpy() - 1)) is None:
            continue
        counts = {pair: mean_statistics(100 * outcomes[pair]).grouped(documents) for pair in outcomes}
        for pair, drawn in resample(counts, settings.draws, settings.human.seed).items():
            tie = drawn._replace(score=0.0, draws=np.zeros_like(drawn.draws))
            spanned = np.count_nonzero(counts[pair].counts[:, 1])
            if spanned > 1:
                rows.append((kind, *pair, spanned, *difference(drawn, tie, settings.confidence)[1:]))
    columns = [*COMPARISON, "documents", *BY_DOCUMENT]
    return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(columns[len(COMPARISON) :], float))


def _documents_of(study: Study, rows: np.ndarray) -> np.ndarray | None:
    """Nothing if there are not at least two to draw from."""
    names = np.array(study.documents.names)[rows] if study.documents else rows[:0]
    distinct, numbers = np.unique(names, return_inverse=True)
    return numbers if len(distinct) > 1 else None


def _randomize(study: Study, pairs: pd.DataFrame, settings: Settings) -> list[float]:
    """The second test, on the whole test set: for gains over the baseline, and each metric's two best."""
    counts = {
        (name, system): s.statistics(system) for name, s in study.scores.items() for system in study.order
    }
    swapped = swap(counts, settings.draws, settings.human.seed) if len(pairs) else {}
    two_best = {
        name: set(sorted(study.order, key=lambda system: -s.direction * s.corpus(system))[:2])
        for name, s in study.scores.items()
    }
    return [
        randomization_p(swapped[row.metric, row.system], swapped[row.metric, row.baseline])
        if row.scope == ALL
        and (row.baseline == study.baseline or {row.system, row.baseline} == two_best[row.metric])
        else np.nan
        for row in pairs.itertuples()
    ]
