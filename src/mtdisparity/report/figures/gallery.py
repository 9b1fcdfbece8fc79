"""Which figures a run has, and writing each as PDF and PNG, with a file of their captions."""

import logging
import warnings
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from mtdisparity.report.figures import segments, systems
from mtdisparity.report.figures.parts import Plot
from mtdisparity.report.results import Results
from mtdisparity.report.style import save_figure
from mtdisparity.report.wording import file_stem
from mtdisparity.tidy import write_tsv

log = logging.getLogger(__name__)


def all_plots(results: Results) -> Iterator[tuple[str, Plot | None]]:
    yield "gains", systems.gains_plot(results)
    yield "tuning", systems.tuning_plot(results)
    for kind in results.kinds:
        yield file_stem("gain-bands", kind), segments.gain_bands_plot(results, kind)
        yield file_stem("tags", kind), segments.tags_plot(results, kind)
        for metric in results.metrics:
            yield file_stem(f"systems-{metric}", kind), systems.correlation_plot(results, kind, metric)
        for system in results.study.order[1:]:
            yield file_stem(f"bubbles-{system}", kind), segments.bubbles_plot(results, kind, system)


def write_figures(results: Results, folder: Path) -> None:
    captions = []
    with warnings.catch_warnings(record=True) as raised:
        for name, plot in all_plots(results):
            if plot:
                save_figure(plot.figure, folder / name)
                captions.append((name, plot.title, plot.caption))
    for message in sorted({_explain(str(warning.message)) for warning in raised}):
        log.warning("warning: %s", message)
    write_tsv(pd.DataFrame(captions, columns=["figure", "title", "caption"]), folder / "captions.tsv")


def _explain(message: str) -> str:
    if "missing from font" in message:
        return "no installed font has some letters of a label; install one, such as Noto Sans CJK"
    return message
