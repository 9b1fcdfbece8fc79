"""Segment by segment: metric differences beside the votes, as a table, as bubbles, and by tag."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.tags import HIDDEN_FAULT, TAG_DIGITS, TAG_NAMES, Tag, is_large, tag_names
from mtdisparity.judgments.aggregate import COMPARISON, by_comparison
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.counts import Statistics, gap_in_percent
from mtdisparity.stats.jackknife import decide_rate
from mtdisparity.stats.shares import share
from mtdisparity.study.model import Study
from mtdisparity.threads import batches

PairTags = Mapping[tuple[str, str], np.ndarray]
"""By system and baseline, the bits of each segment's tags."""
ANY_HIDDEN_FAULT = "any-hidden-fault"
_PAIRS_AT_ONCE = 500
TAG_COLUMNS = [
    *("judge_kind", "metric", "tag"),
    *(f"{side}{part}" for side in ("disagree", "agree") for part in ("_n", "", "_low", "_high")),
    *(
        "tagged_n",
        "tagged_disputed",
        "untagged_n",
        "untagged_disputed",
        "excess",
        "excess_low",
        "excess_high",
    ),
]


def score_table(metrics: Sequence[Scores], outputs: Sequence[str], size: int) -> pd.DataFrame:
    """A row for each output and segment."""
    frames = [
        pd.DataFrame(
            {"system": system, "segment": np.arange(size) + 1}
            | {metric.name: metric.segments[system] for metric in metrics}
        )
        for system in outputs
    ]
    return pd.concat(frames, ignore_index=True)


def with_differences(items: pd.DataFrame, metrics: Sequence[Scores], tags: PairTags) -> pd.DataFrame:
    """Segments of pairs of systems, with each metric's `delta_` and the bits of their tags."""
    rows = items["segment"].to_numpy() - 1
    deltas, bits = {metric.name: np.empty(len(items)) for metric in metrics}, np.empty(len(items), np.uint8)
    keys = [key for key in COMPARISON if key in items]
    for (*_, system, baseline), places in by_comparison(items, keys).items():
        bits[places] = tags[system, baseline][rows[places]]
        for metric in metrics:
            deltas[metric.name][places] = metric.gain(system, baseline)[rows[places]]
    return items.assign(**{f"delta_{name}": delta for name, delta in deltas.items()}, tags=bits)


def segment_table(study: Study, votes: pd.DataFrame, tags: PairTags) -> pd.DataFrame:
    """Every segment against the baseline, and the judged ones of other pairs, with their vote sums."""
    places = {pair: place for place, pair in enumerate(tags)}
    sums = {HUMAN: np.full((len(tags), study.size), np.nan, np.float32)}
    rows, vote_sums = votes["segment"].to_numpy() - 1, votes["vote_sum"].to_numpy()
    for (kind, system, baseline), its in by_comparison(votes).items():
        if kind not in sums:
            sums[kind] = np.full_like(sums[HUMAN], np.nan)
        sums[kind][places[system, baseline], rows[its]] = vote_sums[its]
    shown = np.logical_or.reduce([~np.isnan(of_kind) for of_kind in sums.values()])
    shown[[place for (_, baseline), place in places.items() if baseline == study.baseline]] = True
    pairs, segments = np.nonzero(shown)
    sides = pd.DataFrame(list(tags), columns=["system", "baseline"], dtype="category")
    items = sides.take(pairs).reset_index(drop=True).assign(segment=(segments + 1).astype(np.int32))
    table = with_differences(items, list(study.scores.values()), tags)
    names = pd.Categorical.from_codes(table.pop("tags"), list(map(tag_names, range(len(TAG_DIGITS)))))
    columns = {
        "human" if kind == HUMAN else KIND_LABELS[kind]: of_kind[shown] for kind, of_kind in sums.items()
    }
    return table.assign(**{name: pd.array(column, "Int64") for name, column in columns.items()}, tags=names)


def bubble_centre(gain: pd.Series, step: float) -> pd.Series:
    """The middle of a gain's cell. Zero has a cell of its own, so that no bubble mixes gains and losses."""
    return np.sign(gain) * (np.ceil((gain.abs() / step).round(9)) - 0.5) * step + 0.0


def bubbles(judged: pd.DataFrame, axes: Sequence[Scores]) -> pd.DataFrame:
    """The slides' two plots: won and lost segments, gathered by their differences in one or two metrics."""
    deltas, parts = {f"delta_{axis.name}": axis.step for axis in axes}, []
    # Whole pairs of systems are gathered a share at a time, since grouping takes much memory.
    for spans in batches(by_comparison(judged).values(), _PAIRS_AT_ONCE) if len(judged) else [[slice(0, 0)]]:
        decided = judged.iloc[spans[0].start : spans[-1].stop].query("outcome != 0")
        centres = {name: bubble_centre(decided[name], step) for name, step in deltas.items()}
        groups = decided.assign(**centres).groupby(
            [*COMPARISON, "outcome", *centres], as_index=False, observed=True
        )
        parts.append(groups.agg(segments=("segment", "size"), mean_vote_sum=("vote_sum", "mean")))
    return pd.concat(parts, ignore_index=True)


def tag_coverage(asked: pd.DataFrame, metrics: Sequence[Scores], settings: Settings) -> pd.DataFrame:
    """Each tag's rate where a metric and the judges chose opposite outputs, and where they chose the same.

    Tags depend on the size of the main metric's difference, and so does disagreement. The last columns
    take that out: among differences of the tag's size, how much more often is a tagged one disputed?
    """
    masks = {name: tag.value for tag, name in TAG_NAMES.items()} | {ANY_HIDDEN_FAULT: HIDDEN_FAULT.value}
    rows = []
    for (kind,), places in by_comparison(asked, ["judge_kind"]).items() if metrics else ():
        items = asked.iloc[places]
        is_big = is_large(items[f"delta_{metrics[0].name}"].to_numpy(), metrics[0], settings)
        for metric in (metric.name for metric in metrics):
            side = np.sign(items[f"delta_{metric}"].fillna(0) * items["outcome"]).astype(np.int8)
            cells = (
                items[["segment", "unit", "tags"]].assign(large=is_big, side=side).value_counts(sort=False)
            )
            segments, units, tags, large, side = cells.index.to_frame().to_numpy(int).T
            times, disputed, agreed = cells.to_numpy(), side < 0, side > 0
            for name, mask in masks.items():
                tagged = tags & mask > 0
                alike = (disputed | agreed) & (large == (mask == Tag.SMALL_EDIT))
                sides = alike & tagged, alike & ~tagged
                cases = (tagged, disputed), (tagged, agreed), *((disputed, side) for side in sides)
                disagree, agree, with_tag, without = (
                    share(hits[among], units[among], settings.confidence, times[among])
                    for hits, among in cases
                )
                counts = np.column_stack([times * part for side in sides for part in (disputed & side, side)])
                test = decide_rate(Statistics(counts, gap_in_percent), segments, units)
                excess = test.gain, *test.interval(settings.alpha)
                rows.append((kind, metric, name, *disagree, *agree, *with_tag[:2], *without[:2], *excess))
    return pd.DataFrame(rows, columns=TAG_COLUMNS)
