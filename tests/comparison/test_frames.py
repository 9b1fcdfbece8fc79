"""The API, given data as a notebook has it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from comparison_lab import DOCUMENTS, DOMAINS, SIZE, output, reference
from scipy import stats

import mtdisparity

LINES = reference()
FRAME = pd.DataFrame(
    {"ref": LINES, "old": output(LINES, 0.3), "new": output(LINES, 0.2), "doc": DOCUMENTS, "domain": DOMAINS},
    index=pd.Index([f"id{SIZE - number}" for number in range(SIZE)], name="id"),
)
OUTPUTS = FRAME[["old", "new"]]


def compared(outputs=OUTPUTS, references=FRAME["ref"], metrics=("bleu",), **options):
    return mtdisparity.compare(outputs, references, segmenter="none", metrics=metrics, draws=500, **options)


def test_series_are_lined_up_by_their_labels_and_tables_of_segments_keep_them():
    plain = compared(OUTPUTS.to_dict("list"), LINES, documents=DOCUMENTS, domains=DOMAINS)
    shuffled = FRAME.sample(frac=1, random_state=1)
    result = compared(references=shuffled["ref"], documents=shuffled["doc"], domains=shuffled["domain"])
    pd.testing.assert_frame_equal(result.breakdown, plain.breakdown)
    assert result.gains["unit"].tolist() == ["document"]
    assert result.segments.index.equals(FRAME.index) and result.segments["system"].dtype != "category"
    assert FRAME.join(result.segments)["delta_bleu"].tolist() == plain.segments["delta_bleu"].tolist()


def test_baseline_and_confidence():
    usual, turned = compared(), compared(baseline="new", confidence=0.5)
    assert turned.answer.startswith("old is worse than new")
    (wide,), (narrow,) = usual.gains.itertuples(), turned.gains.itertuples()
    assert wide.low < -narrow.high < wide.gain == -narrow.gain < -narrow.low < wide.high


@dataclass(frozen=True)
class Length(mtdisparity.MeanMetric):
    reads = ()

    def measure(self, texts):
        return {name: np.array(list(map(len, lines)), float) for name, lines in texts.outputs.items()}

    def signatures(self, texts):
        return {self.name: "characters"}


def kept(output, reference):
    return len(set(output.split()) & set(reference.split()))


def test_a_function_a_metric_object_and_frames_of_scores_are_metrics():
    wide = OUTPUTS.map(len).assign(uncompared=0)
    long = wide.reset_index(drop=True).melt(var_name="system", value_name="COMET", ignore_index=False)
    long = long.assign(segment=long.index + 1)
    metrics = [kept, Length("length"), {"name": "wide", "path": wide[::-1]}, long]
    scores = compared(metrics=metrics).scores.set_index("system")
    for name in ("length", "wide", "COMET"):
        assert scores[name].to_dict() == pytest.approx(OUTPUTS.map(len).mean().to_dict())
    assert scores.at["new", "kept"] == pytest.approx(np.mean(list(map(kept, FRAME["new"], LINES))))


@pytest.mark.slow
def test_judgments_alone_need_no_reference_and_no_metric(tmp_path):
    votes = pd.DataFrame(
        {"segment": range(1, 21), "system": "new", "baseline": "old", "judge": "j", "vote": -1}
    )
    result = mtdisparity.compare(OUTPUTS, judgments=votes)
    assert result.answer == "new is worse than old, going by people's votes."
    # A clean sweep of 20 segments has t = sqrt(20), on 8 blocks of 2 or 3.
    assert result.comparisons["p"].item() == pytest.approx(2 * stats.t(1 / 0.13 - 1).sf(20**0.5))
    assert len(result.failures()) == 1
    result.write(tmp_path)
    assert "BLEU" not in (tmp_path / "results.md").read_text(encoding="utf-8")


def test_a_notebook_shows_the_answer_and_one_table_with_names_as_text():
    shown = compared(OUTPUTS.rename(columns={"new": "<i>new</i>"}))._repr_html_()
    assert "&lt;i&gt;new&lt;/i&gt; is better than old" in shown and "<i>" not in shown
    assert shown.count("<table") == 1
