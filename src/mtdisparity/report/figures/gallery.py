"""Which figures a run has, and writing each as PDF and PNG, with a file of their captions."""

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pandas as pd

from mtdisparity.io.tidy import write_tsv
from mtdisparity.report.figures import segments, systems
from mtdisparity.report.figures.parts import Plot
from mtdisparity.report.results import Results
from mtdisparity.report.style import save_figure
from mtdisparity.report.wording import file_stem

log = logging.getLogger(__name__)

MOST_PROCESSES = 4
Draw = Callable[[Results], Plot | None]


def plans(results: Results) -> Iterator[tuple[str, Draw]]:
    yield "gains", systems.gains_plot
    yield "tuning", systems.tuning_plot
    for kind in results.kinds:
        drawn: dict[str, Callable[..., Plot | None]] = {
            "gain-bands": segments.gain_bands_plot,
            "tags": segments.tags_plot,
            **{f"systems-{name}": partial(systems.correlation_plot, metric=name) for name in results.metrics},
            **{
                f"bubbles-{name}": partial(segments.bubbles_plot, system=name)
                for name in results.study.order[1:]
            },
        }
        yield from ((file_stem(stem, kind), partial(draw, kind=kind)) for stem, draw in drawn.items())


def write_figures(results: Results, folder: Path, processes: int = 1) -> None:
    write, planned = partial(_write_figure, results, folder), list(plans(results))
    if processes == 1:
        written = list(map(write, planned))
    else:
        with ProcessPoolExecutor(min(processes, MOST_PROCESSES)) as pool:
            written = list(pool.map(write, planned))
    for message in sorted({message for _, messages in written for message in messages}):
        log.warning("warning: %s", message)
    captions = [caption for caption, _ in written if caption]
    write_tsv(pd.DataFrame(captions, columns=["figure", "title", "caption"]), folder / "captions.tsv")


def _write_figure(results: Results, folder: Path, plan: tuple[str, Draw]) -> tuple[list[str], list[str]]:
    """The figure's row of captions.tsv, empty if there is nothing to draw, and Matplotlib's warnings."""
    name, draw = plan
    with warnings.catch_warnings(record=True) as raised:
        if plot := draw(results):
            save_figure(plot.figure, folder / name)
    return [name, plot.title, plot.caption] if plot else [], [
        _explain(str(entry.message)) for entry in raised
    ]


def _explain(message: str) -> str:
    if "missing from font" in message:
        return "no installed font has some letters of a label; install one, such as Noto Sans CJK"
    return message
