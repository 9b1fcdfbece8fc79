"""The look of every figure, and saving one so that the same data gives the same bytes."""

from pathlib import Path
from typing import Literal

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from mtdisparity.io.files import atomic_path
from mtdisparity.report.fonts import font_families

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PURPLE, SKY, AMBER = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00"
PALETTE = (BLUE, ORANGE, GREEN, PURPLE, SKY, AMBER)
INK, GREY, RULE = "#222222", "#8a8f98", "#e6e8eb"
TEXT_WIDTH = 6.3
"""Inches: the text width of an A4 paper, so that type in a figure is printed at its own size."""
_DPI = 220
_QUICK_PNG = {"compress_level": 3}
"""It saves a quarter of the time, for a file that is a tenth larger."""


def new_figure(
    width: float = TEXT_WIDTH, height: float = 3.0, layout: Literal["constrained"] | None = "constrained"
) -> Figure:
    matplotlib.rcParams.update(
        {
            "font.family": font_families(),
            "font.size": 8,
            "axes.titlesize": 8.5,
            "axes.titlelocation": "left",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.linewidth": 0.6,
            "axes.axisbelow": True,
            "axes.prop_cycle": cycler(color=PALETTE),
            "grid.color": RULE,
            "grid.linewidth": 0.6,
            "legend.frameon": False,
            "lines.linewidth": 1.2,
            "lines.markersize": 4,
            "text.parse_math": False,  # A $ in a system's name is text.
            "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
        }
    )
    figure = Figure(figsize=(width, height), dpi=_DPI, layout=layout)
    FigureCanvasAgg(figure)  # With one canvas at one resolution, text is measured once for layout and PNG.
    return figure


def fix_layout(figure: Figure) -> None:
    """Lay the figure out once, which takes as long as drawing it."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)


def save_figure(figure: Figure, stem: Path) -> None:
    """Write `stem`.png and `stem`.pdf."""
    fix_layout(figure)
    with atomic_path(stem.with_name(f"{stem.name}.png")) as scratch:
        figure.savefig(scratch, format="png", metadata={"Software": None}, pil_kwargs=_QUICK_PNG)
    with atomic_path(stem.with_name(f"{stem.name}.pdf")) as scratch:
        figure.savefig(scratch, format="pdf", metadata={"CreationDate": None, "Producer": None})
