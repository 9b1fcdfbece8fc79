"""Which figures a run has, and writing each as PDF and PNG, with a file of their captions."""

import gc
import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import matplotlib
import pandas as pd

from mtdisparity.display.wording import file_stem, kind_notes
from mtdisparity.io.tidy import write_tsv
from mtdisparity.processes import Task, in_background
from mtdisparity.report.figures import Picture, bubbles, heat_maps, segments, sets, systems, tuning
from mtdisparity.report.figures.parts import Plot
from mtdisparity.report.fonts import font_families
from mtdisparity.report.results import Results
from mtdisparity.report.style import save_figure

log = logging.getLogger(__name__)

Draw = Callable[[Results], Plot | None]
MOST_BUBBLE_PLOTS = 24
"""They take most of the time. The explorer draws any pair's."""


class FigurePlan(NamedTuple):
    name: str
    draw: Draw
    kinds: Sequence[str] = ()
    """Whose votes it shows."""


def plans(results: Results) -> Iterator[FigurePlan]:
    if results.sets:
        yield FigurePlan("heat-map", heat_maps.heat_maps_plot)
        yield from (FigurePlan("sets", sets.sets_plot), FigurePlan("gains", systems.gains_plot))
        return
    yield FigurePlan("gains", systems.gains_plot, results.kinds)
    yield FigurePlan("tuning", tuning.tuning_plot)
    for kind in results.kinds:
        drawn: dict[str, Callable[..., Plot | None]] = {
            "gain-bands": segments.gain_bands_plot,
            "tags": segments.tags_plot,
            **{f"systems-{name}": partial(systems.correlation_plot, metric=name) for name in results.metrics},
            **{
                f"bubbles-{name}": partial(bubbles.bubbles_plot, system=name)
                for name in results.study.order[1 : 1 + MOST_BUBBLE_PLOTS]
            },
        }
        yield from (
            FigurePlan(file_stem(stem, kind), partial(draw, kind=kind), [kind])
            for stem, draw in drawn.items()
        )


@contextmanager
def drawing_figures(results: Results, folder: Path, processes: int = 1) -> Iterator[Iterator[Picture]]:
    """Save every figure that has something to show. Going through the pictures waits until all are saved."""
    font_families()  # Forked workers inherit them.
    tasks = [Task(partial(_write_figure, results, folder, plan)) for plan in plans(results)]
    with in_background(tasks, processes):
        yield _pictures(tasks, folder)


def _pictures(tasks: Sequence[Task[tuple[Picture | None, list[str]]]], folder: Path) -> Iterator[Picture]:
    written = [task.result() for task in tasks]
    for message in sorted({message for _, messages in written for message in messages}):
        log.warning("warning: %s", message)
    pictures = [picture for picture, _ in written if picture]
    if captions := [(one.stem.name, one.title, one.caption) for one in pictures]:
        write_tsv(pd.DataFrame(captions, columns=["figure", "title", "caption"]), folder / "captions.tsv")
    yield from pictures


def _write_figure(results: Results, folder: Path, plan: FigurePlan) -> tuple[Picture | None, list[str]]:
    """The saved figure, if there is anything to draw, and Matplotlib's warnings."""
    gc.collect(1)  # The last figure refers to itself, and its pixels would stay in memory.
    picture = None
    with warnings.catch_warnings(record=True) as raised:
        if plot := plan.draw(results):
            save_figure(plot.figure, folder / plan.name)
            picture = Picture(
                folder / plan.name, plot.title, " ".join([plot.caption, *kind_notes(*plan.kinds)])
            )
    return picture, [_explain(str(entry.message)) for entry in raised]


def _explain(message: str) -> str:
    if "missing from font" in message:
        return (
            "no font that Matplotlib knows has some letters of a label; install one, such as Noto Sans CJK, "
            f"and delete its list of fonts in {matplotlib.get_cachedir()}"
        )
    return message
