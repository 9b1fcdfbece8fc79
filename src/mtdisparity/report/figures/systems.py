"""Whole systems: their gains over the baseline, and their scores against the judges'."""

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mtdisparity.analysis.gains import ALL
from mtdisparity.display.tables import display_width
from mtdisparity.display.wording import ADJUSTED_NOTE, NOT_JUDGED, measure_label, number, titled
from mtdisparity.judgments.votes import JUDGE_NAMES, KIND_LABELS
from mtdisparity.report.difference import Difference
from mtdisparity.report.figures import parts
from mtdisparity.report.figures.parts import MUTED, Plot, wrapped
from mtdisparity.report.results import FIRST_METRICS, Results, where
from mtdisparity.report.style import BLUE, GREY, INK, ORANGE, fix_layout, new_figure

_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])
_BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5, "alpha": 0.9}
_NEARNESS_COST = 0.1
_MOST_PANELS_A_ROW = 4
_PANEL_LABEL_WIDTH = 18


def gains_plot(results: Results) -> Plot | None:
    baseline = results.label(results.suite.baseline)
    gains = [
        (f"Δ {scale.heading}", results.against_baseline(name))
        for name, scale in results.analysis.scales.items()
    ]
    votes = [(kind, results.against_baseline(kind, votes=True)) for kind in results.kinds]
    adjusted = {kind for kind, found in votes if any(one.is_adjusted for one in found.values())}
    votes = [(KIND_LABELS[kind] + (", adjusted" if kind in adjusted else ""), found) for kind, found in votes]
    gains = [*gains[:FIRST_METRICS], *votes, *gains[FIRST_METRICS:]]
    if not (gains and (first := gains[0][1])):
        return None
    systems = sorted(first, key=lambda system: -first[system].gain)
    labels = [results.label(system) for system in systems]
    tiers = math.ceil(len(gains) / _MOST_PANELS_A_ROW)
    figure = new_figure(height=0.6 + tiers * (0.5 + parts.rows_height(labels)))
    grid = parts.panels(figure, len(gains), _MOST_PANELS_A_ROW)
    for axes, (label, found) in zip(chain(*grid), gains, strict=True):
        draw_differences(axes, [found.get(system) for system in systems])
        axes.set_xlabel(wrapped(label, _PANEL_LABEL_WIDTH))
    for row in grid:
        parts.label_rows(row[0], labels)
    keys = parts.significance_keys(one.significance for _, found in gains for one in found.values())
    title = wrapped(f"Against {baseline}", 80)
    figure.legend(handles=keys, loc="outside upper right", ncols=3, title=title, alignment="right")
    caption = (
        f"Each system against {baseline}, with the {results.interval}. To the right is better. Significant "
        f"means p < {results.settings.alpha:g} after {results.correction} over all pairs."
    )
    return Plot(
        figure, "Differences from the baseline", f"{caption} {ADJUSTED_NOTE}" if adjusted else caption
    )


def draw_differences(axes: Axes, differences: Sequence[Difference | None], missing: str = NOT_JUDGED) -> None:
    """A row each, in the metric's own scores, on an axis that has better to the right."""
    direction = next((one.direction for one in differences if one), 1)
    intervals = [
        (place, direction * one.gain, direction * one.low, direction * one.high, one.significance)
        for place, one in enumerate(differences)
        if one
    ]
    parts.draw_intervals(axes, intervals)
    axes.xaxis.set_inverted(direction < 0)
    for place in (place for place, one in enumerate(differences) if not one):
        style = {"ha": "center", "va": "center", "color": MUTED, "size": 6.5}
        axes.text(0.5, place, missing, style, bbox=_BACKING, transform=axes.get_yaxis_transform())
    parts.rule_rows(axes, len(differences))


