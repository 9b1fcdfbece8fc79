"""From `compare` to the judges and back, by the command that the verdict gives."""

import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from judging_lab import filled, output, save

import mtdisparity
from mtdisparity.errors import InputWarning
from mtdisparity.io.files import write_lines
from mtdisparity.judging.sample import read_sample
from mtdisparity.study.storage import store_study

pytestmark = pytest.mark.filterwarnings("ignore::mtdisparity.errors.InputWarning")

NUMBERS = range(1, 81)
SOURCE = [f"원문 {number}" for number in NUMBERS]


def lines(*qualities):
    return [output(number, qualities[number % len(qualities)]) for number in NUMBERS]


def compare(new, **options):
    """No quality word is in the reference, so the scores can't tell."""
    options = {"source": SOURCE, "metrics": ["bleu"], "draws": 200, "results": "out"} | options
    return mtdisparity.compare({"old": lines("fair"), "new": new}, lines("right"), **options)


def command_in(comparison):
    return re.search("mtdisparity judge (.*)", comparison.to_text())[1]


def judge(lab, options, rows=99):
    """Through sheets, which take the options of `judge`."""
    shutil.rmtree("sheets", ignore_errors=True)
    lab.run("judge-export", *shlex.split(options), "--output", "sheets", "--format", "csv")
    sheets = [save(filled(path.stem)[: rows + 1], path.name) for path in Path("sheets").glob("*.csv")]
    lab.run("judge-import", *shlex.split(options)[:2], *sheets)


@pytest.fixture
def judged(lab):
    def judged(new, rows=99, **options):
        comparison = compare(new, **options)
        store_study(comparison.analysis.study, Path("out"))  # The figures take long, and are not needed.
        judge(lab, command_in(comparison), rows)

    return judged


@pytest.mark.slow
def test_the_command_line_counts_the_votes_after_its_results_were_deleted(lab, capsys, caplog):
    texts = {"source": SOURCE, "ref": lines("right"), "old": lines("fair")}
    for name, text in (texts | {"new-1": lines("good"), "new-2": lines("plain")}).items():
        write_lines(Path(name), text)
    command = "compare --source source --reference ref --hypothesis old new=new-* --output out --draws 200"
    lab.run(*command.split(), "--confidence=0.99")
    printed = capsys.readouterr().out
    assert "Can't tell yet" in printed and "mtdisparity judge --results out --votes 300" in printed
    judge(lab, "--results out --votes 300")
    assert "Judges see only the first run of new" in caplog.text
    figures = re.search(r"the winner is new, at look \d of 8. HUMAN is (.*) on", caplog.text)[1]
    shutil.rmtree("out")
    lab.run(*command.split(), "--confidence=0.99")
    assert "people's votes are on only one run of several" in " ".join(capsys.readouterr().out.split())
    assert f"HUMAN {figures}" in Path("out/results.md").read_text("utf-8").replace("\\", "")


def test_the_interval_allows_for_the_looks_at_the_level_asked_for(judged):
    judged(lines("good"), independent=True)
    # Look 2 has 20 wins of 20, so z is 4.47. Its bound is 2.072 x 2 at 5%, and higher than z at 1%.
    row = compare(lines("good"), independent=True)["comparisons"].iloc[0]
    assert (row["decision"], row["look"], row["segments"]) == ("winner", 2, 20)
    assert row["low"] == pytest.approx(100 - 100 * 2.072 * 2 / 20**0.5, abs=0.05)
    row = compare(lines("good"), independent=True, confidence=0.99)["comparisons"].iloc[0]
    assert (row["decision"], row["look"], row["caveat"]) == ("winner", 3, "") and row["low"] > 0


def test_undecided_is_not_called_equal(judged):
    judged(lines("plain"))
    said = compare(lines("plain")).to_text()
    assert said.startswith("Can't tell yet whether new is better than old: people's votes left it undecided")
    assert "does not mean equal" in said


@pytest.mark.parametrize(("rows", "looks"), [(1, 0), (3, 1)])
def test_while_judging_goes_on_the_verdict_gives_a_command_that_changes_no_plan(judged, rows, looks):
    judged(lines("good"), rows)
    comparison = compare(lines("good"))
    assert command_in(comparison) == "--results out" and f"{looks} of the 8 looks" in comparison.to_text()
    assert ("HUMAN +" in comparison.to_text()) == bool(looks)


def test_a_few_votes_on_an_earlier_output_do_not_hide_the_scores_answer(judged):
    judged(lines("good"))
    said = compare(lines("good", *["right"] * 7)).to_text()
    assert said.startswith("new is better than old, going by BLEU") and "outputs have changed" in said


def test_a_change_to_a_segment_that_no_look_needed_leaves_the_winner(judged):
    judged(lines("good"))
    last = read_sample(Path("judging/out/sample.json")).segments[-1].number
    changed = [text + " More." * (number == last) for number, text in enumerate(lines("good"), 1)]
    assert compare(changed).to_text().startswith("new is better than old, going by people's votes")


def test_judgments_that_are_not_tested_are_named(judged):
    judged(lines("good"))
    others = pd.DataFrame({"segment": NUMBERS, "system": "new", "baseline": "old", "judge": "x", "vote": -1})
    with pytest.warns(InputWarning, match="only those cast under the stopping plan are tested"):
        compare(lines("good"), judgments=others)


def test_a_suites_verdict_gives_each_sets_votes_and_asks_about_the_next(lab):
    def suite():
        given = {"a": lines("good"), "b": lines("good")}
        outputs = {"old": dict.fromkeys(given, lines("fair")), "new": given}
        options = {"source": SOURCE, "metrics": ["bleu"], "draws": 200, "results": "out", "sets": list(given)}
        return mtdisparity.compare(outputs, lines("right"), **options)

    for name in "ab":
        comparison = suite()
        assert command_in(comparison) == f"--results out/sets/{name} --votes 300"
        store_study(comparison.sets[name].analysis.study, Path("out/sets", name))
        judge(lab, command_in(comparison))
        assert f"In {name}, HUMAN +100.00" in suite().to_text()
    assert "People have judged every set" in suite().to_text()
