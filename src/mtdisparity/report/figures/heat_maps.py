"""The suite's heat maps as a figure for a paper. The page shows them as tables, whose cells are links."""

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from mtdisparity.display.tables import Table
from mtdisparity.report.figures import parts
from mtdisparity.report.figures.parts import Plot, wrapped
from mtdisparity.report.heat_maps import heat_maps
from mtdisparity.report.results import Results
from mtdisparity.report.style import TEXT_WIDTH, new_figure
from mtdisparity.report.verdict import verdict

_SHADES = LinearSegmentedColormap.from_list("shades", ["#e8a573", "white", "#73b1d5"])
"""Light enough for black figures."""


def heat_maps_plot(results: Results) -> Plot | None:
    tables = list(heat_maps(results, verdict(results).metric).values())
    if not tables:
        return None
    heights = [0.7 * parts.rows_height([row[0] for row in table.rows]) for table in tables]
    width = max(TEXT_WIDTH, 1.2 + 0.5 * len(results.sets))
    figure = new_figure(width, 0.1 + sum(heights) + 0.6 * len(tables))
    grid = figure.add_gridspec(len(tables), height_ratios=heights)
    for place, table in enumerate(tables):
        _draw(figure.add_subplot(grid[place]), table)
    caption = " ".join(f"{table.title}. {' '.join(table.notes)}" for table in tables)
    return Plot(figure, "Heat map of systems by sets", caption)


def _draw(axes: Axes, table: Table) -> None:
    cells = [row[1:] for row in table.cells]
    shades = [[cell.shade for cell in row] for row in cells]
    axes.imshow(shades, _SHADES, vmin=-1, vmax=1, aspect="auto", interpolation="none")
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell:
                axes.text(x, y, cell + cell.mark, ha="center", va="center", size=6.5, in_layout=False)
    parts.label_rows(axes, [row[0] for row in table.rows])
    axes.set_xticks(range(len(cells[0])), [wrapped(name, 10) for name in table.header[1:]])
    axes.tick_params(axis="x", length=0, labeltop=True, labelbottom=False)
    axes.set(xlim=(-0.5, len(cells[0]) - 0.5), ylim=(len(cells) - 0.5, -0.5), frame_on=False)
    axes.set_title(wrapped(table.title, 70))
