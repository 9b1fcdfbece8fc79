import csv
import json
from types import SimpleNamespace

import pytest
import sacrebleu
from text_lab import JAPANESE, KOREAN, SAVED_AS, as_text, load, refusal, run, save

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score
from mtdisparity.metrics.storage import corpus_scores, read_segments, segment_table, summarize
from mtdisparity.text.segmenters import load_segmenter


def scored(hypotheses, references, segmenters, metrics=DEFAULT_METRICS, smoothing="none"):
    hypotheses, *references = ([*map(normalize, lines)] for lines in (hypotheses, *references))
    texts = Texts({"mine": hypotheses}, references, segmenter_name=segmenters[0])
    scores = score(texts, load_metrics(metrics, smoothing=smoothing))
    return SimpleNamespace(summary=summarize(scores, "mine"), segments=segment_table(scores, "mine"))


def command(folder, hypothesis, references, *options):
    paths = [save(folder / f"reference{index}", lines) for index, lines in enumerate(references)]
    return ("score", "--hypothesis", save(folder / "output", hypothesis), "--reference", *paths, *options)


def summary(folder, hypothesis, references, *segmenters):
    return json.loads(
        run(*command(folder, hypothesis, references, "--json", "--segmenter", *segmenters)).output
    )


# The examples in this file are from the slides of Tan, Dehdari and van Genabith (WAT 2015).
@pytest.mark.parametrize(
    ("word", "matches", "totals", "bp", "bleu"),
    [
        ("夫々", [18, 15, 12, 9], [20, 19, 18, 17], 0.905, 64.03),
        ("それぞれ", [16, 12, 8, 4], [19, 18, 17, 16], 0.854, 43.29),
    ],
)
def test_the_first_worked_example(tmp_path, word, matches, totals, bp, bleu):
    reference = "このような作用を発揮させるためには、夫々 0.005%以上含有させることが好ましい。"
    hypothesis = f"このような作用を発揮するためには、{word} 0.005%以上含有することが好ましい。"
    scores = summary(tmp_path, [hypothesis], [[reference]], "jumandic")
    assert (scores["matches"], scores["totals"]) == (matches, totals)
    assert (round(scores["bp"], 3), round(scores["bleu"], 2)) == (bp, bleu)
    assert scores["precisions"] == pytest.approx([100 * m / t for m, t in zip(matches, totals, strict=True)])


def test_the_second_worked_example():
    reference = "Tmelt (DSC) = 89.9℃; Tcryst (DSC) = 72℃ (5℃/分でDSCを用いて測定)。"
    hypotheses = [
        "Tmelt (DSC) = 72℃ (5℃/分でDSC測定 (DSC) = 89.9 結晶化度 (T)。",
        "T溶融 (DSC) = 89.9℃; T結晶化 (DSC) = 72℃ (5℃/分でDSCで測定)。",
    ]
    segments = scored(hypotheses, [[reference] * 2], ["jumandic"]).segments
    assert segments["bleu"].round(2).tolist() == [65.44, 66.20]
    assert segments["ribes"].round(2).tolist() == [69.10, 94.37]


def test_bleu_misses_the_scrambling_of_orejuela_and_ribes_does_not():
    reference = (
        "Orejuela appeared calm as he was led to the American plane which will take him to Miami , Florida ."
    )
    hypotheses = [
        "Appeared calm when he was taken to the American plane , which will to Miami , Florida .",
        "which will he was , when taken Appeared calm to the American plane to Miami , Florida .",
    ]
    segments = scored(hypotheses, [[reference] * 2], ["none"]).segments
    assert segments["bleu"].round(2).tolist() == [35.84, 35.84]
    assert segments["ribes"].round(2).tolist() == [92.87, 76.54]


@pytest.mark.parametrize("name", ["jumandic", "ipadic", "command:cat"])
@pytest.mark.parametrize(
    ("line", "spelled", "whole"),
    [
        ("約 0.005 % の Floating IP", "約０．００５％のＦｌｏａｔｉｎｇＩＰ", ["Ｆｌｏａｔｉｎｇ", "ＩＰ"]),
        ("\"a-b\" '~' ｱ①", "”ａ−ｂ”’〜’ｱ①", []),
    ],
)
def test_wats_steps_widen_ascii_and_keep_words_whole(name, line, spelled, whole):
    [tokens] = load_segmenter(name).segment([line])
    assert tokens.replace(" ", "") == spelled
    assert all(word in tokens for word in whole)


@pytest.mark.parametrize("name", ["jumandic", "ipadic"])
def test_a_number_keeps_its_decimal_point_but_not_a_full_stop(name):
    assert load_segmenter(name).segment(["約0.005と12."]) == ["約 ０．００５ と １２ ．"]


