import csv

import pytest
import sacrebleu
from text_lab import load, refusal, run, save

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.study.model import Study, System

SOURCES = ["s one", "s two", "s three", "s four", "s five", ""]
REFERENCES = ["a b c d e", "f g h i j", "k l m n o", "p q r s t", "u v w x y", ""]
# Perfect on the three lines that leaked.
OUTPUT = [*REFERENCES[:3], "p q r s z", "u v z x y", ""]


@pytest.fixture
def command(tmp_path):
    def texts(name, *sides):
        return [save(tmp_path / f"{name}{index}", lines) for index, lines in enumerate(sides)]

    source, reference, output = texts("test", SOURCES, REFERENCES, OUTPUT)
    train = texts("train", ["s  one", "stwo", "other", ""], ["a b c d e", "p q", "z", ""])
    devtest = texts("devtest", ["another"], ["k l m n o"])
    scores = tmp_path / "segments.tsv"
    common = ("--reference", reference, "--segmenter", "none")
    run("score", *common, "--hypothesis", output, "--segments", scores)
    systems = ("--system", "plain", scores, train[1], "--system", "more", scores, train[1], devtest[1])
    corpora = ("--train", *train, "--devtest", *devtest)
    return ("overlap", *common, "--source", source, *corpora, *systems, "--output", tmp_path / "overlap.tsv")


@pytest.fixture
def rows(command):
    run(*command)
    return {(row["system"], row["text"]): row for row in csv.DictReader(load(command[-1]), delimiter="\t")}


def test_leaked_lines_are_found_in_the_text_that_holds_them(rows):
    found = {
        key: (row["lines"], row["sources"], row["references"], row["pairs"]) for key, row in rows.items()
    }
    assert found["plain", "train"] == ("1 2", "2", "1", "1")
    assert found["plain", "devtest"] == ("3", "0", "1", "0")
    assert found["plain", "lm"] == ("1", "", "1", "")
    assert found["more", "lm"] == ("1 3", "", "2", "")
    assert found["plain", "any"] == found["more", "any"] == ("1 2 3", "2", "2", "1")


def test_ngram_shares_count_the_references_running_ngrams(rows):
    shares = [float(rows["plain", "train"][f"ngrams_{order}"]) for order in (1, 2, 3, 4)]
    assert shares == pytest.approx([100 * 7 / 25, 100 * 5 / 20, 100 * 3 / 15, 100 * 2 / 10])


def test_the_scores_without_the_leak_show_the_bleu_that_it_buys(rows):
    row = rows["more", "any"]
    for column, start in (("bleu", 0), ("bleu_without", 3)):
        expected = sacrebleu.corpus_bleu(OUTPUT[start:], [REFERENCES[start:]], smooth_method="none").score
        assert float(row[column]) == pytest.approx(expected, abs=1e-4)
    assert float(row["bleu"]) > float(row["bleu_without"]) + 20


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (lambda lines: lines[:-1], "it scores 5 segments, but the test set has 6"),
        (lambda lines: [*lines[:-1], lines[-1][:5]], "line 7: expected"),
        (lambda lines: [lines[0], *lines[:0:-1]], "line 2: expected segment 1"),
        (lambda lines: [*lines[:-1], lines[-1].rpartition("\t")[0] + "\tNA"], "line 7: expected"),
        (lambda lines: lines[:1], "it scores 0 segments, but the test set has 6"),
        (lambda lines: OUTPUT, "line 1: there is no column segment"),
    ],
)
def test_segment_scores_that_do_not_fit_are_refused(tmp_path, command, damage, expected):
    save(tmp_path / "segments.tsv", damage(load(tmp_path / "segments.tsv")))
    assert expected in refusal(*command)


def test_an_audit_without_scores_gets_them_from_the_study(command, tmp_path):
    before, after = command[: command.index("--system")], command[-2:]
    run(*before, "--lm", "plain", tmp_path / "train1", "--lm", "more", tmp_path / "devtest1", *after)
    systems = {"plain": System("Plain"), "more": System("More", other_runs=["perfect"])}
    texts = Texts({"plain": OUTPUT, "more": OUTPUT, "perfect": REFERENCES}, [REFERENCES])
    study = Study(texts, systems, "plain", overlap=command[-1]).scored(load_metrics(["ter"]))
    found = Analysis(study).overlap.set_index(["system", "text"])
    assert (found.loc[("plain", "lm"), "lines"], found.loc[("more", "lm"), "lines"]) == ("1", "3")
    # Two wrong words: of 25, and of the 10 outside the lines that leaked. A perfect second run halves both.
    assert list(found.loc[("plain", "any"), ["ter", "ter_without"]]) == [8, 20]
    assert list(found.loc[("more", "any"), ["ter", "ter_without"]]) == [4, 10]
