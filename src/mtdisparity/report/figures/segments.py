"""Segments: the slides' bubble plots, agreement by size of gain, and the tags."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from mtdisparity.human.votes import JUDGE_NAMES, KIND_LABELS
from mtdisparity.meta.paper.claims import SLIDES_SEGMENT_GAIN
from mtdisparity.report.figures.parts import MUTED, Plot, label_rows, note_kinds, rule_rows
from mtdisparity.report.results import Results, where
from mtdisparity.report.style import BLUE, GREY, INK, ORANGE, TEXT_WIDTH, new_figure
from mtdisparity.report.wording import band_label, count, counted, titled

_LARGEST_BUBBLE, _FEWEST_FOR_LARGEST = 170, 10
_BUBBLE_TICKS = (0, 5, 20, 50, 100)
# Most gains are small, and on linear axes they would be one blot.
_SIGNED_ROOT = (lambda x: np.sign(x) * np.sqrt(np.abs(x)), lambda x: x * np.abs(x))
_PANELS_A_ROW = 3


def bubbles_plot(results: Results, kind: str, system: str) -> Plot | None:
    baseline = results.study.baseline
    bubbles = where(results.analysis.bubbles, judge_kind=kind, system=system, baseline=baseline)
    if bubbles.empty:
        return None
    pair = f"{results.label(system)} against {results.label(baseline)}"
    reach = 1.15 * bubbles[["delta_bleu", "delta_ribes"]].abs().max().max() + 10
    largest = max(bubbles["segments"].max(), _FEWEST_FOR_LARGEST)
    figure = new_figure(height=3.3)
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, outcome, word, color in zip(
        panels, (1, -1), ("Positive", "Negative"), (BLUE, ORANGE), strict=True
    ):
        shown = where(bubbles, outcome=outcome).sort_values("segments", ascending=False, kind="stable")
        _draw_bubbles(axes, shown, outcome, reach, _LARGEST_BUBBLE / largest, color)
        axes.set_title(f"{word} {KIND_LABELS[kind]}: {counted(shown['segments'].sum(), 'segment')}")
    panels[0].set_ylabel("Gain in segment RIBES (square-root scale)")
    sizes = [1, round(largest / 3), largest]
    keys = [
        Line2D([], [], ls="", marker="o", color=GREY, ms=math.sqrt(_LARGEST_BUBBLE * n / largest))
        for n in sizes
    ]
    figure.legend(keys, map(str, sizes), loc="outside right center", title="Segments", labelspacing=1.1)
    figure.suptitle(pair, fontsize=9)
    note_kinds(figure, kind)
    caption = (
        f"Segments that {results.label(system)} won (left) and lost (right), at their gains over the "
        "baseline, on square-root axes. A bubble's area is its number of segments. In the shaded corner "
        f"both metrics contradict the votes. {results.smoothing}"
    )
    return Plot(figure, titled(pair, kind), caption)


def _draw_bubbles(
    axes: Axes, rows: pd.DataFrame, outcome: int, reach: float, area: float, color: str
) -> None:
    corner = -outcome * reach
    axes.add_patch(Rectangle((0, 0), corner, corner, color=GREY, alpha=0.13, linewidth=0))
    for line in (axes.axhline, axes.axvline):
        line(0, color=GREY, linewidth=0.6, zorder=1)
    x, y = rows["delta_bleu"], rows["delta_ribes"]
    axes.scatter(
        x, y, area * rows["segments"], color, alpha=0.6, edgecolors="white", linewidths=0.3, zorder=2
    )
    contradicted = rows.loc[(outcome * x < 0) & (outcome * y < 0), "segments"].sum()
    axes.text(
        0.97 * corner,
        0.97 * corner,
        f"both {'lower' if outcome > 0 else 'higher'}: {count(contradicted)}",
        {"ha": "left", "va": "bottom"} if outcome > 0 else {"ha": "right", "va": "top"},
        color=MUTED,
        size=7,
    )
    ticks = sorted({side * tick for tick in _BUBBLE_TICKS for side in (-1, 1)})
    axes.set_xscale("function", functions=_SIGNED_ROOT)
    axes.set_yscale("function", functions=_SIGNED_ROOT)
    axes.set(xticks=ticks, yticks=ticks, xlabel="Gain in segment BLEU (square-root scale)")
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach))
    axes.tick_params(labelsize=7)


def gain_bands_plot(results: Results, kind: str) -> Plot | None:
    bands = where(results.analysis.gain_bands, judge_kind=kind)
    if not bands["n"].any():
        return None
    rows = math.ceil(len(results.metrics) / _PANELS_A_ROW)
    figure = new_figure(TEXT_WIDTH, 0.4 + 2.3 * rows)
    panels = figure.subplots(rows, _PANELS_A_ROW, sharey=True, squeeze=False)
    for axes, (metric, label) in zip(panels.flat, results.metrics.items(), strict=False):
        _draw_bands(axes, where(bands, metric=metric), metric)
        axes.set_xlabel(f"Gain in segment {label}")
    for axes in panels.flat[len(results.metrics) :]:
        axes.set_visible(False)
    for axes in panels[:, 0]:
        axes.set_ylabel("Comparisons, %")
        axes.text(-0.6, 104, "n", color=MUTED, size=5.5, ha="right")
    keys = panels[0, 0].lines[:3]
    labels = [f"{KIND_LABELS[kind]} votes agree", "prefer the other output", "tie"]
    figure.legend(keys, labels, loc="outside upper right", ncols=3)
    note_kinds(figure, kind)
    caption = (
        f"How often {JUDGE_NAMES[kind]} chose the output with the higher score, by the size of its lead, "
        f"over all judged pairs, with the {results.interval}. The slides call a gain above "
        f"{SLIDES_SEGMENT_GAIN} BLEU (the dashed line) unreliable. {results.smoothing}"
    )
    return Plot(figure, titled("Does a larger gain convince more often?", kind), caption)


def _draw_bands(axes: Axes, bands: pd.DataFrame, metric: str) -> None:
    places = np.arange(len(bands))
    for column, color, style in (("agreed", BLUE, "o-"), ("disagreed", ORANGE, "s--"), ("tied", GREY, ".:")):
        axes.plot(places, bands[column], style, color=color, markersize=3.5, clip_on=False)
    axes.vlines(places, bands["low"], bands["high"], color=BLUE, linewidth=0.9)
    for place, band in enumerate(bands.itertuples()):
        axes.text(place, 104, str(band.n), ha="center", color=MUTED, size=5.5)
        if metric == "bleu" and band.above == SLIDES_SEGMENT_GAIN:
            axes.axvline(place - 0.5, color=INK, linewidth=0.5, linestyle=(0, (4, 3)))
    labels = [band_label(band.above, band.up_to) for band in bands.itertuples()]
    axes.set_xticks(places, labels, size=6.5, rotation=40, ha="right", rotation_mode="anchor")
    axes.set(xlim=(-0.5, len(bands) - 0.5), ylim=(0, 100))
    axes.grid(axis="y")


def tags_plot(results: Results, kind: str) -> Plot | None:
    tags = where(results.analysis.tags, judge_kind=kind, metric="bleu")
    if not (tags["disagree_n"] + tags["agree_n"]).any():
        return None
    figure = new_figure(height=2.6)
    axes = figure.subplots()
    for side, shift, color, marker in (("disagree", -0.16, ORANGE, "s"), ("agree", 0.16, BLUE, "o")):
        places = np.arange(len(tags)) + shift
        label = f"{KIND_LABELS[kind]} votes {side} with BLEU (n = {count(tags[f'{side}_n'].iloc[0])})"
        axes.hlines(places, tags[f"{side}_low"], tags[f"{side}_high"], color=color)
        axes.plot(tags[side], places, marker, color=color, markersize=3.5, label=label, clip_on=False)
    axes.set(xlim=(0, None), xlabel="Comparisons with the tag, %")
    label_rows(axes, list(tags["tag"]))
    rule_rows(axes)
    figure.legend(loc="outside upper right", ncols=2, fontsize=7, handletextpad=0.2, columnspacing=1)
    note_kinds(figure, kind)
    caption = (
        f"Each tag's rate, with the {results.interval}. A tag explains the disparity only so far as it is "
        "commoner where metric and votes disagree."
    )
    return Plot(figure, titled("The slides' two explanations", kind), caption)
