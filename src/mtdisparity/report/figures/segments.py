"""Segments: agreement by size of gain, and the tags."""

import math
from itertools import chain

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mtdisparity.display.wording import band_label, count, titled
from mtdisparity.judgments.votes import JUDGE_NAMES, KIND_LABELS
from mtdisparity.report.figures.parts import MUTED, Plot, label_rows, panels, rule_rows, wrapped
from mtdisparity.report.paper_tables import UNRELIABLE_GAINS
from mtdisparity.report.results import Results, where
from mtdisparity.report.style import BLUE, GREY, INK, ORANGE, RULE, TEXT_WIDTH, new_figure

_PANELS_A_ROW = 3
_PERCENT_TICKS = range(0, 101, 20)


def gain_bands_plot(results: Results, kind: str) -> Plot | None:
    bands = where(results.analysis.gain_bands, judge_kind=kind)
    if not bands["n"].any():
        return None
    figure = new_figure(TEXT_WIDTH, 0.4 + 2.3 * math.ceil(len(results.metrics) / _PANELS_A_ROW))
    grid = panels(figure, len(results.metrics), _PANELS_A_ROW)
    caption = [
        f"How often {JUDGE_NAMES[kind]} chose the output with the better score, by the size of its lead, "
        f"over all judged pairs, with the {results.interval}."
    ]
    for axes, (metric, label) in zip(chain(*grid), results.metrics.items(), strict=True):
        of_metric = where(bands, metric=metric)
        _draw_bands(axes, of_metric)
        axes.set_xlabel(wrapped(f"{'Gain' if results.directions[metric] > 0 else 'Fall'} in segment {label}"))
        for place in np.flatnonzero(of_metric["above"] == UNRELIABLE_GAINS.get(metric)):
            axes.axvline(place - 0.5, color=INK, linewidth=0.5, linestyle=(0, (4, 3)))
            limit = f"{UNRELIABLE_GAINS[metric]} {label}"
            caption.append(f"The slides call a gain above {limit} (the dashed line) unreliable.")
    for first, *_ in grid:
        first.set(ylabel="Comparisons, %", yticks=_PERCENT_TICKS)
        first.text(-0.6, 104, "n", color=MUTED, size=5.5, ha="right")
    labels = [f"{KIND_LABELS[kind]} votes agree", "prefer the other output", "tie"]
    figure.legend(grid[0][0].lines[:3], labels, loc="outside upper right", ncols=3)
    title = titled("Does a larger gain convince more often?", kind)
    return Plot(figure, title, " ".join([*caption, results.smoothing]).strip())


def _draw_bands(axes: Axes, bands: pd.DataFrame) -> None:
    places = np.arange(len(bands))
    for column, color, style in (("agreed", BLUE, "o-"), ("disagreed", ORANGE, "s--"), ("tied", GREY, ".:")):
        axes.plot(places, bands[column], style, color=color, markersize=3.5, clip_on=False)
    axes.vlines(places, bands["low"], bands["high"], color=BLUE, linewidth=0.9)
    for place, band in enumerate(bands.itertuples()):
        axes.text(place, 104, str(band.n), ha="center", color=MUTED, size=5.5)
    labels = [band_label(band.above, band.up_to) for band in bands.itertuples()]
    axes.set_xticks(places, labels, size=6.5, rotation=40, ha="right", rotation_mode="anchor")
    axes.hlines(_PERCENT_TICKS, -0.5, len(bands) - 0.5, RULE, linewidth=0.6, zorder=0)
    axes.set(xlim=(-0.5, len(bands) - 0.5), ylim=(0, 100), yticks=[])


def tags_plot(results: Results, kind: str) -> Plot | None:
    tags = where(results.analysis.tags, judge_kind=kind, metric=results.tag_metric)
    if not (tags["disagree_n"] + tags["agree_n"]).any():
        return None
    figure = new_figure(height=2.8)
    axes, main = figure.subplots(), results.metrics[results.tag_metric]
    for side, shift, color, marker in (("disagree", -0.16, ORANGE, "s"), ("agree", 0.16, BLUE, "o")):
        places = np.arange(len(tags)) + shift
        label = f"{KIND_LABELS[kind]} votes {side} with {main} (n = {count(tags[f'{side}_n'].iloc[0])})"
        axes.hlines(places, tags[f"{side}_low"], tags[f"{side}_high"], color=color)
        axes.plot(tags[side], places, marker, color=color, markersize=3.5, label=label, clip_on=False)
    axes.set(xlim=(0, None), xlabel="Comparisons with the tag, %")
    rule_rows(axes, len(tags))
    label_rows(axes, list(tags["tag"]))
    figure.legend(loc="outside upper right", fontsize=7, handletextpad=0.2)
    caption = (
        f"Each tag's rate, with the {results.interval}. A tag explains the disparity only so far as it is "
        "commoner where metric and votes disagree."
    )
    return Plot(figure, titled("The slides' two explanations", kind), caption)