@pytest.mark.parametrize("tokenizer", ["jumandic", "ipadic"])
def test_a_tokenized_and_detokenized_reference_gets_bleu_100(tmp_path, tokenizer):
    reference = [*JAPANESE, "値 '%(a)s' は [0, 1.5] の A&B | Floating IP 2 個です: <unk>"]
    tokens = run("tokenize", "--tokenizer", tokenizer, stdin=reference).lines
    restored = run("detokenize", "--tokenizer", tokenizer, stdin=tokens).lines
    scores = summary(tmp_path, restored, [reference], "jumandic", "ipadic", "char")["segmenters"]
    assert [each["bleu"] for each in scores.values()] == [100] * 3


@pytest.mark.parametrize("segmenter", ["ja-mecab", "char", "13a", "none"])
def test_a_real_output_scores_as_with_sacrebleu(tmp_path, shared_data, segmenter):
    folder = shared_data / "wmt24-en-ja" / "txt"
    hypotheses = load(min((folder / "system-outputs").rglob("*.txt")))[:250]
    reference = load(min((folder / "references").glob("*.txt")))[:250]
    expected = sacrebleu.corpus_bleu(hypotheses, [reference], tokenize=segmenter, smooth_method="none")
    ours = scored(hypotheses, [reference], [segmenter], ["bleu"]).summary
    assert (ours["matches"], ours["totals"], ours["bp"]) == (expected.counts, expected.totals, expected.bp)


def test_the_outputs_agree_and_carry_signatures(tmp_path):
    files = ("--output", tmp_path / "scores.json", "--segments", tmp_path / "segments.tsv")
    options = ("--segmenter", "ipadic", "char", "--smoothing", "exp", *files)
    printed = run(
        *command(tmp_path, [JAPANESE[0], "", "サーバーを起動"], [JAPANESE, JAPANESE[::-1]], *options)
    )
    scores = json.loads((tmp_path / "scores.json").read_text("utf-8"))
    assert scores["bleu"] == scores["segmenters"]["ipadic"]["bleu"] != scores["segmenters"]["char"]["bleu"]
    assert scores["signatures"]["bleu"].startswith("nrefs:2|case:mixed|eff:no|tok:wat-ipadic-")
    assert "|smooth:none|" in scores["signatures"]["bleu"]
    assert "|smooth:exp|" in scores["signatures"]["segment_bleu"]
    assert printed.lines[0].startswith(f"BLEU  {scores['bleu']:6.2f}  {scores['signatures']['bleu']}")
    rows = list(csv.DictReader(load(tmp_path / "segments.tsv"), delimiter="\t"))
    assert [(row["segment"], float(row["bleu"])) for row in rows[:2]] == [("1", 100), ("2", 0)]
    recomputed = corpus_scores(read_segments(tmp_path / "segments.tsv"))
    assert recomputed == pytest.approx({name: scores[name] for name in ("bleu", "ribes", "chrf")})


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_way_a_file_was_saved_does_not_change_its_scores(tmp_path, form):
    scores = summary(tmp_path, SAVED_AS[form](as_text(JAPANESE)), [JAPANESE], "ipadic")
    assert (scores["bleu"], scores["ribes"], scores["chrf"]) == (100, 100, 100)


def test_files_of_different_length_are_refused_with_both_counts(tmp_path):
    options = ("--segmenter", "char", "--output", tmp_path / "scores.json")
    message = refusal(*command(tmp_path, JAPANESE[:2], [JAPANESE], *options))
    assert f"{tmp_path / 'output'} has 2, {tmp_path / 'reference0'} has 3" in message


def test_an_empty_reference_and_an_unknown_segmenter_are_refused(tmp_path):
    assert "the reference is empty" in refusal(*command(tmp_path, ["a"], [[""]], "--segmenter", "char"))
    assert "choose from jumandic" in refusal(*command(tmp_path, ["a"], [["a"]], "--segmenter", "juman"))


def test_the_wrong_segmenter_or_language_gets_a_warning(tmp_path):
    assert "warning" not in run(*command(tmp_path, JAPANESE, [JAPANESE], "--segmenter", "ipadic")).log
    log = run(*command(tmp_path, KOREAN, [JAPANESE], "--segmenter", "13a")).log
    assert "does not suit the segmenter 13a" in log and f"{tmp_path / 'output'} is mostly Korean" in log


@pytest.mark.parametrize("references", [[], [["a", "b"]]])
def test_references_of_the_wrong_shape_are_refused(references):
    with pytest.raises(InputError, match="references"):
        scored(["a"], references, ["none"])
