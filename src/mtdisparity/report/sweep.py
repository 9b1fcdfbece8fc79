"""The table and the plot of a sweep's effects."""

import math
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.sweep import COLUMNS, sweep_effects
from mtdisparity.display.latex import to_latex
from mtdisparity.display.tables import Table, significance, to_markdown
from mtdisparity.display.wording import listed, number, with_interval
from mtdisparity.io.files import write_text
from mtdisparity.io.tidy import write_tsv
from mtdisparity.metrics.scores import Scores
from mtdisparity.report.figures import parts
from mtdisparity.report.style import GREY, INK, new_figure, save_figure

_MOST_PANELS_A_ROW = 3


def write_effects(analysis: Analysis, folder: Path) -> None:
    """Write effects.tsv, .md, .tex, .png and .pdf."""
    effects = sweep_effects(analysis)
    table = effects_table(effects, analysis)
    write_tsv(effects[COLUMNS], folder / "effects.tsv")
    for name, render in (("effects.md", to_markdown), ("effects.tex", to_latex)):
        with write_text(folder / name) as output:
            output.write(render(table))
    save_figure(effects_figure(effects, analysis), folder / "effects")


def effects_table(effects: pd.DataFrame, analysis: Analysis) -> Table:
    study, alpha = analysis.study, analysis.options.alpha
    header = ["Change"]
    for metric in effects["metric"].unique():
        header += [study.scores[metric].label, f"Δ {study.scores[metric].label}"]
    rows = []
    for _, variant in effects.groupby("variant", sort=False):
        by_metric = list(variant.itertuples())
        cells = [cell for row in by_metric for cell in _cells(row, study.scores[row.metric].decimals, alpha)]
        rows.append([_label(by_metric[0]), *cells])

    runs, interval = effects["runs"].max(), f"{100 * analysis.options.confidence:g}% interval"
    against = "the start"
    if effects["compared_with"].nunique() > 2:
        against = "the row above, whose changes it keeps (for all settings together, from the start)"
    method = (
        f"Δ is the difference from {against}, with a {interval} that allows for the choice of the "
        f"{study.units.max() + 1:,} test {study.unit}s"
    )
    if runs > 1:
        method = f"Scores are the mean ± standard deviation over {runs} MERT seeds. {method} and of seeds."
    else:
        method += ". With one run a row, it cannot allow for the choice of MERT seed."
    if lower := [metric.label for metric in study.scores.values() if metric.direction < 0]:
        method += f" Lower is better for {listed(lower)}."
    mark = f"A star marks p < {alpha:.3g} after Holm's correction over the rows."
    return Table("The effect of each setting", header, rows, [f"{method} {mark}"])


def effects_figure(effects: pd.DataFrame, analysis: Analysis) -> Figure:
    study, by_metric = analysis.study, effects.groupby("metric", sort=False)
    labels = [_label(row) for row in next(iter(by_metric))[1].iloc[1:].itertuples()]
    tiers = math.ceil(len(by_metric) / _MOST_PANELS_A_ROW)
    figure = new_figure(height=0.5 + tiers * (0.5 + parts.rows_height(labels)))
    grid, significances = parts.panels(figure, len(by_metric), _MOST_PANELS_A_ROW), []
    for axes, (name, rows) in zip(chain(*grid), by_metric, strict=True):
        metric = study.scores[name]
        rows = rows.assign(
            significance=[_significance(row, metric, analysis.options.alpha) for row in rows.itertuples()]
        )
        significances += list(rows["significance"][1:])
        _draw_panel(axes, rows)
        axes.set_xlabel(
            parts.wrapped(f"Δ {metric.label}" + (" (lower is better)" if metric.direction < 0 else ""))
        )
    for row in grid:
        parts.label_rows(row[0], labels)
    keys = [*parts.significance_keys(significances), *grid[0][0].get_legend_handles_labels()[0]]
    title = f"Effects, with the {100 * analysis.options.confidence:g}% interval"
    figure.legend(
        handles=keys, loc="outside upper right", ncols=3, fontsize=7, title=title, alignment="right"
    )
    return figure


def _draw_panel(axes: Axes, rows: pd.DataFrame) -> None:
    start, changes = rows.iloc[0], rows.iloc[1:].reset_index(drop=True)
    if start["runs"] > 1:
        spread = start["seed_max"] - start["seed_min"]
        label = "± largest gap between the start's seeds"
        axes.axvspan(-spread, spread, color=GREY, alpha=0.22, linewidth=0, label=label)
    by_seed = changes["differences"].explode()
    if len(by_seed) > len(changes):
        axes.plot(by_seed.astype(float), by_seed.index + 0.3, "|", color=INK, label="one seed")
    parts.draw_intervals(axes, changes[["effect", "low", "high", "significance"]].itertuples())
    axes.use_sticky_edges = False
    parts.rule_rows(axes, len(changes))


def _significance(row: Any, metric: Scores, alpha: float) -> int:
    return significance(metric.direction * row.effect, row.p, row.p_adjusted, alpha)


def _label(row: Any) -> str:
    if not row.compared_with:
        return "Start"
    return ": ".join(filter(None, (row.setting, row.value))) or row.variant


def _cells(row: Any, decimals: int, alpha: float) -> tuple[str, str]:
    score = " ± ".join(filter(None, (number(row.score, decimals), number(row.seed_sd, decimals))))
    if not row.compared_with:
        return score, ""
    return score, with_interval(row.effect, row.low, row.high, decimals, sign=True) + (
        "*" if row.p_adjusted < alpha else ""
    )
