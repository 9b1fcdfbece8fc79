import random

import numpy as np
import pandas as pd
import pytest
from engine_lab import sentences, toy_model
from hypothesis import given
from hypothesis import strategies as st
from naive import mert as naive
from sacrebleu.metrics import BLEU
from text_lab import load, refusal, run, save

from mtdisparity.smt.formats.ini import read_ini
from mtdisparity.smt.formats.weights import to_vector
from mtdisparity.smt.mert.bleu import bleu, count_matches
from mtdisparity.smt.mert.line_search import line_search, new_workspace
from mtdisparity.smt.mert.optimizer import CLIMBERS, ROUNDS, optimize
from mtdisparity.smt.mert.pool import Candidates, build_pool, merge, scores
from mtdisparity.smt.sentences import Sentences, offsets

SACREBLEU = BLEU(tokenize="none", smooth_method="none")
WORDS = st.lists(st.integers(0, 2), max_size=12)


def counts_of(candidates, references):
    words = np.array([word for candidate in candidates for word in candidate], np.int32)
    flat = Sentences(words, offsets(np.array(list(map(len, candidates)))))
    return count_matches(flat, [np.array(reference, np.int32) for reference in references])


@given(st.lists(WORDS, min_size=1, max_size=4), st.lists(WORDS.filter(len), min_size=1, max_size=3))
def test_counts_and_bleu_equal_sacrebleu(candidates, references):
    counts = counts_of(candidates, references)
    texts = [" ".join(map(str, words)) for words in candidates]
    expected = SACREBLEU.corpus_score(
        texts, [[" ".join(map(str, words))] * len(texts) for words in references]
    )
    assert counts.sum(axis=0).tolist() == [*expected.counts, *expected.totals, expected.ref_len]
    assert bleu(counts) == pytest.approx(expected.score)


def random_lists(seed):
    """Feature 0 is a small whole number, as penalties are, so that many lines are parallel."""
    generator, lists = np.random.default_rng(seed), []
    for _ in range(8):
        size = generator.integers(1, 15)
        features = generator.normal(size=(size, 3)).astype(np.float32)
        features[:, 0] = features[:, 0].round()
        candidates = [generator.integers(0, 2, generator.integers(5, 12)) for _ in range(size)]
        lists.append(Candidates(features, counts_of(candidates, [generator.integers(0, 2, 9)])))
    return lists


@pytest.mark.parametrize("seed", range(4))
def test_the_line_search_equals_its_naive_twin(seed):
    lists, weights = random_lists(seed), np.array([0.3, -0.5, 0.2])
    pool = build_pool(lists)
    for feature in range(3):
        step, reached = line_search(pool, feature, new_workspace(pool, scores(pool, weights)))
        highest, naive_step = naive.line_search(lists, weights, feature)
        assert 100 * reached**0.25 == pytest.approx(highest)
        assert naive.bleu_under(lists, naive.moved(weights, feature, step)) == pytest.approx(highest)
        assert (step == 0) == (naive_step == 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_optimizer_beats_a_thousand_guesses(seed):
    lists, generator = random_lists(seed), np.random.default_rng(seed)
    weights = optimize(build_pool(lists), np.ones(3) / 3, 20, generator, 2)
    assert np.abs(weights).sum() == pytest.approx(1)
    best_guess = max(naive.bleu_under(lists, guess) for guess in generator.normal(size=(1000, 3)))
    assert naive.bleu_under(lists, weights) >= best_guess - 1e-9
    for feature in range(3):
        assert naive.line_search(lists, weights, feature)[0] == pytest.approx(
            naive.bleu_under(lists, weights)
        )


def test_a_climb_ends_even_if_rounding_hides_its_peak(monkeypatch):
    steps = iter([(0.01, 0.5), (-0.01, 0.4)] * 500)
    monkeypatch.setattr("mtdisparity.smt.mert.optimizer.line_search", lambda *_: next(steps))
    optimize(build_pool(random_lists(0)), np.ones(3) / 3, 0, np.random.default_rng(0), 1)
    searches, most_climbs = 1000 - len(list(steps)), 1 + ROUNDS * (2 * CLIMBERS + 1)
    assert searches <= most_climbs * (1 + 3)  # A climb reaches 0.5, and tries the three directions once.


def test_merging_keeps_each_candidate_once():
    features, counts = random_lists(0)[0]
    merged = merge(Candidates(features[:4], counts[:4]), Candidates(features[2:], counts[2:]))
    assert merged.features.tolist() == features.tolist() and merged.counts.tolist() == counts.tolist()


@pytest.fixture
def tuning(tmp_path):
    """The references are the model's own output under other weights, so that a BLEU of 100 is possible."""
    ini, lines = toy_model(tmp_path, 1, 3).ini, sentences(random.Random(0), "abc", 40, 9)
    save(tmp_path / "reference", run("decode", "--ini", ini, stdin=lines).lines)
    files = ["--phrase-table", tmp_path / "phrases", "--reordering-table", tmp_path / "reordering"]
    run("ini", *files, "--lm", tmp_path / "lm.arpa", "--distortion-limit", 3, "--output", ini)
    texts = ["--source", save(tmp_path / "source", lines), "--reference", tmp_path / "reference"]
    return "tune", "--ini", ini, *texts, "--output", tmp_path / "tuned.ini", "--log", tmp_path / "log"


def test_tuning_finds_good_weights_and_keeps_its_best_iteration(tmp_path, tuning):
    run(*tuning, "--seed", 1)
    log = pd.read_table(tmp_path / "log")
    output = run("decode", "--ini", tmp_path / "tuned.ini", "--input", tmp_path / "source").lines
    score = SACREBLEU.corpus_score(output, [load(tmp_path / "reference")]).score
    assert log.dev_bleu[0] < 70 and score > 95
    assert score == pytest.approx(log.dev_bleu.max(), abs=1e-3) == log.dev_bleu[log.kept == 1].item()
    *tuned, unknown = to_vector(read_ini(tmp_path / "tuned.ini").weights)
    assert (np.abs(tuned).sum(), unknown) == pytest.approx((1, 1))


def test_the_seed_alone_decides_the_weights(tmp_path, tuning):
    results = []
    for seed, threads in ((1, 1), (1, 4), (2, 4)):
        run(*tuning, "--seed", seed, "--threads", threads, "--max-iterations", 3)
        results.append((tmp_path / "tuned.ini").read_bytes())
    assert results[0] == results[1] != results[2]


def test_a_narrow_search_is_for_tuning_only(tmp_path, tuning):
    run(*tuning, "--seed", 1, "--stack-size", 5, "--max-iterations", 2)
    assert read_ini(tmp_path / "tuned.ini").stack_size == 200


def test_a_pair_with_an_empty_side_is_dropped_and_counted(tmp_path, tuning):
    save(tmp_path / "source", ["", *load(tmp_path / "source")[1:]])
    assert "left out: 1" in run(*tuning, "--seed", 1, "--max-iterations", 1).log


def test_files_of_different_length_are_refused(tmp_path, tuning):
    save(tmp_path / "source", ["a"])
    assert "reference has 40" in refusal(*tuning, "--seed", 1)


def test_references_that_nothing_matches_get_a_warning(tmp_path, tuning):
    assert "not tuned" not in run(*tuning, "--seed", 1, "--max-iterations", 1).log
    save(tmp_path / "reference", ["le chien le chien"] * 40)
    assert "warning: dev BLEU is 0" in run(*tuning, "--seed", 1, "--max-iterations", 2).log
