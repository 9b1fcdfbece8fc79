import math
import random

import numpy as np
import pytest
from engine_lab import edit, sentences
from naive.lm import kneser_ney, log10_probability, read_arpa
from text_lab import SAVED_AS, as_text, refusal, run, save

from mtdisparity.smt.lm.building import quantize
from mtdisparity.smt.lm.model import LanguageModel

WORDS = [f"w{rank}" for rank in range(1, 40) for _ in range(60 // rank)]
PRUNED = """Other toolkits write a preamble, use spaces, and leave out <unk>.
\\data\\
ngram 1=4
ngram 2=2
ngram 3=1

\\1-grams:
-99 <s> -0.5
-1 </s>
-0.7 a -0.25
-1.5E0 b

\\2-grams:
-0.2 <s> a -0.125
-0.3 a </s>

\\3-grams:
-0.1 <s> a b

\\end\\
"""


def estimate(folder, lines, order=3, name="lm.arpa", *options):
    run("lm", "--order", order, "--text", save(folder / "text", lines), "--arpa", folder / name, *options)
    return folder / name


@pytest.mark.parametrize(("order", "count"), [(1, 40), (2, 90), (3, 90), (5, 50), (7, 12), (3, 3)])
def test_estimates_equal_the_definition(tmp_path, order, count):
    lines = sentences(random.Random(order), WORDS, count, 9)
    found, expected = read_arpa(estimate(tmp_path, lines, order)), kneser_ney(map(str.split, lines), order)
    assert found.keys() == expected.keys()
    for ngram, values in expected.items():
        assert found[ngram] == pytest.approx([math.log10(value) for value in values], abs=1e-5), ngram


@pytest.mark.parametrize("order", [1, 2, 4])
def test_text_and_binary_models_score_by_backing_off(tmp_path, order):
    generator = random.Random(0)
    arpa = estimate(tmp_path, sentences(generator, WORDS, 200, 9), order)
    run("binarize-lm", "--arpa", arpa, "--output", tmp_path / "lm.bin")
    tried, ngrams = ["", *sentences(generator, [*WORDS, "unseen"], 100, 12)], read_arpa(arpa)
    expected = [log10_probability(ngrams, line.split()) for line in tried]
    for model in (LanguageModel(arpa), LanguageModel(tmp_path / "lm.bin")):
        assert list(map(model.log10_probability, tried)) == pytest.approx(expected, abs=1e-4)


def test_the_words_after_a_context_share_a_probability_of_one(tmp_path):
    ngrams = read_arpa(estimate(tmp_path, sentences(random.Random(0), WORDS, 200, 9), 2))
    words = [ngram[0] for ngram in ngrams if len(ngram) == 1 and ngram != ("<s>",)]
    for context in ("<s>", "w1", "w30"):
        backed_off = {word: ngrams[context,][1] + ngrams[word,][0] for word in words}
        total = sum(10 ** ngrams.get((context, word), [backed_off[word]])[0] for word in words)
        assert total == pytest.approx(1, abs=1e-5)


def test_a_pruned_model_of_another_toolkit(tmp_path):
    model = LanguageModel(save(tmp_path / "lm.arpa", PRUNED.replace("\n", "\r\n")))
    assert model.log10_probability("a b") == pytest.approx(-0.2 - 0.1 - 1)
    assert model.log10_probability("a") == pytest.approx(-0.2 - 0.125 - 0.3)
    assert model.log10_probability("c") == pytest.approx(-0.5 - 100 - 1)


def test_three_lines_get_fallback_discounts_and_a_warning(tmp_path):
    text = save(tmp_path / "text", ["a b", "b c", "c a"])
    assert (
        "fallback (0.5, 1.0, 1.5)" in run("lm", "--order", 5, "--text", text, "--arpa", tmp_path / "lm").log
    )
    assert LanguageModel(tmp_path / "lm").log10_probability("a b") < 0


def test_an_order_above_every_sentence_length_still_loads(tmp_path):
    arpa = estimate(tmp_path, ["a", "b", "a"], 5)
    assert LanguageModel(arpa).log10_probability("a b") == pytest.approx(
        log10_probability(read_arpa(arpa), ["a", "b"]), abs=1e-5
    )


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_the_way_a_text_was_saved_changes_nothing(tmp_path, saved_as):
    lines = ["ボリューム が ない", "サーバー が ある"]
    clean = estimate(tmp_path, lines).read_bytes()
    assert estimate(tmp_path, SAVED_AS[saved_as](as_text(lines))).read_bytes() == clean


def test_threads_do_not_change_the_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr("mtdisparity.smt.lm.arpa_writer.LINES_PER_BLOCK", 50)
    lines = sentences(random.Random(0), WORDS, 200, 9)
    one, four = (estimate(tmp_path, lines, 3, f"{n}.gz", "--threads", n).read_bytes() for n in (1, 4))
    assert one == four


@pytest.mark.parametrize(("lines", "cause"), [([], "no text"), (["a", "a <s> b"], "line 2: the word <s>")])
def test_bad_text_is_refused(tmp_path, lines, cause):
    assert cause in refusal(
        "lm", "--order", 3, "--text", save(tmp_path / "t", lines), "--arpa", tmp_path / "lm"
    )
    assert not (tmp_path / "lm").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\\end\\\n", "", "truncated"),
        ("-0.3 a </s>\n", "", "promises 2 2-grams, but 1 follow"),
        ("-0.3 a </s>", "-0.3 a", "line 15"),
        ("-0.3 a </s>", "nan a </s>", "line 15"),
        ("-0.3 a </s>", "-0.3 <s> a", "listed twice"),
        ("-0.3 a </s>", "-0.3 a c", "c must be a 1-gram"),
        ("-0.1 <s> a b", "-0.1 b a b", "without its context"),
        ("\\2-grams:", "\\3-grams:", "out of place"),
        ("\\data\\", "", "out of place"),
    ],
)
def test_a_damaged_arpa_file_is_refused(tmp_path, old, new, cause):
    arpa = edit(save(tmp_path / "lm.arpa", PRUNED), old, new)
    message = refusal("binarize-lm", "--arpa", arpa, "--output", tmp_path / "lm.bin")
    assert str(arpa) in message and cause in message


def test_quantization_beats_even_steps_and_keeps_few_values_exact():
    values = -np.random.default_rng(0).gamma(2, 2, 20_000).astype(np.float32)
    levels, codes = quantize(values, 8)
    even_error = (np.ptp(values) / 255) ** 2 / 12
    assert np.mean((levels[codes] - values) ** 2) < even_error
    levels, codes = quantize(values[:200], 8)
    assert levels[codes] == pytest.approx(values[:200], abs=1e-5)
