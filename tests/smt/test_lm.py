import math
import random

import numpy as np
import pytest
from engine_lab import edit, sentences
from naive.lm import kneser_ney, log10_probability, read_arpa
from text_lab import SAVED_AS, as_text, refusal, run, save

from mtdisparity.errors import InputError
from mtdisparity.smt.lm.model import LanguageModel
from mtdisparity.smt.lm.quantizing import quantize

pytestmark = pytest.mark.slow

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
def test_estimates_equal_the_definition(tmp_path, monkeypatch, order, count):
    monkeypatch.setattr("mtdisparity.smt.piles.WORDS_PER_PILE", 50)
    lines = sentences(random.Random(order), WORDS, count, 9)
    found, expected = read_arpa(estimate(tmp_path, lines, order)), kneser_ney(map(str.split, lines), order)
    assert found.keys() == expected.keys()
    for ngram, values in expected.items():
        assert found[ngram] == pytest.approx([math.log10(value) for value in values], abs=1e-5), ngram


@pytest.mark.parametrize("order", [1, 2, 4])
def test_text_and_binary_models_score_by_backing_off(tmp_path, order):
    generator = random.Random(0)
    arpa = estimate(tmp_path, sentences(generator, WORDS, 200, 9), order)
    LanguageModel(arpa).save(tmp_path / "lm.bin")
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


@pytest.mark.parametrize(
    ("unigrams", "expected"), [("-2 <UNK>", -2), ("-2 <unk>\n-3 <UNK>", -2), ("-3 <UNK>\n-2 <unk>", -2)]
)
def test_the_unknown_word_may_be_in_capitals(tmp_path, unigrams, expected):
    text = PRUNED.replace("-1 </s>", f"-1 </s>\n{unigrams}").replace("1=4", f"1={4 + unigrams.count('<')}")
    LanguageModel(save(tmp_path / "lm.arpa", text)).save(tmp_path / "lm.bin")
    assert LanguageModel(tmp_path / "lm.bin").log10_probability("c") == pytest.approx(-0.5 + expected - 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Other", "Headings look like this:\n\\1-grams:\np word back-off\n\\end\\\n"),
        ("ngram 2=2", "ngram  2=\t2"),
        *(("-99 <s>", f"{zero} <s>") for zero in ("-inf", "-Inf", "-INF", "-Infinity", "0", "-0")),
    ],
)
def test_other_toolkits_habits_change_no_score(tmp_path, old, new):
    model = LanguageModel(edit(save(tmp_path / "lm.arpa", PRUNED), old, new))
    assert model.log10_probability("a") == pytest.approx(-0.2 - 0.125 - 0.3)


def test_a_model_without_an_unknown_word_gets_a_warning(tmp_path, caplog):
    LanguageModel(save(tmp_path / "lm.arpa", PRUNED))
    assert "has no <unk>" in caplog.text


@pytest.mark.parametrize(("order", "count"), [(1, 30), (2, 90), (3, 200), (5, 200), (12, 5)])
@pytest.mark.parametrize("options", [[], ["--quantize", 3]])
def test_a_direct_binary_model_is_the_binarized_arpa_file(tmp_path, monkeypatch, order, count, options):
    monkeypatch.setattr("mtdisparity.smt.piles.WORDS_PER_PILE", 150)
    lines = sentences(random.Random(order), WORDS, count, 9)
    arpa = estimate(tmp_path, lines, order, "lm.arpa", "--output", tmp_path / "direct", *options)
    LanguageModel(arpa).save(tmp_path / "parsed", *options[1:])
    assert (tmp_path / "direct").read_bytes() == (tmp_path / "parsed").read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "give --output"),
        (["--arpa", "lm", "--quantize", 8], "give --output too"),
        (["--arpa", "lm", "--output", "lm"], "two outputs"),
    ],
)
def test_outputs_that_make_no_sense_are_refused(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal("lm", "--text", save(tmp_path / "text", ["a"]), *options)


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
        ("\\data\\", "", "no \\data\\ line"),
        ("-0.3 a </s>", "4.3e-08 a </s>", "line 15: the log probability 4.3e-08 is positive"),
        ("-0.3 a </s>", "-info a </s>", "line 15: expected a log probability"),
        ("-0.125", "inf", "line 14: expected a log probability"),
        ("Other", "iARPA\n", "IRSTLM's iARPA format"),
        ("Other", "\nqARPA 3 256 256 256\n", "IRSTLM's qARPA format"),
        ("Other", "blmt 3", "IRSTLM's binary format"),
        ("Other", "mmap lm ", "KenLM's binary format"),
        ("Other", "SRILM_BINARY_NGRAM_002\n", "SRILM's binary format"),
    ],
)
def test_a_damaged_arpa_file_is_refused(tmp_path, old, new, cause):
    arpa = edit(save(tmp_path / "lm.arpa", PRUNED), old, new)
    with pytest.raises(InputError) as refused:
        LanguageModel(arpa)
    assert str(arpa) in str(refused.value) and cause in str(refused.value)


def quantized(values):
    levels, codes = quantize(np.array_split(values, 7), 8)
    return levels[np.concatenate(list(codes.arrays))]


def test_quantization_beats_even_steps_and_keeps_few_values_exact():
    values = -np.random.default_rng(0).gamma(2, 2, 20_000).astype(np.float32)
    even_error = (np.ptp(values) / 255) ** 2 / 12
    assert np.mean((quantized(values) - values) ** 2) < even_error
    assert quantized(values[:200]) == pytest.approx(values[:200], abs=1e-5)
