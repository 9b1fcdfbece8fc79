"""Studies that are unlike the paper's, held in memory as `compare` holds them."""

import re
from dataclasses import dataclass

import numpy as np
import pytest
from evaluation_lab import texts

from mtdisparity.human.judgments import Judgments
from mtdisparity.human.votes import Vote
from mtdisparity.meta.analysis import Analysis
from mtdisparity.meta.settings import Settings
from mtdisparity.metrics.base import MeanMetric, Texts
from mtdisparity.report.folder import write_results
from mtdisparity.report.results import Results
from mtdisparity.study.model import Study, System


@dataclass(frozen=True)
class Bulk(MeanMetric):
    """Tiny, best when lowest, and in need of neither source nor references."""

    reads = ()
    scale = 1
    direction = -1

    def measure(self, texts):
        return {name: np.array([len(line) / 1e6 for line in lines]) for name, lines in texts.outputs.items()}

    def signatures(self, texts):
        return {self.name: "characters"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    outputs = {name: lines for name, lines in texts()[2].items() if name in ("base", "gamed")}
    votes = [Vote(segment, "gamed", "base", "j", -1) for segment in range(1, 31)]
    judgments = Judgments(votes, warnings=["two judges differ only in letter case"])
    study = Study(Texts(outputs, []), {name: System(name) for name in outputs}, "base", judgments=judgments)
    study = study.scored([Bulk("bulk")])
    made = tmp_path_factory.mktemp("any")
    write_results(Results(study, Analysis(study, Settings(draws=200))), made)
    return made


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def test_the_lowest_is_best_where_the_metric_says_so(folder):
    base, gamed = read(folder, "tables/results.md").splitlines()[2:4]
    assert re.search(r"\| \*\*0\.0001\*\* ▲ \| +−100\.00 ▼", gamed)
    assert re.search(r"\| +0\.0001 +\| +\*\*0\.00\*\*", base)
    assert "Lower is better for bulk." in read(folder, "results.md")


def test_a_significant_gain_never_reads_as_zero(folder):
    # "may never go above" has seven characters more than "must exceed".
    assert "+0.00001 [+0.00001, +0.00001] ▲" in read(folder, "tables/differences.md")


def test_only_the_chosen_metric_is_named(folder):
    assert read(folder, "results.tsv").split("\t")[:4] == ["system", "label", "bulk", "human"]
    assert {"bubbles-gamed.png", "gains.pdf", "gain-bands.png"} <= {p.name for p in folder.glob("figures/*")}
    shown = [path for path in folder.glob("tables/*.md") if path.stem != "claims"]
    for path in [*shown, folder / "figures/captions.tsv"]:
        assert not re.search(r"BLEU|RIBES|\bnan\b", path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize("name", ["results.md", "report.html", "tables/results.md"])
def test_a_warning_stands_once_beside_the_scores(folder, name):
    assert read(folder, name).count("two judges differ only in letter case") == 1
