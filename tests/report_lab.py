"""Opening a report in the browser, and a study that has what the explorer finds hard to show."""

from types import SimpleNamespace

from evaluation_lab import texts

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import Vote
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report.contents import sections
from mtdisparity.report.page import write_page
from mtdisparity.report.results import Results
from mtdisparity.study.model import Study, System

LONG_NAMES = {
    name: f"transformer-big-backtranslated-filtered-{run}-averaged-over-five-checkpoints-{search}"
    for name, run, search in [("base", "lr3", "beam4"), ("gamed", "lr5", "beam4"), ("poor", "lr5", "beam8")]
}


def open_report(page, lab, address=""):
    page.context.set_offline(True)
    page.goto((lab.folder / "report.html").as_uri() + address)
    wait_for_explorer(page)


def wait_for_explorer(page):
    page.locator("#explorer[aria-busy=false]").wait_for()


def listed(page):
    return [int(text[1:]) for text in page.locator("#segments .heading b").all_inner_texts()]


def awkward_results():
    """TER first, long labels, two domains and an unscored reference. `gamed` has less TER than `base`.

    It wins the 10 segments of chat, and loses the 20 of news.
    """
    source, reference, outputs = texts()
    votes = [Vote(number, "gamed", "base", "judge", 1 if number <= 10 else -1) for number in range(1, 31)]
    study = Study(
        Texts({name: outputs[name] for name in LONG_NAMES}, [reference], source),
        {name: System(label) for name, label in LONG_NAMES.items()},
        "base",
        documents=Documents(["chat"] * 10 + ["news"] * 20, [f"d{number // 2}" for number in range(30)]),
        judgments=Judgments(votes),
        other_references=[[f"keep pump {number} under its limit" for number in range(1, 31)]],
        reference_names=["refA", "refB"],
    ).scored(load_metrics(["ter", "bleu"]))
    return Results(Analysis(study))


def page_without_figures(results, folder):
    write_page(results, sections(results), [], None, folder / "report.html")
    return SimpleNamespace(folder=folder, results=results)