def correlation_plot(results: Results, kind: str, metric: str) -> Plot | None:
    found = where(results.analysis.system_agreement, judge_kind=kind, metric=metric, scope=ALL)
    if found.empty:
        return None
    agreement, label, baseline = found.iloc[0], results.metrics[metric], results.study.baseline
    measure = agreement["measure"]
    points = pd.DataFrame({"x": results.scores(ALL)[metric], "y": results.measures(kind)[measure]}).dropna()
    figure = new_figure(5.0, 4.4)
    axes = figure.subplots()
    pairs = where(results.analysis.disparities, judge_kind=kind, metric=metric, significant=True)
    against = [set(pair) for pair in pairs[["system", "baseline"]].to_numpy() if baseline in set(pair)]
    opposed = set().union(*against) - {baseline}
    if baseline in points.index:
        for line, value in zip((axes.axvline, axes.axhline), points.loc[baseline], strict=True):
            line(value, color=GREY, linewidth=0.5, alpha=0.5, zorder=1)
    colors = [INK if system == baseline else ORANGE if system in opposed else BLUE for system in points.index]
    axes.scatter(points["x"], points["y"], s=16, c=colors, zorder=3)
    axes.margins(0.13, 0.08)
    scales = [
        (label, results.directions[metric]),
        (measure_label(measure, kind), results.direction_of(measure, kind)),
    ]
    for axis, (name, direction) in zip((axes.xaxis, axes.yaxis), scales, strict=True):
        axis.set_inverted(direction < 0)
        axis.set_label_text(name if direction > 0 else f"{name} (lower is better)")
    axes.set_title(results.study.title if len(results.study.title) < 40 else "")
    axes.set_title(f"r = {number(agreement['pearson']) or 'undefined'}, n = {len(points)}", loc="right")
    caption = f"{label} on the whole test set against the score from {JUDGE_NAMES[kind]}, with Pearson's r."
    if opposed:
        key = Line2D([], [], color=ORANGE, marker="o", linestyle="")
        text = f"{label} and the votes point opposite ways against {results.label(baseline)}"
        text = wrapped(f"{text}, both significantly", 70)
        figure.legend([key], [text], loc="outside upper right", fontsize=7, handletextpad=0)
        caption += " The lines cross at the baseline."
    names = _short_names(figure, [results.label(system) for system in points.index])
    fix_layout(figure)
    _label_points(axes, points.to_numpy(), names)
    return Plot(figure, titled(f"Systems by {label} and by votes", kind), caption)


def _short_names(figure: Figure, labels: list[str]) -> list[str]:
    """A label that would cover its neighbours gets a number, and a line under the plot."""
    long = [label for label in labels if display_width(label) > parts.LABEL_WIDTH]
    if long:
        key = "\n".join(wrapped(f"({place}) {label}", 85) for place, label in enumerate(long, 1))
        figure.set_figheight(figure.get_figheight() + 0.11 * (1 + key.count("\n")))
        figure.supxlabel(key, x=0.02, ha="left", fontsize=6.5)
    return [f"({long.index(label) + 1})" if label in long else label for label in labels]


def _label_points(axes: Axes, points: np.ndarray, names: list[str]) -> None:
    """Put each name on the side of its point where it covers least. A box is its centre and half its size."""
    pixels = axes.figure.dpi / 72
    centres, dot = axes.transData.transform(points), np.full(2, 2.5 * pixels)
    frame = np.array([axes.bbox.get_points().mean(axis=0), np.divide(axes.bbox.size, 2)])
    taken = [np.array([centre, dot]) for centre in centres]
    crowding = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1]
    for index in np.argsort(crowding, kind="stable"):
        text = axes.annotate(names[index], tuple(points[index]), (0, 0), textcoords="offset points")
        text.set(ha="center", va="center", size=6.5, bbox=_BACKING, zorder=2)
        half = np.divide(text.get_window_extent().size, 2)
        shifts = _SIDES * (half + np.where(_SIDES.all(axis=1, keepdims=True), 2.5, 4) * pixels)
        boxes = [np.array([centres[index] + shift, half]) for shift in shifts]
        # A name that is about as near to another point as to its own could be read as that point's.
        rivals = [np.array([centre, 3 * dot]) for centre in np.delete(centres, index, 0)]
        costs = [
            _covered(box, taken) + _NEARNESS_COST * _covered(box, rivals) - _covered(box, [frame])
            for box in boxes
        ]
        best = np.argmin(np.round(costs))
        text.set_position(tuple(shifts[best] / pixels))
        taken.append(boxes[best])


def _covered(box: np.ndarray, others: list[np.ndarray]) -> float:
    (centre, half), (centres, halves) = box, np.swapaxes(others, 0, 1)
    shared = np.minimum(centre + half, centres + halves) - np.maximum(centre - half, centres - halves)
    return float(shared.clip(0).prod(axis=1).sum())
