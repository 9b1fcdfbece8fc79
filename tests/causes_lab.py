"""Small studies in memory, for the causes and the ranking of metrics."""

from dataclasses import dataclass
from random import Random

import numpy as np

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.overlap import COUNT_COLUMNS
from mtdisparity.analysis.settings import Settings
from mtdisparity.io.documents import Documents
from mtdisparity.io.tidy import write_rows
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.vote_table import votes_from_ratings
from mtdisparity.metrics.base import MeanMetric, Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.study.model import Study, System

WORDS = [
    first + second for first in ("ka", "lo", "mi", "nu", "pe", "ri") for second in "bcdfghjklmnpqrstvwxz"
]


@dataclass(frozen=True)
class LengthGap(MeanMetric):
    """Lower is better, from 0 to 1."""

    scale = 1
    direction = -1

    def measure(self, texts):
        wanted = np.array(list(map(len, texts.references[0])))
        return {name: abs(list(map(len, lines)) / wanted - 1) for name, lines in texts.outputs.items()}

    def signatures(self, texts):
        return {self.name: ""}


def sentences(count, seed=0):
    random = Random(seed)
    return [" ".join(random.sample(WORDS, 16)) for _ in range(count)]


def reworded(lines, share, seed):
    random = Random(seed)
    return [
        " ".join(random.choice(WORDS) if random.random() < share else word for word in line.split())
        for line in lines
    ]


def said(analysis, cause):
    return [caution.text for caution in analysis.causes[cause].cautions()]


def write_overlap(path, size, rows):
    """The table of `mtdisparity overlap`, from rows of a system, a text, and how many references it holds."""
    cells = [
        (system, text, size, n, 0, n, 0, 9.5, 9.5, 9.5, 9.5, " ".join(map(str, range(1, n + 1))))
        for system, text, n in rows
    ]
    write_rows(path, [[*COUNT_COLUMNS, "lines"], *cells])
    return path


def analyze(
    outputs,
    references=(),
    source=(),
    metrics=("bleu",),
    ratings=(),
    segmenter="13a",
    documents=None,
    votes=(),
    **settings,
):
    judgments = Judgments([*votes, *votes_from_ratings(ratings, outputs, 0)], list(ratings))
    systems = {name: System(name.title()) for name in outputs}
    study = Study(
        Texts(outputs, references, source, segmenter),
        systems,
        next(iter(outputs)),
        judgments=judgments,
        documents=None if documents is None else Documents([""] * len(documents), list(map(str, documents))),
    )
    chosen = [load_metrics([metric])[0] if isinstance(metric, str) else metric for metric in metrics]
    return Analysis(study.scored(chosen), Settings(draws=200, **settings))
