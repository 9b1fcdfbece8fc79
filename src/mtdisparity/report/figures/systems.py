"""Whole systems: their gains over the baseline, their scores against the judges', and their tuning."""

import math
from itertools import cycle, product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from mtdisparity.human.votes import JUDGE_NAMES, KIND_LABELS
from mtdisparity.io.tidy import read_tsv
from mtdisparity.meta.systems import ALL
from mtdisparity.report.figures.parts import MUTED, Plot, label_rows, note_kinds, rows_height, rule_rows
from mtdisparity.report.results import Results, where
from mtdisparity.report.style import BLUE, GREY, INK, ORANGE, PALETTE, fix_layout, new_figure
from mtdisparity.report.wording import NOT_JUDGED, measure_label, titled

_SIDES = {1: (BLUE, "o", "better"), -1: (ORANGE, "s", "worse"), 0: (GREY, "D", "interval includes 0")}
_LABEL_PLACES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
_BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5, "alpha": 0.9}
_NEARNESS_COST = 0.1
_MOST_NAMED_CURVES = 12
_MOST_PANELS_A_ROW = 4


def gains_plot(results: Results) -> Plot | None:
    analysis, baseline = results.analysis, results.label(results.study.baseline)
    panels = {
        f"{label} gain": results.against_baseline(analysis.differences, metric=metric, scope=ALL)
        for metric, label in results.metrics.items()
    }
    systems = panels["BLEU gain"].sort_values("gain", ascending=False, kind="stable").index
    if systems.empty:
        return None
    for kind in results.kinds:
        judged = results.against_baseline(analysis.comparisons, judge_kind=kind)
        panels[KIND_LABELS[kind]] = judged.rename(columns={"preference": "gain"})
    labels = [results.label(system) for system in systems]
    tiers = math.ceil(len(panels) / _MOST_PANELS_A_ROW)
    figure = new_figure(height=0.6 + tiers * (0.5 + rows_height(labels)))
    grid = figure.subplots(tiers, math.ceil(len(panels) / tiers), sharey=True, squeeze=False)
    for axes, (label, rows) in zip(grid.flat, panels.items(), strict=False):
        _draw_intervals(axes, rows.reindex(systems))
        axes.set_xlabel(label)
    for axes in grid.flat[len(panels) :]:
        axes.set_visible(False)
    label_rows(grid[0, 0], labels)
    keys = [
        Line2D([], [], color=color, marker=marker, label=label) for color, marker, label in _SIDES.values()
    ]
    figure.legend(
        handles=keys, loc="outside upper right", ncols=3, title=f"Against {baseline}", alignment="right"
    )
    note_kinds(figure, *results.kinds)
    caption = f"Each system against {baseline}, in order of BLEU, with the {results.interval}, uncorrected."
    return Plot(figure, "Gains over the baseline", caption)


def _draw_intervals(axes: Axes, rows: pd.DataFrame) -> None:
    axes.axvline(0, color=INK, linewidth=0.6)
    for place, row in enumerate(rows.itertuples()):
        if pd.isna(row.gain):
            style = {"ha": "center", "va": "center", "color": MUTED, "size": 6.5}
            axes.text(0.5, place, NOT_JUDGED, style, bbox=_BACKING, transform=axes.get_yaxis_transform())
            continue
        color, marker, _ = _SIDES[int(row.low > 0) - int(row.high < 0)]
        axes.plot([row.low, row.high], [place, place], color=color)
        axes.plot(row.gain, place, marker, color=color, markersize=3.5 if marker == "o" else 3)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    rule_rows(axes)


