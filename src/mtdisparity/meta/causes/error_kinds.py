"""With raters' labelled errors: which kinds lie behind disputed segments, and whether our tags find them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mtdisparity.human.judgments import Judgments
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.tags import TAG_NAMES, Tag, is_large
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.bootstrap import Statistics, difference, resample
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.shares import share

KIND_COLUMNS = [
    *("judge_kind", "metric", "category", "disputed_n", "disputed", "agreed_n", "agreed"),
    *("difference", "low", "high", "p", "p_adjusted"),
]
TAG_COLUMNS = [
    *("judge_kind", "tag", "comparisons", "labelled", "chance"),
    *("tagged", "precision", "precision_low", "precision_high", "recall", "recall_low", "recall_high"),
]
LABELS = {Tag.OMISSION: "omission", Tag.UNTRANSLATED: "untranslated|source language fragment"}
"""The categories of MQM that each tag looks for, as a pattern."""


def labelled_errors(judgments: Judgments) -> dict[str, pd.DataFrame]:
    """By kind of judge, the penalties under its main protocol: a row a rated output, a column a category."""
    output, found = ["system", "segment"], {}
    spans = judgments.spans()
    for kind, errors in spans[(spans["category"] != "") & (spans["weight"] > 0)].groupby("judge_kind"):
        ratings = judgments.mean_ratings().query("judge_kind == @kind")
        protocol = ratings["protocol"].iloc[0]
        judges = ratings[ratings["protocol"] == protocol].set_index(output)["judges"]
        if len(errors := errors[errors["protocol"] == protocol]):
            errors = errors.assign(category=errors["category"].str.lower())
            sums = errors.groupby([*output, "category"])["weight"].sum().unstack(fill_value=0)
            found[kind] = sums.reindex(judges.index, fill_value=0).div(judges, axis=0)
    return found


def error_kinds(
    errors: dict[str, pd.DataFrame], votes: pd.DataFrame, metrics: Sequence[Scores], settings: Settings
) -> pd.DataFrame:
    """Each category's percentage of the penalty by which the raters' loser trails their winner.

    It is given where the metric chose the loser (`disputed`), and where it chose the winner (`agreed`).
    """
    rows = []
    for kind, penalties in errors.items():
        pairs, ours, theirs = _sides(votes, kind, penalties)
        outcome = pairs["outcome"].to_numpy()
        trail = pd.DataFrame((theirs - ours) * outcome[:, None])
        for metric in metrics:
            verdict = _gains(metric, pairs) * outcome
            disputed, agreed = verdict < 0, verdict > 0
            if not (disputed.any() and agreed.any()):
                continue
            sums = [
                trail.mul(side, axis=0).groupby(pairs["segment"].to_numpy()).sum()
                for side in (disputed, agreed)
            ]
            shares = {
                (side, category): Statistics(np.column_stack([of_side[place], total]), _percentage)
                for side, of_side in enumerate(sums)
                for total in [of_side.sum(axis=1)]
                for place, category in enumerate(penalties.columns)
            }
            drawn = resample(shares, settings.human.draws, settings.human.seed)
            for category in penalties.columns:
                first, second = drawn[0, category], drawn[1, category]
                sides = disputed.sum(), first.score, agreed.sum(), second.score
                rows.append(
                    (kind, metric.name, category, *sides, *difference(first, second, settings.confidence))
                )
    kinds = pd.DataFrame(rows, columns=KIND_COLUMNS[:-1])
    adjusted = kinds.groupby(["judge_kind", "metric"])["p"].transform(adjust, settings.correction)
    return kinds.assign(p_adjusted=adjusted)


def tag_accuracy(
    errors: dict[str, pd.DataFrame], asked: pd.DataFrame, main: Scores, settings: Settings
) -> pd.DataFrame:
    """Percentages, over the comparisons that could have the tag: those with a small difference in score.

    A comparison is `labelled` if the raters found more of that error in one output than in the other.
    """
    rows = []
    for kind, penalties in errors.items():
        small = asked[~is_large(asked[f"delta_{main.name}"].to_numpy(), main, settings)]
        pairs, ours, theirs = _sides(small, kind, penalties)
        segments = pairs["segment"].to_numpy()
        for tag, pattern in LABELS.items():
            labelled = (ours - theirs)[:, penalties.columns.str.contains(pattern)].sum(axis=1).round(9) != 0
            if labelled.any():
                tagged = pairs["tags"].to_numpy() & tag.value > 0
                precision = share(labelled[tagged], segments[tagged], settings.confidence)
                recall = share(tagged[labelled], segments[labelled], settings.confidence)
                counts = len(pairs), recall.n, 100 * labelled.mean()
                rows.append((kind, TAG_NAMES[tag], *counts, *precision, *recall[1:]))
    return pd.DataFrame(rows, columns=TAG_COLUMNS)


def _sides(
    asked: pd.DataFrame, kind: str, penalties: pd.DataFrame
) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """The comparisons of two rated outputs, with the penalties of the system's and of the baseline's."""
    pairs = asked[asked["judge_kind"] == kind]
    ours, theirs = (
        penalties.index.get_indexer(pd.MultiIndex.from_frame(pairs[[side, "segment"]]))
        for side in ("system", "baseline")
    )
    rated = (ours >= 0) & (theirs >= 0)
    return pairs[rated], penalties.to_numpy()[ours[rated]], penalties.to_numpy()[theirs[rated]]


def _gains(metric: Scores, pairs: pd.DataFrame) -> np.ndarray:
    gains = np.empty(len(pairs))
    segments = pairs["segment"].to_numpy()
    for pair, rows in pairs.groupby(["system", "baseline"]).indices.items():
        gains[rows] = metric.gain(*pair)[segments[rows] - 1]
    return gains


def _percentage(totals: np.ndarray) -> np.ndarray:
    return 100 * totals[..., 0] / totals[..., 1]
