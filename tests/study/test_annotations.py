"""Each rating's annotator and error spans, from the `annotations` of WMT's Parquet files."""

import json

import pandas as pd
import pytest

from mtdisparity.errors import InputError
from mtdisparity.io.lines import read_lines
from mtdisparity.judgments.ratings import Span
from mtdisparity.metrics.base import Texts
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study, System

OUTPUTS = {"old": ["Der Wind ist heftig."], "new": ["Wind stark ist."]}
STUDY = Study(Texts(OUTPUTS, [["Der Wind ist stark."]]), {name: System(name) for name in OUTPUTS}, "old")
ERRORS = [
    {"start_i": 13, "end_i": 18, "severity": "minor", "error_type": None},
    {"start_i": "missing", "end_i": "missing", "severity": "major"},
]


def row(system, mean, *ratings):
    human = [{"annotator": j, "score": s, "errors": errors, "protocol": "ESA"} for j, s, errors in ratings]
    return {
        "system": system,
        "segment_id": "1",
        "human_score": mean,
        "annotations": json.dumps({"human": human}),
    }


ROWS = [
    row("old", 66.6667, ("ann", 50, ERRORS), ("ann", 60, []), ("bo", 90, [])),
    row("new", 70, ("bo", 70, [])),
]


def judged(rows, **options):
    found = load_judgments(STUDY, pd.DataFrame(rows), **options)
    return [(rating.system, rating.judge[-1:], rating.score) for rating in found.ratings], found


def test_every_entry_is_a_rating_even_a_second_by_one_annotator():
    ratings, found = judged(ROWS, repeats="refuse")
    assert ratings == [("old", "1", 50), ("old", "1", 60), ("old", "2", 90), ("new", "2", 70)]
    assert found.ratings[0].spans == (
        Span(start=13, end=19, severity="minor"),
        Span(category="omission", severity="major"),
    )
    assert {rating.protocol for rating in found.ratings} == {"esa"}
    assert judged(ROWS + ROWS)[0] == ratings
    assert judged(ROWS, exclude_judges=["bo"])[0] == ratings[:2]


def test_a_score_that_is_not_the_entries_mean_stands():
    assert judged([row("old", 0.5, ("ann", 50, []), ("bo", 90, []))])[0] == [
        ("old", "1", 0.5),
        ("old", "2", 0.5),
    ]


def test_a_note_is_passed_over_and_a_damaged_list_refused():
    assert judged([ROWS[1] | {"annotations": "fine"}])[0] == [("new", "", 70)]
    with pytest.raises(InputError, match="line 1: `annotations` does not list"):
        judged([ROWS[1] | {"annotations": '{"human": [{"score": 7'}])


@pytest.mark.slow
@pytest.mark.parametrize("pair", ["en-cs", "en-zh"])
def test_wmt24_gives_the_expected_votes(shared_data, pair):
    """en-cs has repeats by one annotator and unrated outputs, and en-zh two passes."""
    folder = shared_data / "wmt24"
    outputs = {f.stem: read_lines(f)[1:] for f in (folder / "txt/system-outputs" / pair).iterdir()}
    study = Study(Texts(outputs, []), {name: System(name) for name in outputs}, "GPT-4")
    path = folder / f"data/wmt-general/wmt24humeval-{pair}.parquet"
    found = load_judgments(study, {"path": path, "segment_offset": -1, "extra_systems": ["*"]})
    assert all(rating.judge for rating in found.ratings)
    votes = pd.DataFrame(found.votes).groupby(["system", "baseline"])["vote"].mean()
    human = {(b, a): -vote for (a, b), vote in votes.items()} | dict(votes)
    expected = pd.read_csv(folder / "expected-pairs.tsv", sep="\t").query("set == @pair")
    assert [100 * human[a, b] for a, b in zip(expected.a, expected.b, strict=True)] == pytest.approx(
        list(expected.human), abs=1e-3
    )
