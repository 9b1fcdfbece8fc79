"""What several figures share."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from mtdisparity.display.tables import display_width, true_minus
from mtdisparity.report.style import BLUE, GREY, INK, ORANGE, RULE

MUTED = "#555b64"
LABEL_WIDTH = 28
_SIGNIFICANCES = {
    2: ("^", BLUE, BLUE, "significantly better"),
    1: ("^", BLUE, "white", "better before correction"),
    0: ("o", GREY, GREY, "not significant"),
    -1: ("v", ORANGE, "white", "worse before correction"),
    -2: ("v", ORANGE, ORANGE, "significantly worse"),
}


class Plot(NamedTuple):
    figure: Figure
    title: str
    caption: str


def wrapped(label: str, width: int = LABEL_WIDTH) -> str:
    """On as many lines as it takes: long names often differ only in their last letters."""
    return textwrap.fill(label, max(1, width * len(label) // max(1, display_width(label))))


def rows_height(labels: Sequence[str]) -> float:
    """In inches."""
    return len(labels) * (0.22 + 0.12 * max(wrapped(label).count("\n") for label in labels))


def label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """One row a label, from the top down."""
    axes.set_yticks(range(len(labels)), list(map(wrapped, labels)))
    axes.tick_params(axis="y", length=0)


def rule_rows(axes: Axes, rows: int) -> None:
    """Lines rather than ticks with a grid, which take most of the time to draw."""
    axes.hlines(range(rows), 0, 1, RULE, linewidth=0.6, zorder=0, transform=axes.get_yaxis_transform())
    axes.set(yticks=[], ylim=(rows - 0.5, -0.5))
    axes.spines["left"].set_visible(False)


def panels(figure: Figure, count: int, most_a_row: int) -> list[list[Axes]]:
    """In rows of equal length, as far as `count` allows."""
    across = math.ceil(count / math.ceil(count / most_a_row))
    grid = figure.add_gridspec(math.ceil(count / across), across)
    made = [figure.add_subplot(grid[place]) for place in range(count)]
    return [made[start : start + across] for start in range(0, count, across)]


def significance_style(significance: int) -> dict[str, Any]:
    """The tables' marks, as markers."""
    marker, color, fill, _ = _SIGNIFICANCES[significance]
    return {
        "marker": marker,
        "color": color,
        "markerfacecolor": fill,
        "markersize": 4.5 if significance else 3,
    }


def significance_keys(significances: Iterable[int]) -> list[Line2D]:
    return [
        Line2D([], [], label=_SIGNIFICANCES[significance][-1], **significance_style(significance))
        for significance in sorted(set(significances), reverse=True)
    ]


def draw_intervals(axes: Axes, intervals: Iterable[tuple[int, float, float, float, int]]) -> None:
    """Each is a row's place, a difference, its two bounds and its significance."""
    axes.axvline(0, color=INK, linewidth=0.6)
    for place, value, low, high, significance in intervals:
        axes.plot([low, value, high], [place] * 3, markevery=[1], **significance_style(significance))
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda tick, _: true_minus(f"{round(tick, 9) + 0.0:g}"))
    axes.tick_params(axis="x", labelsize=7)
