"""These need the extra `neural`, or for COMET an environment named by MTDISPARITY_COMET."""

import json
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
@pytest.mark.parametrize("name", ["embedding", "bertscore"])
def test_a_hub_models_revision_is_recorded_and_can_be_pinned(name):
    entry = {"name": name, "model": SMALL_MODEL}
    latest = scores_of(entry)
    commit = latest.metric.versions()["revision"]
    assert len(commit) == 40
    assert f"|revision:{commit}|" in latest.summary("good")["signatures"][name]
    assert scores_of(entry | {"revision": commit}).summary("good") == latest.summary("good")
    with pytest.raises(InputError, match="cannot load the model"):
        scores_of(entry | {"revision": "0" * 40})


@neural
def test_bertscore_is_its_makers_f1_against_the_best_reference():
    import bert_score

    found = scores_of({"name": "bertscore", "model": SMALL_MODEL, "layer": 5, "batch_size": 2})
    references = [list(filter(None, lines)) for lines in zip(*REFERENCES, strict=True)]
    *_, expected = bert_score.score(OUTPUTS["good"], references, SMALL_MODEL, 5)
    assert found.segments["good"] == pytest.approx(expected.tolist(), abs=1e-5)
    assert found.segments["poor"][1:] == pytest.approx([0, 1], abs=1e-5)
    model = f"model:{SMALL_MODEL}|revision:{found.metric.commit()}"
    assert f"nrefs:var|{model}|layer:5|" in found.summary("good")["signatures"]["bertscore"]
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


def copy_of_small_model(folder, **config):
    """With a tokenizer that states no limit."""
    from huggingface_hub import hf_hub_download

    folder.mkdir(parents=True)
    for name in ("model.safetensors", "vocab.txt"):
        (folder / name).symlink_to(hf_hub_download(SMALL_MODEL, name))
    original = json.loads(Path(hf_hub_download(SMALL_MODEL, "config.json")).read_bytes())
    (folder / "config.json").write_text(json.dumps(original | config))
    return folder


@neural
@pytest.mark.parametrize("name", ["expt5/mine", "distilroberta-base", "bert-base-uncased"])
def test_a_folders_name_changes_no_score(tmp_path, name):
    found = scores_of(f"bertscore:{copy_of_small_model(tmp_path / name)}")
    assert found.segments["good"] == pytest.approx(scores_of(f"bertscore:{SMALL_MODEL}").segments["good"])
    assert ["chose no layer" in warning for warning in found.warnings] == [True]


@neural
def test_the_config_tells_the_makers_layer(tmp_path):
    config = {"vocab_size": 119547, "hidden_size": 768, "num_hidden_layers": 12}
    [metric] = load_metrics([f"bertscore:{copy_of_small_model(tmp_path / 'mine', **config)}"])
    assert "|layer:9|" in metric.signatures(TEXTS)["bertscore"]


@neural
def test_a_model_with_weights_missing_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"lack weights such as .*layer\.6"):
        scores_of(f"bertscore:{copy_of_small_model(tmp_path / 'deeper', num_hidden_layers=7)}")


@neural
@pytest.mark.parametrize(
    ("options", "limit"), [({"name": "bertscore", "layer": 5}, 512), ({"name": "embedding"}, 256)]
)
def test_segments_past_the_limit_are_counted_and_void_the_score(options, limit):
    outputs = {"fits": ["a " * (limit - 2)] * 2, "long": ["a", "a " * (limit - 1)]}
    [warning] = scores_of(
        {"model": SMALL_MODEL, **options}, Texts(outputs, [["a", "a"]], ["a", "a"])
    ).warnings
    assert f"cuts 1 of 2 segments at its model's limit of {limit} tokens (the first is line 2)" in warning
    assert (warning.systems, warning.metrics) == (("long",), (options["name"],))


@neural
@pytest.mark.slow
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


@pytest.mark.slow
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
    expected[1, 1] = 0  # The empty output.
    found = scores_of(f"comet:{tmp_path}")
    assert np.array(list(found.segments.values())) == pytest.approx(expected, abs=5e-3)  # It runs in float16.
    assert "version:2." in found.summary("good")["signatures"]["comet"]
    assert not found.warnings
    lengths = Texts({"long": ["a " * 508, "a " * 509]}, [["b", "b"]], ["c", "c"])
    [warning] = scores_of(f"comet:{tmp_path / 'checkpoints/model.ckpt'}", lengths).warnings
    assert "cuts 1 of 2 segments at its model's limit of 510 tokens (the first is line 2)" in warning


def test_a_model_that_comet_cannot_fetch_gets_the_likely_cause(tmp_path):
    """The program stands in for COMET 2.2.7, whose last words these are for any download that fails."""
    (tmp_path / "bin").mkdir()
    program = tmp_path / "bin/comet-score"
    program.write_text(
        "#!/bin/sh\necho 'Traceback (most recent call last):' >&2\n"
        "echo \"KeyError: Model 'Unbabel/wmt22-cometkiwi-da' not supported by COMET.\" >&2\nexit 1\n"
    )
    program.chmod(0o755)
    with pytest.raises(InputError, match=r"could not be downloaded.*hf auth login"):
        scores_of({"name": "cometkiwi", "environment": str(tmp_path)})
    with pytest.raises(InputError, match="no checkpoint of COMET's"):
        scores_of({"name": "comet", "environment": str(tmp_path), "model": str(tmp_path)})
