"""The table and the plot of a sweep's effects."""

import math
import textwrap
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mtdisparity.io.files import write_text
from mtdisparity.io.tidy import write_tsv
from mtdisparity.meta.sweep import SweepResults
from mtdisparity.report.style import BLUE, GREY, INK, ORANGE, new_figure, save_figure
from mtdisparity.report.tables import Table, to_latex, to_markdown, true_minus

_LABEL_WIDTH = 32
_ROW_INCHES, _MARGIN_INCHES = 0.32, 0.9


def write_effects(results: SweepResults, folder: Path) -> None:
    table = effects_table(results)
    write_tsv(results.effects, folder / "effects.tsv")
    for name, render in (("effects.md", to_markdown), ("effects.tex", to_latex)):
        with write_text(folder / name) as output:
            output.write(render(table))
    save_figure(effects_figure(results), folder / "effects")


def effects_table(results: SweepResults) -> Table:
    effects, alpha = results.effects, 1 - results.confidence
    header = ["Change"]
    for metric in effects["metric"].unique():
        header += [results.metrics[metric].label, f"Δ {results.metrics[metric].label}"]
    rows = []
    for _, variant in effects.groupby("variant", sort=False):
        by_metric = list(variant.itertuples())
        cells = [cell for row in by_metric for cell in (_score(row), _effect(row, alpha))]
        rows.append([_label(by_metric[0]), *cells])

    runs, interval = effects["runs"].max(), f"{100 * results.confidence:g}% interval"
    against = "the start"
    if effects["compared_with"].nunique() > 2:
        against = "the row above, whose changes it keeps (for all settings together, from the start)"
    method = (
        f"Δ is the difference from {against}, with a {interval} that allows for the choice of the "
        f"{results.segments} test segments"
    )
    if runs > 1:
        method = f"Scores are the mean ± standard deviation over {runs} MERT seeds. {method} and of seeds."
    else:
        method += ". With one run a row, it cannot allow for the choice of MERT seed."
    mark = f"A star marks p < {alpha:.3g} after Holm's correction over the rows."
    return Table("The effect of each setting", header, rows, [f"{method} {mark}"])


def effects_figure(results: SweepResults) -> Figure:
    by_metric = results.effects.groupby("metric", sort=False)
    labels = [_label(row) for row in next(iter(by_metric))[1].iloc[1:].itertuples()]
    figure = new_figure(height=_MARGIN_INCHES + _ROW_INCHES * len(labels))
    panels = figure.subplots(1, len(by_metric), sharey=True, squeeze=False)[0]
    for axes, (metric, rows) in zip(panels, by_metric, strict=True):
        _draw_panel(axes, rows, results.runs[results.runs["metric"] == metric], results.confidence)
        axes.set_xlabel(f"Δ {results.metrics[metric].label}")
    wrapped = [textwrap.fill(label, _LABEL_WIDTH, max_lines=2, placeholder="…") for label in labels]
    panels[0].set_yticks(range(len(labels)), wrapped)
    panels[0].set_ylim(len(labels) - 0.5, -0.5)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=3)
    return figure


def _draw_panel(axes: Axes, rows: pd.DataFrame, runs: pd.DataFrame, confidence: float) -> None:
    start, changes = rows.iloc[0], rows.iloc[1:]
    if start["runs"] > 1:
        spread = start["seed_max"] - start["seed_min"]
        label = "± largest gap between the start's seeds"
        axes.axvspan(-spread, spread, color=GREY, alpha=0.22, linewidth=0, label=label)
    axes.axvline(0, color=INK, linewidth=0.6)
    if len(runs) > len(changes):
        places = runs["variant"].map({name: place for place, name in enumerate(changes["variant"])})
        axes.plot(runs["difference"], places + 0.24, "|", color=ORANGE, label="one seed")
    axes.errorbar(
        changes["effect"],
        range(len(changes)),
        xerr=changes["high"] - changes["effect"],
        fmt="o",
        color=BLUE,
        label=f"effect, {100 * confidence:g}% interval",
    )
    axes.use_sticky_edges = False
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def _label(row: Any) -> str:
    if not row.compared_with:
        return "Start"
    return ": ".join(filter(None, (row.setting, row.value))) or row.variant


def _score(row: Any) -> str:
    return f"{row.score:.2f}" if math.isnan(row.seed_sd) else f"{row.score:.2f} ± {row.seed_sd:.2f}"


def _effect(row: Any, alpha: float) -> str:
    if not row.compared_with:
        return ""
    effect, low, high = (f"{x:+.2f}" if round(x, 2) else "0.00" for x in (row.effect, row.low, row.high))
    return true_minus(f"{effect} [{low}, {high}]") + ("*" if row.p_adjusted < alpha else "")