def correlation_plot(results: Results, kind: str, metric: str) -> Plot | None:
    found = where(results.analysis.system_agreement, judge_kind=kind, metric=metric, scope=ALL)
    if found.empty:
        return None
    agreement, label, baseline = found.iloc[0], results.metrics[metric], results.study.baseline
    judged = results.measures(kind)[agreement["measure"]]
    points = pd.DataFrame({"x": results.scores(ALL)[metric], "y": judged}).dropna()
    figure = new_figure(5.0, 4.4)
    axes = figure.subplots()
    pairs = where(results.analysis.disparities, judge_kind=kind, metric=metric, significant_uncorrected=True)
    against = [set(pair) for pair in pairs[["system", "baseline"]].to_numpy() if baseline in set(pair)]
    opposed = set().union(*against) - {baseline}
    if baseline in points.index:
        for line, value in zip((axes.axvline, axes.axhline), points.loc[baseline], strict=True):
            line(value, color=GREY, linewidth=0.5, alpha=0.5, zorder=1)
    colors = [INK if system == baseline else ORANGE if system in opposed else BLUE for system in points.index]
    axes.scatter(points["x"], points["y"], s=16, c=colors, zorder=3)
    axes.set(xlabel=label, ylabel=measure_label(agreement["measure"], kind))
    axes.set_title(results.study.title if len(results.study.title) < 40 else "")
    axes.set_title(f"r = {agreement['pearson']:.2f}, n = {len(points)}".replace("-", "−"), loc="right")
    axes.margins(0.13, 0.08)
    if opposed:
        key = Line2D([], [], color=ORANGE, marker="o", linestyle="")
        text = (
            f"{label} and the votes point opposite ways\n"
            f"against {results.label(baseline)} (p < {results.settings.alpha:g}, uncorrected)"
        )
        figure.legend([key], [text], loc="outside upper right", fontsize=7, handletextpad=0)
    note_kinds(figure, kind)
    _label_points(axes, points.rename(index=results.label))
    caption = f"{label} on the whole test set against the score from {JUDGE_NAMES[kind]}, with Pearson's r."
    if opposed:
        caption += (
            f" The lines cross at the baseline. In orange, both differences from it have "
            f"p < {results.settings.alpha:g} before correction, and point opposite ways."
        )
    return Plot(figure, titled(f"Systems by {label} and by votes", kind), caption)


def _label_points(axes: Axes, points: pd.DataFrame) -> None:
    """Put each name on the side of its point where it covers least."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    fix_layout(figure)
    centres, reach = axes.transData.transform(points.to_numpy()), 2.5 * figure.dpi / 72
    taken = [Bbox([centre - reach, centre + reach]) for centre in centres]
    crowding = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1]
    for index in np.argsort(crowding, kind="stable"):
        text = axes.annotate(
            points.index[index], tuple(points.iloc[index]), (0, 0), textcoords="offset points"
        )
        text.set_bbox(_BACKING)
        text.set_zorder(2)
        # A name that is about as near to another point as to its own could be read as that point's.
        rivals = [Bbox([centre - 3 * reach, centre + 3 * reach]) for centre in np.delete(centres, index, 0)]
        options = []
        for across, up in _LABEL_PLACES:
            gap = 2.5 if across and up else 4
            style = {"position": (gap * across, gap * up), "fontsize": 6.5}
            style |= {"ha": ("center", "left", "right")[across], "va": ("center", "bottom", "top")[up]}
            text.set(**style)
            box = text.get_window_extent()
            cost = sum(_shared_area(box, other) for other in taken) + _shared_area(box, box)
            cost += _NEARNESS_COST * sum(_shared_area(box, rival) for rival in rivals)
            options.append((round(cost - _shared_area(box, axes.bbox)), style, box))
        _, style, box = min(options, key=lambda option: option[0])
        text.set(**style)
        taken.append(box)


def _shared_area(first: Bbox, second: Bbox) -> float:
    shared = Bbox.intersection(first, second)
    return shared.width * shared.height if shared else 0


def tuning_plot(results: Results) -> Plot | None:
    tuned = [(s.label, read_tsv(s.tuning_log)) for s in results.study.systems.values() if s.tuning_log]
    if not tuned:
        return None
    figure = new_figure(height=2.6)
    axes = figure.subplots()
    for (label, log), (dashes, color) in zip(tuned, cycle(product(("-", "--"), PALETTE))):
        kept = log[log["kept"] == 1]
        axes.plot(log["iteration"], log["dev_bleu"], dashes, color=color, marker=".", label=label)
        axes.plot(kept["iteration"], kept["dev_bleu"], "o", color=color, fillstyle="none", markersize=7)
    axes.set(xlabel="MERT iteration", ylabel="Dev BLEU")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    if len(tuned) <= _MOST_NAMED_CURVES:
        figure.legend(axes.lines[::2], [label for label, _ in tuned], loc="outside right upper")
    caption = (
        "Dev BLEU after each iteration; a ring marks the weights that were kept. Each system is scored on "
        "its own tokens here, so curves compare only where the target tokenizer is the same."
    )
    return Plot(figure, "Tuning", caption)
