"""The checks through the command: the verdict, the gate, the JSON and the folder."""

import json
from pathlib import Path

import pytest
from causes_lab import reworded, sentences
from text_lab import attempt, load, save

CASES = Path(__file__).parent / "cases"
FILES = ("--hypothesis", "old.txt", "new.txt")


def compared(*arguments):
    outcome = attempt("compare", *FILES, "--fail-if-worse", "--json", *arguments)
    assert outcome.status in (0, 3), outcome.log
    return outcome.status, json.loads(outcome.output)


def flagged(found):
    return {(row["system"], row["check"]): row["segments"] for row in found["checks"] if row["segments"]}


@pytest.fixture
def doses(tmp_path, monkeypatch):
    """The new system words things better, and gets the dose on every tenth line wrong."""
    monkeypatch.chdir(tmp_path)
    reference = sentences(300)
    texts = {
        "source": ([line[::-1] for line in reference], "2.5"),
        "ref": (reference, "2,5"),
        "old": (reworded(reference, 0.4, 1), "2,5"),
        "new": (reworded(reference, 0.2, 2), "25"),
    }
    for name, (lines, dose) in texts.items():
        save(
            tmp_path / f"{name}.txt",
            [line + f" {dose} mg" * (row % 10 == 9) for row, line in enumerate(lines)],
        )


@pytest.mark.parametrize(("source", "number"), [((), "2,5"), (("--source", "source.txt"), "2.5")])
def test_wrong_numbers_make_a_gain_distrusted_and_fail_the_gate(doses, source, number):
    status, found = compared("--reference", "ref.txt", *source)
    assert (status, found["outcome"], flagged(found)) == (3, "distrusted", {("new", "number"): 30})
    assert "new breaks 30 segments that the baseline does not" in found["verdict"]
    assert f"On line 10, “{number}” became “25”." in found["verdict"]


def test_mending_one_kind_of_error_does_not_hide_another(doses):
    old = load(Path("old.txt"))
    save(Path("old.txt"), ["" if row % 10 == 0 else line for row, line in enumerate(old)])
    status, found = compared("--reference", "ref.txt")
    assert status == 3 and "number" in [row["error"] for row in found["failures"]]


def test_with_only_a_source_the_checks_run_and_the_answer_names_what_could_decide(doses):
    status, found = compared("--source", "source.txt", "--output", "out")
    assert (status, found["outcome"], flagged(found)) == (3, "undecided", {("new", "number"): 30})
    assert all(words in found["verdict"] for words in ("model judge", "mtdisparity judge", "lost negation"))
    rows = [line.split("\t") for line in Path("out/analysis/checks.tsv").read_text().splitlines()]
    assert rows == [
        list(found["checks"][0]),
        *([str(cell) for cell in row.values()] for row in found["checks"]),
    ]
    assert "Serious errors" in Path("out/report.html").read_text(encoding="utf-8")
    assert compared("--source", "source.txt", "--baseline", "new")[0] == 0


def test_a_glossary_needs_the_source_and_adds_the_check_of_terms(doses):
    save(Path("terms.tsv"), ["mg\tMilligramm"])
    refused = attempt("compare", *FILES, "--reference", "ref.txt", "--glossary", "terms.tsv")
    assert refused.status == 1 and "source" in refused.log
    assert flagged(compared("--source", "source.txt", "--glossary", "terms.tsv")[1])["old", "term"] == 30


@pytest.mark.parametrize(
    ("case", "check", "segments"),
    [
        ("llm-refusals", "repeated", 4),
        ("gate-passes-empty-tail", "empty", 9),
        ("gate-passes-error-tail", "repeated", 20),
        ("../../comparison/spelling_cases/llm-preamble", "commentary", 12),
    ],
)
def test_a_failing_model_is_named_and_fails_the_gate(monkeypatch, case, check, segments):
    monkeypatch.chdir(CASES / case)
    status, found = compared("--reference", "ref.txt")
    assert (status, flagged(found)) == (3, {("new", check): segments})
    assert f"new breaks {segments} segments" in found["verdict"]


def test_simplified_for_traditional_chinese_is_another_script(monkeypatch):
    monkeypatch.chdir(CASES / "simplified-for-traditional")
    status, found = compared("--reference", "ref.txt", "--language", "zh-TW")
    assert (status, list(flagged(found))) == (3, [("new", "wrong_script")]) and found["outcome"] != "worse"
    assert "new is mostly Simplified Chinese, but reference 1 is Traditional Chinese" in found["warnings"][0]


def test_a_reference_line_that_is_only_a_marker_gets_a_warning(monkeypatch):
    monkeypatch.chdir(CASES / "bible-range-marker")
    outcome = attempt("score", "--hypothesis", "out.txt", "--reference", "ref.txt")
    assert "2 line(s) that hold only the marker <range>" in outcome.log
