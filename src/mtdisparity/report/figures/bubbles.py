"""The slides' bubble plots: won and lost segments, at their gains in two metrics."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from mtdisparity.display.tables import display_width, true_minus
from mtdisparity.display.wording import count, counted, titled
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.figures.parts import MUTED, Plot
from mtdisparity.report.results import Results, where
from mtdisparity.report.style import BLUE, GREY, ORANGE, new_figure

_LARGEST_BUBBLE, _FEWEST_FOR_LARGEST = 170, 10
_TICK_STEPS = (1, 4, 10, 20, 40, 100, 200, 400, 1000, 4000)
_DIGIT_WIDTH = 0.055
"""As a share of half an axis."""
_TITLE_WIDTH = 80
# Most gains are small, and on linear axes they would be one blot.
_SIGNED_ROOT = (lambda x: np.sign(x) * np.sqrt(np.abs(x)), lambda x: x * np.abs(x))
# A study has one of these plots a system, and a layout that is worked out would double their cost.
_MARGINS = {"left": 0.09, "right": 0.87, "bottom": 0.13, "top": 0.83, "wspace": 0.06}
_PANELS = ((1, "Positive", BLUE), (-1, "Negative", ORANGE))


class BubbleScale(NamedTuple):
    column: str
    label: str
    step: float
    reach: float


def bubbles_plot(results: Results, kind: str, system: str) -> Plot | None:
    baseline = results.study.baseline
    bubbles = where(results.analysis.bubbles, judge_kind=kind, system=system, baseline=baseline)
    if bubbles.empty or not results.metrics:
        return None
    sides = [results.label(system), f"against {results.label(baseline)}"]
    pair = " ".join(sides)
    x, y = _scales(results, bubbles)
    largest = max(bubbles["segments"].max(), _FEWEST_FOR_LARGEST)
    figure = new_figure(height=3.3, layout=None)
    panels = figure.subplots(1, 2, gridspec_kw=_MARGINS)
    for axes, (outcome, word, color) in zip(panels, _PANELS, strict=True):
        shown = where(bubbles, outcome=outcome).sort_values("segments", ascending=False, kind="stable")
        areas = _LARGEST_BUBBLE * shown["segments"] / largest
        _draw_frame(axes, x, y, with_ticks=axes is panels[0])
        axes.scatter(
            shown[x.column], shown[y.column], areas, color, alpha=0.6, edgecolors="white", linewidths=0.3
        )
        if len(results.metrics) > 1:
            _shade_contradiction(axes, shown, outcome, x, y)
        axes.set_title(f"{word} {KIND_LABELS[kind]}: {counted(shown['segments'].sum(), 'segment')}", y=1)
    figure.supxlabel(f"{x.label} (square-root scale)", x=0.48, size=8)
    figure.supylabel(y.label, x=0.005, y=0.48, size=8)
    sizes = [1, round(largest / 3), largest]
    keys = [
        Line2D([], [], ls="", marker="o", color=GREY, ms=math.sqrt(_LARGEST_BUBBLE * n / largest))
        for n in sizes
    ]
    figure.legend(keys, map(str, sizes), loc="center right", title="Segments", labelspacing=1.1)
    lines = [pair] if display_width(pair) <= _TITLE_WIDTH else sides
    size = 9 * min(1, _TITLE_WIDTH / max(map(display_width, lines)))
    figure.suptitle("\n".join(lines), fontsize=size, y=0.99)
    caption = (
        f"Segments that {results.label(system)} won (left) and lost (right), at their gains over the "
        "baseline, on square-root axes. A bubble's area is its number of segments."
    )
    if len(results.metrics) > 1:
        caption += " In the shaded corner both metrics contradict the votes."
    return Plot(figure, titled(pair, kind), f"{caption} {results.smoothing}".strip())


def _scales(results: Results, bubbles: pd.DataFrame) -> list[BubbleScale]:
    """With one metric, the votes take the second axis."""
    choices = [
        (
            f"delta_{name}",
            f"{'Gain' if results.directions[name] > 0 else 'Fall'} in segment {label}",
            results.steps[name],
        )
        for name, label in results.paper_metrics.items()
    ]
    choices.append(("mean_vote_sum", "Mean sum of votes", 1))
    return [
        BubbleScale(column, label, step, 1.15 * bubbles[column].abs().max() + 2 * step)
        for column, label, step in choices[:2]
    ]


def _draw_frame(axes: Axes, x: BubbleScale, y: BubbleScale, with_ticks: bool) -> None:
    axes.set_xscale("function", functions=_SIGNED_ROOT)
    axes.set_yscale("function", functions=_SIGNED_ROOT)
    for axis, scale in ((axes.xaxis, x), (axes.yaxis, y)):
        ticks = _ticks(scale) if with_ticks or scale is x else []
        axis.set_ticks(ticks, [true_minus(f"{tick:g}") for tick in ticks], size=7)
        axis.set_label_coords(0, 0)  # It has no label, but would measure every tick to place one.
    axes.set(xlim=(-x.reach, x.reach), ylim=(-y.reach, y.reach))
    for line in (axes.axhline, axes.axvline):
        line(0, color=GREY, linewidth=0.6, zorder=0)


def _ticks(scale: BubbleScale) -> list[float]:
    """From zero outwards, each that leaves room for its label. Some metrics have no upper bound."""
    ticks = [0.0]
    for tick in (steps * scale.step for steps in _TICK_STEPS if steps * scale.step < scale.reach):
        if math.sqrt(tick / scale.reach) - math.sqrt(ticks[-1] / scale.reach) >= _DIGIT_WIDTH * len(
            f"{-tick:g}"
        ):
            ticks.append(tick)
    return [*(-tick for tick in ticks[:0:-1]), *ticks]


def _shade_contradiction(
    axes: Axes, rows: pd.DataFrame, outcome: int, x: BubbleScale, y: BubbleScale
) -> None:
    across, up = -outcome * x.reach, -outcome * y.reach
    axes.add_patch(Rectangle((0, 0), across, up, color=GREY, alpha=0.13, linewidth=0, zorder=0))
    contradicted = rows.loc[(outcome * rows[x.column] < 0) & (outcome * rows[y.column] < 0), "segments"].sum()
    text = f"both {'worse' if outcome > 0 else 'better'}: {count(contradicted)}"
    corner = {"ha": "left", "va": "bottom"} if outcome > 0 else {"ha": "right", "va": "top"}
    axes.text(0.97 * across, 0.97 * up, text, corner, color=MUTED, size=7)
