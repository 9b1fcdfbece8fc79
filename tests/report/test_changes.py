"""What changed: the n-grams that a system gets right more and less often, and its worst segments."""

import pytest
from comparison_lab import output, reference

import mtdisparity
from mtdisparity.report.changes import ngram_table
from mtdisparity.report.results import Results

REFERENCE = [
    "open the safety valve now",
    "the safety valve leaks",
    "a pump , a pump",
    "one pump runs",
    "fine",
]
OUTPUTS = {
    "old": ["open the relief cock now", "the relief cock leaks", "a pump , a pump", "one pump runs", "fine"],
    "new": ["open my safety valve today", "my safety valve drips", "a pump , a fan", "one fan runs", "fine"],
}


def compare(outputs, *references):
    return mtdisparity.compare(outputs, *references, metrics=["chrf"])


def test_a_phrase_stands_for_its_words_and_leads_to_its_segments():
    found = compare(OUTPUTS, REFERENCE)
    assert found.changed_ngrams[["ngram", "matches", "baseline_matches", "lines"]].to_numpy().tolist() == [
        ["safety valve", 2, 0, "1 2"],
        ["the", 0, 2, "1 2"],
        ["pump", 1, 3, "3 4"],
    ]
    rows = ngram_table(Results(found.analysis)).cells
    assert rows == [["safety valve", "0 → 2", "the", "2 → 0"], ["", "", "pump", "3 → 1"]]
    assert rows[1][2].view.search == "#3 #4"


def test_a_phrase_is_shown_without_the_segmenters_spaces():
    lines = ["请关安全阀", "安全阀漏了"]
    found = compare({"old": [line.replace("安全阀", "门") for line in lines], "new": lines}, lines)
    assert found.changed_ngrams["ngram"].tolist() == ["安全阀"]


def test_the_counts_are_those_of_a_naive_count_against_two_references():
    references = [
        [" ".join(word[:2] for word in line.split()) for line in reference(seed)] for seed in (0, 1)
    ]
    outputs = {"old": output(references[0], 0.4), "new": output(references[1], 0.4)}
    found = compare(outputs, *references).changed_ngrams

    def times(ngram, line):
        words, tokens = ngram.split(), line.split()
        return sum(tokens[start : start + len(words)] == words for start in range(len(tokens)))

    assert len(found) == 50
    for row in found.itertuples():
        for system, matches in (("new", row.matches), ("old", row.baseline_matches)):
            segments = zip(outputs[system], *references, strict=True)
            counts = ([times(row.ngram, line) for line in lines] for lines in segments)
            assert matches == sum(min(own, max(wanted)) for own, *wanted in counts)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@team ![x](y.png) <img src=y> #1 **b**", "`@team ![x](y.png) <img src=y> #1 **b**`"),
        ("`a` ``b`` <i>", "``` `a` ``b`` <i> ```"),
        ("", "(empty)"),
        ("z" * 5000, f"`{'z' * 400}…`"),
    ],
    ids=["markup", "backticks", "empty", "long"],
)
def test_the_comment_shows_the_worst_segments_as_text(text, shown):
    lines = reference()
    new = [*output(lines[:8], 0.2), text, *lines[9:]]
    comment = compare({"old": lines, "new": new}, lines).to_markdown()
    worst = comment.partition("**Where new loses most**\n\n")[2]
    assert worst.startswith("Segment 9: worse by ") and worst.count("Segment ") == 3
    assert f"- **old:** `{lines[8]}`\n- **new:** {shown}\n" in worst


def test_a_system_that_loses_nowhere_has_no_worst_segments():
    lines = reference()
    assert "loses most" not in compare({"old": output(lines, 0.3), "new": lines}, lines).to_markdown()
