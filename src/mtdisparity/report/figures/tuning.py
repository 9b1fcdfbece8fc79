"""The course of MERT for each tuned system."""

from itertools import cycle, product

from matplotlib.ticker import MaxNLocator

from mtdisparity.io.tidy import read_tsv
from mtdisparity.report.figures.parts import Plot, wrapped
from mtdisparity.report.results import Results
from mtdisparity.report.style import PALETTE, new_figure

_MOST_NAMED_CURVES = 12


def tuning_plot(results: Results) -> Plot | None:
    tuned = [(s.label, read_tsv(s.tuning_log)) for s in results.study.systems.values() if s.tuning_log]
    if not tuned:
        return None
    figure = new_figure(height=2.6)
    axes = figure.subplots()
    for (label, log), (dashes, color) in zip(tuned, cycle(product(("-", "--"), PALETTE))):
        kept = log[log["kept"] == 1]
        axes.plot(log["iteration"], log["dev_bleu"], dashes, color=color, marker=".", label=label)
        axes.plot(kept["iteration"], kept["dev_bleu"], "o", color=color, fillstyle="none", markersize=7)
    axes.set(xlabel="MERT iteration", ylabel="Dev BLEU")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    if len(tuned) <= _MOST_NAMED_CURVES:
        figure.legend(axes.lines[::2], [wrapped(label) for label, _ in tuned], loc="outside right upper")
    caption = (
        "Dev BLEU after each iteration; a ring marks the weights that were kept. Each system is scored on "
        "its own tokens here, so curves compare only where the target tokenizer is the same."
    )
    return Plot(figure, "Tuning", caption)
