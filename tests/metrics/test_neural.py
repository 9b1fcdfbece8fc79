"""These need the extra `neural`, or for COMET an environment named by MTDISPARITY_COMET."""

import os
import subprocess
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from mtdisparity.errors import InputError
from mtdisparity.io.lines import read_lines
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.comet import ENVIRONMENT_VARIABLE
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score

SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SOURCE = ["The cat sat on the mat.", "It is raining.", "We left early."]
REFERENCES = [
    ["A cat sat on the mat.", "It rains.", "We went early."],
    ["The cat was on a rug.", "", "Early we left."],
]
OUTPUTS = {
    "good": ["The cat was on a rug.", "It is raining hard.", "We went early."],
    "poor": ["Stocks fell sharply.", "", "We went early."],
}
TEXTS = Texts(OUTPUTS, REFERENCES, SOURCE)

neural = pytest.mark.skipif(not find_spec("bert_score"), reason="the extra `neural` is not installed")


def scores_of(entry, texts=TEXTS):
    [found] = score(texts, load_metrics([entry])).values()
    return found


@neural
def test_bertscore_is_its_makers_f1_against_the_best_reference():
    import bert_score

    found = scores_of({"name": "bertscore", "model": SMALL_MODEL, "layer": 5, "batch_size": 2})
    references = [list(filter(None, lines)) for lines in zip(*REFERENCES, strict=True)]
    *_, expected = bert_score.score(OUTPUTS["good"], references, SMALL_MODEL, 5)
    assert found.segments["good"] == pytest.approx(expected.tolist(), abs=1e-5)
    assert found.segments["poor"][1:] == pytest.approx([0, 1], abs=1e-5)
    assert f"nrefs:var|model:{SMALL_MODEL}|layer:5|" in found.summary("good")["signatures"]["bertscore"]
    assert (found.label, found.decimals) == ("BERTScore", 4)


@neural
def test_the_embedding_score_is_a_cosine_and_needs_no_reference():
    from sentence_transformers import SentenceTransformer

    found = scores_of(f"embedding:{SMALL_MODEL}", Texts(OUTPUTS, [], SOURCE))
    encoder = SentenceTransformer(SMALL_MODEL)
    expected = encoder.similarity_pairwise(encoder.encode(SOURCE), encoder.encode(OUTPUTS["good"]))
    assert found.segments["good"] == pytest.approx(expected.tolist(), abs=1e-5)
    assert found.segments["poor"][1] == 0


@neural
@pytest.mark.parametrize("metric", ["bertscore", "embedding"])
def test_a_folder_that_is_no_model_is_refused(tmp_path, metric):
    with pytest.raises(InputError, match="cannot load the model"):
        scores_of(f"{metric}:{tmp_path}")


@neural
def test_bertscore_equals_the_scores_stored_for_wmt23(shared_data):
    folder, size = shared_data / "wmt23-en-de/data/mt-metrics-eval-v2/wmt23", 18
    outputs = {
        name: read_lines(folder / f"system-outputs/en-de/{name}.txt")[:size] for name in ("ONLINE-W", "AIRC")
    }
    found = scores_of("bertscore", Texts(outputs, [read_lines(folder / "references/en-de.refA.txt")[:size]]))
    stored = [line.split() for line in read_lines(folder / "metric-scores/en-de/BERTscore-refA.seg.score")]
    for name in outputs:
        expected = [float(value) for system, value in stored if system == name][:size]
        assert found.segments[name] == pytest.approx(expected, abs=1e-5)


@pytest.mark.skipif(not os.environ.get(ENVIRONMENT_VARIABLE), reason=f"{ENVIRONMENT_VARIABLE} is not set")
def test_comet_gives_the_scores_of_its_package_on_a_tiny_checkpoint(tmp_path):
    rows = [
        "\t".join((SOURCE[index], line, reference[index]))
        for lines in OUTPUTS.values()
        for index, line in enumerate(lines)
        for reference in REFERENCES
    ]
    python = Path(os.environ[ENVIRONMENT_VARIABLE], "bin/python")
    maker = Path(__file__).with_name("tiny_comet.py")
    subprocess.run([python, maker, tmp_path], input="\n".join(rows), text=True, check=True)
    by_reference = np.loadtxt(tmp_path / "scores.txt").reshape(2, 3, 2)
    expected = by_reference.mean(axis=-1, where=TEXTS.present)
    assert np.ptp(expected) > 0.05
    found = scores_of(f"comet:{tmp_path / 'checkpoints/model.ckpt'}")
    assert np.array(list(found.segments.values())) == pytest.approx(expected, abs=5e-3)  # It runs in float16.
    assert "version:2." in found.summary("good")["signatures"]["comet"]
