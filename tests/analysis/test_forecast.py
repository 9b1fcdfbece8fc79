import math
from dataclasses import dataclass, replace

import numpy as np
import pytest
import sacrebleu
from causes_lab import analyze, reworded, sentences

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.metrics.base import MeanMetric
from mtdisparity.study.model import System

REFERENCE = sentences(60)
OUTPUTS = {"old": reworded(REFERENCE, 0.25, 1), "new": reworded(REFERENCE, 0.2, 2)}
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxz", "абцдефгхийклмнопщрстувшжз")


@dataclass(frozen=True)
class Neural(MeanMetric):
    favourite: str = "old"
    costly = True

    def measure(self, texts):
        return {name: np.full(texts.size, float(name == self.favourite)) for name in texts.outputs}

    def signatures(self, texts):
        return {self.name: ""}


def forecast(outputs=OUTPUTS, references=(REFERENCE,), **options):
    return next(analyze(outputs, references, **options).forecast.itertuples())


@pytest.mark.parametrize("metrics", [["bleu"], ["chrf"], ["bleu", Neural("n", favourite="new")]])
def test_the_chance_follows_from_sacrebleus_chrf_of_each_segment(metrics):
    old, new = (
        np.array([sacrebleu.sentence_chrf(*pair).score for pair in zip(lines, zip(REFERENCE), strict=True)])
        for lines in OUTPUTS.values()
    )
    net = np.mean(new > old) - np.mean(new < old)
    found = forecast(metrics=metrics)
    assert (found.system, found.withheld) == ("new", "")
    assert found.chance == pytest.approx(1 / (1 + math.exp(-1.06 * math.asinh(10 * net))))


def test_turning_the_pair_turns_the_chance():
    assert forecast(dict(reversed(OUTPUTS.items()))).chance == pytest.approx(1 - forecast().chance)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (
            {"outputs": OUTPUTS | {"new": [""] * 3 + OUTPUTS["new"][3:]}},
            "5% of the outputs of New are broken",
        ),
        (
            {"outputs": OUTPUTS | {"old": [line.translate(CYRILLIC) for line in OUTPUTS["old"]]}},
            "Old are in the wrong script",
        ),
        (
            {"outputs": {n: lines[:49] for n, lines in OUTPUTS.items()}, "references": [REFERENCE[:49]]},
            "50 seg",
        ),
        ({"metrics": ["bleu", Neural("COMET")]}, "COMET disagrees with chrF"),
        ({"references": [], "metrics": []}, "needs a reference"),
    ],
)
def test_it_is_withheld_with_the_reason_where_it_is_known_to_fail(change, reason):
    found = forecast(**change)
    assert math.isnan(found.chance)
    assert reason in found.withheld


def test_it_is_withheld_if_only_one_side_was_tuned_for_chrf():
    study, tuned = analyze(OUTPUTS, [REFERENCE]).study, System("Tuned", tuned_on=["chrf++"])
    one, both = (
        Analysis(replace(study, systems=study.systems | dict.fromkeys(names, tuned)))
        .forecast["withheld"]
        .item()
        for names in (["new"], OUTPUTS)
    )
    assert "tuned for chrF" in one
    assert not both
