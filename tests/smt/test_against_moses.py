"""The engine against the stored outputs of Moses, KenLM and RIBES: in peers/, and in the larger reference."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from engine_lab import nbest, read_nbest, read_table
from naive.lm import read_arpa
from sacrebleu import corpus_bleu
from text_lab import load, run

from mtdisparity.metrics.blocks import as_words, blocks_of
from mtdisparity.metrics.ribes_links import segment_ribes
from mtdisparity.smt.lm.model import LanguageModel

pytestmark = pytest.mark.slow

PEERS = Path(__file__).parent / "peers"


class Outputs(NamedTuple):
    """The last fields are what docs/performance.md states for the reference."""

    folder: Path
    train: tuple
    lm_text: str
    test: tuple
    pairs: int
    same_with_reordering: int
    gain_with_reordering: float


@pytest.fixture(scope="module", params=["peers", "moses-reference"])
def moses(request):
    if request.param == "peers":
        train = ("train.en", "train.de", "train.align")
        return Outputs(PEERS, train, "train.de", ("test.en", "test.de"), 2196, 30, 0)
    folder = request.getfixturevalue("shared_data") / request.param
    train = ("train.ko.gz", "train.ja.gz", "train.align.gz")
    return Outputs(folder, train, "lm-text.ja.gz", ("test.ko", "test.ja"), 188_694, 412, 0.10)


def test_the_language_model_equals_lmplz(moses, tmp_path):
    run("lm", "--order", 5, "--text", moses.folder / moses.lm_text, "--arpa", tmp_path / "lm.arpa")
    ours, theirs = read_arpa(tmp_path / "lm.arpa"), read_arpa(moses.folder / "lm.arpa.gz")
    assert ours.keys() == theirs.keys()
    assert np.abs(np.array([ours[ngram] for ngram in theirs]) - list(theirs.values())).max().round(9) <= 7e-7


def test_sentence_scores_equal_kenlm(moses):
    model, lines = LanguageModel(moses.folder / "lm.arpa.gz"), load(moses.folder / moses.test[1])
    theirs = list(map(float, load(moses.folder / "test.kenlm")))
    assert list(map(model.log10_probability, lines)) == pytest.approx(theirs, abs=3e-5)


def test_the_tables_equal_moses(moses, tmp_path):
    source, target, links = (moses.folder / name for name in moses.train)
    tables = [
        "--phrase-table",
        tmp_path / "phrase-table",
        "--reordering-table",
        tmp_path / "reordering-table",
    ]
    run("phrases", "--source", source, "--target", target, "--alignment", links, *tables)
    for name, share in (("phrase-table", 0.998), ("reordering-table", 1)):
        ours, theirs = read_table(tmp_path / name), read_table(moses.folder / f"{name}.gz")
        assert list(ours) == list(theirs) and len(ours) == moses.pairs
        close = np.isclose(list(ours.values()), list(theirs.values()), rtol=0.005, atol=0).all(axis=1)
        assert close.mean() >= share


def decode_like(moses, name, folder):
    """Both decoders' best entries. A derivation that is the same must have the same features and score."""
    ours = nbest(moses.folder / f"{name}.ini", load(moses.folder / moses.test[0]), 1, folder)
    pairs = list(zip(ours, read_nbest(moses.folder / f"{name}.1best"), strict=True))
    same = [
        (one, other)
        for one, other in pairs
        if one.text == other.text and one.features[9:] == pytest.approx(other.features[9:], abs=1e-3)
        if one.features[6] == other.features[6]
    ]
    assert len(same) > len(pairs) / 2
    for one, other in same:
        assert [*one.features, one.score] == pytest.approx([*other.features, other.score], abs=2e-3, rel=1e-5)
    return pairs


def test_without_reordering_the_output_equals_moses(moses, tmp_path):
    assert all(ours.text == theirs.text for ours, theirs in decode_like(moses, "replica", tmp_path))


def test_with_reordering_the_search_is_as_good_as_moses(moses, tmp_path):
    pairs = decode_like(moses, "mert2", tmp_path)
    assert sum(ours.text == theirs.text for ours, theirs in pairs) >= moses.same_with_reordering
    gain = np.mean([ours.score - theirs.score for ours, theirs in pairs])
    assert round(gain, 2) >= moses.gain_with_reordering


def test_the_segmentation_equals_moses():
    ours = run("decode", "--ini", PEERS / "mert2.ini", "--input", PEERS / "test.en", "-t").lines
    assert ours == [line.rstrip() for line in load(PEERS / "mert2.segmentation")]


def test_the_ribes_of_moses_output_equals_ntts():
    ours = (
        segment_ribes(blocks_of([load(PEERS / "mert2.out"), load(PEERS / "test.de")], as_words), 1)[:, 0]
        / 100
    )
    assert ours == pytest.approx(list(map(float, load(PEERS / "mert2.ribes"))), abs=5.1e-7)


@pytest.mark.parametrize(("name", "change"), [("replica", 0.16), ("mert2", 0.02)])
def test_quantization_shrinks_the_file_and_keeps_bleu(shared_data, tmp_path, name, change):
    data, megabytes, scores = shared_data / "moses-reference", [], []
    for folder, options in ((tmp_path / "exact", []), (tmp_path / "rounded", ["--quantize", 8])):
        run("binarize", "--ini", data / f"{name}.ini", "--output", folder, *options)
        output = run("decode", "--ini", folder / "moses.ini", "--input", data / "test.ko").lines
        megabytes.append(round((folder / "lm.bin").stat().st_size / 1e6, 1))
        scores.append(corpus_bleu(output, [load(data / "test.ja")], tokenize="none").score)
    assert megabytes == [5.6, 4.4]
    assert round(scores[1] - scores[0], 2) == change
