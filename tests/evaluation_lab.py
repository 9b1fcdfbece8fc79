"""A small study with a built-in disparity, and its analysis and report, made in this process.

Against `base`: `gamed` has higher BLEU and loses the votes, `poor` loses on both, and `twin` is identical.
"""

from dataclasses import replace
from pathlib import Path

from mtdisparity import read_analysis
from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.writing import write_analysis
from mtdisparity.cli import main
from mtdisparity.io.files import write_lines
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report.provenance import describe_provenance
from mtdisparity.report.writing import write_report
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study, System
from mtdisparity.study.provenance import provenance
from mtdisparity.study.specification import Specification
from mtdisparity.validation import validate

SEGMENTS = 30
MARKUP = "<script>alert(1)</script> <img src=x onerror=alert(2)> </script> &amp; =1+1"
LABELS = {"base": "Base", "gamed": "=1+1 <b>Gamed</b> 5% a_b|c $x$", "poor": "Poor", "twin": "Twin"}
JUDGES = ("A3SECRETWORKER", "kim.minji")
HEADER = "segment,system,baseline,judge,vote"


def texts():
    """The source, the reference and the outputs. Segment 1 ends in markup."""
    source, reference, outputs = [], [], {name: [] for name in LABELS}
    for number in range(1, SEGMENTS + 1):
        tail = MARKUP if number == 1 else " ".join(f"w{word}" for word in range(number % 7))
        source.append(f"펌프 {number} 압력 {tail}".strip())
        reference.append(f"the pump {number} must not exceed the rated pressure at any time {tail}".strip())
        outputs["base"].append(reference[-1].replace("must not exceed", "may never go above"))
        outputs["gamed"].append(reference[-1].replace("must not", "must"))
        outputs["poor"].append(f"pressure rated the pump {number}")
    return source, reference, outputs | {"twin": outputs["base"]}


def votes(judges=JUDGES):
    """`gamed` wins 3 segments, ties 3 and loses 24; `poor` loses 20 and has 10 unjudged; `twin` ties."""
    rows = []
    for number in range(1, SEGMENTS + 1):
        cast = {"gamed": 1 if number <= 3 else 0 if number <= 6 else -1, "twin": 0}
        cast |= {"poor": -1} if number <= 20 else {}
        rows += [
            f"{number},{system},base,{judge},{vote}" for system, vote in cast.items() for judge in judges
        ]
    return rows


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


class Lab:
    def __init__(self, folder: Path, systems=tuple(LABELS), metrics=DEFAULT_METRICS):
        source, reference, outputs = texts()
        chosen = Texts({name: outputs[name] for name in systems}, [reference], source)
        labels = {name: System(LABELS[name]) for name in systems}
        study = Study(chosen, labels, "base", "lab", "<i>Pumps</i>", "ko", "en")
        self.folder, self.study = folder, study.scored(load_metrics(metrics))

    def describe(self, system, **values):
        described = {system: replace(self.study.systems[system], **values)}
        self.study = replace(self.study, systems=self.study.systems | described)

    def file(self, name, *lines):
        write_lines(self.folder / name, lines)
        return str(self.folder / name)

    def analyze(self, *judgments, exclude_judges=(), metrics=(), threads=1, **settings):
        self.config = {"judgments": list(judgments), "human": {"exclude_judges": list(exclude_judges)}}
        study = self.study.scored(load_metrics(metrics)) if metrics else self.study
        study = replace(study, judgments=load_judgments(study, judgments, exclude_judges=exclude_judges))
        self.analysis = Analysis(study, Settings(**settings))
        write_analysis(self.analysis, self.folder / "analysis", threads)
        return self

    def table(self, name):
        return read_analysis(self.folder)[name]

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def report(self):
        study = replace(self.analysis.study, specification=validate(Specification, self.config))
        steps = [("score base", 1.5, 120), ("score poor", 2.0, 90)]
        write_report(self.analysis, self.folder, describe_provenance(provenance(study), steps))
        return self
