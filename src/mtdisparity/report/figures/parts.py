"""What several figures share."""

import textwrap
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mtdisparity.report.wording import kind_notes

MUTED = "#555b64"
_LABEL_WIDTH = 28


class Plot(NamedTuple):
    figure: Figure
    title: str
    caption: str


def rows_height(labels: list[str]) -> float:
    """In inches. Long labels take two lines."""
    return len(labels) * (0.33 if max(map(len, labels)) > _LABEL_WIDTH else 0.22)


def label_rows(axes: Axes, labels: list[str]) -> None:
    """One row a label, from the top down."""
    wrapped = [textwrap.fill(label, _LABEL_WIDTH, max_lines=2, placeholder="…") for label in labels]
    axes.set_yticks(range(len(labels)), wrapped)
    axes.set_ylim(len(labels) - 0.5, -0.5)


def rule_rows(axes: Axes) -> None:
    axes.grid(axis="y")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def note_kinds(figure: Figure, *kinds: str) -> None:
    """A figure gets copied without its caption, so the warning about a model's votes is drawn into it."""
    for note in kind_notes(*kinds):
        figure.set_figheight(figure.get_figheight() + 0.3)
        figure.supxlabel(textwrap.fill(note, int(figure.get_figwidth() * 19)), fontsize=6.5, color=MUTED)
