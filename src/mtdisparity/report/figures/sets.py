"""Each system against the baseline, set by set and on average."""

import math
from itertools import chain

from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.difference import Difference
from mtdisparity.report.figures import parts
from mtdisparity.report.figures.parts import Plot, wrapped
from mtdisparity.report.figures.systems import draw_differences
from mtdisparity.report.results import Results
from mtdisparity.report.style import GREY, new_figure
from mtdisparity.report.verdict import verdict

_MOST_SYSTEMS, _MOST_PANELS_A_ROW = 8, 4


def sets_plot(results: Results) -> Plot | None:
    found = verdict(results)
    systems = list(dict.fromkeys([found.system, *results.suite.complete[1:]]))[:_MOST_SYSTEMS]
    measures = ([(found.metric, False)] if found.metric else []) + (
        [(HUMAN, True)] if HUMAN in results.kinds else []
    )
    # One system has its measures side by side. Several have a row of panels for each measure.
    panels = [(system, results.by_set(name, system, votes)) for name, votes in measures for system in systems]
    panels = [(system, differences) for system, differences in panels if any(differences)]
    if not panels:
        return None
    labels = [*results.sets, "Average"]
    figure = new_figure(
        height=0.6 + math.ceil(len(panels) / _MOST_PANELS_A_ROW) * (0.7 + parts.rows_height(labels))
    )
    grid = parts.panels(figure, len(panels), _MOST_PANELS_A_ROW)
    for axes, (system, differences) in zip(chain(*grid), panels, strict=True):
        draw_differences(axes, differences, missing="none")
        axes.axhline(len(labels) - 1.5, color=GREY, linewidth=0.6)
        axes.set_title(wrapped(results.label(system), 18))
        axes.set_xlabel(wrapped(_axis_label(list(filter(None, differences))), 18))
    for row in grid:
        parts.label_rows(row[0], labels)
    keys = parts.significance_keys(
        one.significance for _, differences in panels for one in differences if one
    )
    baseline = results.label(results.suite.baseline)
    title = wrapped(f"Against {baseline}", 80)
    figure.legend(handles=keys, loc="outside upper right", ncols=3, title=title, alignment="right")
    caption = (
        f"The difference from {baseline} in each set and on average, with the {results.interval}. To the "
        f"right is better. Significant means p < {results.settings.alpha:g} after {results.correction} over "
        "sets and systems."
    )
    return Plot(figure, "Differences, set by set", caption)


def _axis_label(differences: list[Difference]) -> str:
    first = differences[0]
    if hasattr(first.row, "metric"):
        return f"Δ {first.measure}" + (" (lower is better)" if first.direction < 0 else "")
    return first.measure + (", adjusted" if any(one.is_adjusted for one in differences) else "")
