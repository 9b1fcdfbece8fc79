"""The engine against the stored outputs of Moses, KenLM and lmplz."""

import numpy as np
import pytest
from engine_lab import nbest, read_nbest, read_table
from naive.lm import read_arpa
from sacrebleu import corpus_bleu
from text_lab import load, run

from mtdisparity.smt.lm.model import LanguageModel


@pytest.fixture(scope="module")
def moses(shared_data):
    return shared_data / "moses-reference"


def test_the_language_model_equals_lmplz(moses, tmp_path):
    run("lm", "--order", 5, "--text", moses / "lm-text.ja.gz", "--arpa", tmp_path / "lm.arpa")
    ours, theirs = read_arpa(tmp_path / "lm.arpa"), read_arpa(moses / "lm.arpa.gz")
    assert ours.keys() == theirs.keys()
    assert np.abs(np.array([ours[ngram] for ngram in theirs]) - list(theirs.values())).max() < 1e-4


def test_sentence_scores_equal_kenlm(moses):
    found = list(map(LanguageModel(moses / "lm.arpa.gz").log10_probability, load(moses / "test.ja")))
    assert found == pytest.approx(list(map(float, load(moses / "test.kenlm"))), abs=1e-4)


def test_the_tables_equal_moses(moses, tmp_path):
    texts = ["--source", moses / "train.ko.gz", "--target", moses / "train.ja.gz"]
    tables = [
        "--phrase-table",
        tmp_path / "phrase-table",
        "--reordering-table",
        tmp_path / "reordering-table",
    ]
    run("phrases", *texts, "--alignment", moses / "train.align.gz", *tables)
    for name in ("phrase-table", "reordering-table"):
        ours, theirs = read_table(tmp_path / name), read_table(moses / f"{name}.gz")
        assert list(ours) == list(theirs)
        close = np.isclose(list(ours.values()), list(theirs.values()), rtol=0.005, atol=0).all(axis=1)
        assert close.mean() >= 0.99


def decode_like(moses, name, folder):
    """Both decoders' best entries. A derivation that is the same must have the same features and score."""
    ours = nbest(moses / f"{name}.ini", load(moses / "test.ko"), 1, folder)
    pairs = list(zip(ours, read_nbest(moses / f"{name}.1best"), strict=True))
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
    assert (
        np.mean([ours.text == theirs.text for ours, theirs in decode_like(moses, "replica", tmp_path)])
        >= 0.99
    )


def test_with_reordering_the_search_is_as_good_as_moses(moses, tmp_path):
    assert (
        np.mean([ours.score - theirs.score for ours, theirs in decode_like(moses, "mert2", tmp_path)])
        >= -0.01
    )


@pytest.mark.parametrize("name", ["replica", "mert2"])
def test_quantization_shrinks_the_file_and_keeps_bleu(moses, tmp_path, name):
    sizes, scores = [], []
    for folder, options in ((tmp_path / "exact", []), (tmp_path / "rounded", ["--quantize", 8])):
        run("binarize", "--ini", moses / f"{name}.ini", "--output", folder, *options)
        output = run("decode", "--ini", folder / "moses.ini", "--input", moses / "test.ko").lines
        sizes.append((folder / "lm.bin").stat().st_size)
        scores.append(corpus_bleu(output, [load(moses / "test.ja")], tokenize="none").score)
    assert sizes[1] < sizes[0]
    assert scores[1] == pytest.approx(scores[0], abs=0.2)
