from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from browser import chromium, page  # noqa: F401
from causes_lab import write_overlap
from evaluation_lab import HEADER, JUDGES, Lab, votes

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.settings import Settings
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.ratings import Rating, Span
from mtdisparity.judgments.vote_table import votes_from_ratings
from mtdisparity.metrics.base import MeanMetric, Texts
from mtdisparity.report.writing import write_report
from mtdisparity.smt.formats.trace import Phrase, Trace, format_trace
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


def trace(lm_weight):
    phrases = [
        Phrase(2, 2, "압력", "the pressure", False, -2.25, {"LM0": [-3], "TranslationModel0": [-1, -2]}),
        Phrase(0, 0, "펌프", "펌프", True, -3, {"LM0": [-6], "TranslationModel0": [0, 0]}),
    ]
    return format_trace(Trace(-5.25, {}, {"LM0": [lm_weight], "TranslationModel0": [0.25, 0.25]}, phrases))


@pytest.fixture(scope="session")
def judged(tmp_path_factory):
    """People have voted, in a file named after one of them, and a third judge is left out."""
    lab = Lab(tmp_path_factory.mktemp("judged"))
    path = lab.file(f"{JUDGES[1]}.csv", HEADER, *votes(), "1,gamed,base,careless-carl,1")
    return lab.analyze({"path": path}, exclude_judges=["careless-carl"], claims=True, small_edit=4).report()


@pytest.fixture(scope="session")
def model_labelled(tmp_path_factory):
    """Like the default run: trained systems, quoted figures, and only a model's votes, still open."""
    lab = Lab(tmp_path_factory.mktemp("model"), ["base", "gamed", "poor"])
    tuning_log = Path(lab.file("mert.tsv", "iteration\tdev_bleu\tkept", "1\t40\t0", "2\t52\t1", "3\t51\t0"))
    lab.describe("base", published="organizers", settings={"Distortion limit": "0"}, tuning_log=tuning_log)
    lab.describe("gamed", published="mert2", settings={"Distortion limit": "20"})
    lab.describe("poor", published="mert1")
    for system, weight in (("base", 0.125), ("gamed", 0.5)):
        lab.describe(system, trace=Path(lab.file(f"{system}.jsonl", *[trace(weight)] * 30)))
    overlap = write_overlap(lab.folder / "overlap.tsv", 30, [("base", "train", 2), ("base", "any", 2)])
    lab.study = replace(lab.study, overlap=Path(overlap))
    rows = [f"{n},gamed,base,pass{k},{1 if n % 5 in (1, 3) else -1}" for n in range(1, 31) for k in (1, 2, 3)]
    return lab.analyze({"path": lab.file("votes.csv", HEADER, *rows), "judge_kind": "model"}).report()


@pytest.fixture(scope="session")
def unjudged(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("unjudged")).analyze().report()


@pytest.fixture(scope="session")
def unusual(tmp_path_factory):
    """MQM on Arabic, with no source, references or language codes, and one metric, best when lowest."""
    short = [f"iPhone 📱 جيد للغاية هذا {number}" for number in range(30)]
    outputs = {"long": [f"{line} جديد جداً" for line in short], "short": short}
    major, unplaced = Span("target", 9, 12, "grammar", "major"), Span(category="omission", severity="minor")
    given = [
        ("short", "a", 5, (major,)),
        ("short", "b", 1, (unplaced,)),
        ("long", "a", 0, ()),
        ("long", "b", 0, ()),
    ]
    ratings = [
        Rating(segment, system, judge, penalty, "mqm", -1, spans=spans)
        for segment in range(1, 31)
        for system, judge, penalty, spans in given
    ]
    cast = list(votes_from_ratings(ratings, outputs, 0))
    study = Study(
        Texts(outputs, []),
        {name: System(name) for name in outputs},
        "long",
        documents=Documents(["chat"] * 10 + ["news"] * 20, [f"d{number // 5}" for number in range(30)]),
        judgments=Judgments(cast, ratings, warnings=["two judges differ only in letter case"]),
    ).scored([Bulk("bulk")])
    folder = tmp_path_factory.mktemp("unusual")
    write_report(Analysis(study, Settings(draws=200)), folder)
    return SimpleNamespace(folder=folder, read=lambda name: (folder / name).read_text(encoding="utf-8"))
