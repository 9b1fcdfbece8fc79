import doctest
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import sacrebleu
from evaluation_lab import HEADER, Lab, texts, votes

import mtdisparity
from mtdisparity import InputError


def test_scores_are_sacrebleus_from_lists_series_and_files(tmp_path):
    _, reference, outputs = texts()
    (tmp_path / "poor.txt").write_text("\n".join(outputs["poor"]))
    given = {"base": outputs["base"], "gamed": pd.Series(outputs["gamed"]), "poor": tmp_path / "poor.txt"}
    systems = mtdisparity.score_systems(given, reference, segmenter="13a").set_index("system")
    for name in given:
        assert systems.loc[name, "bleu"] == pytest.approx(
            sacrebleu.corpus_bleu(outputs[name], [reference], "none").score
        )
        assert systems.loc[name, "chrf"] == pytest.approx(
            sacrebleu.corpus_chrf(outputs[name], [reference]).score
        )
    segments = mtdisparity.score_segments(given, reference, segmenter="13a", smoothing="exp")
    expected = sacrebleu.sentence_bleu(outputs["poor"][4], [reference[4]]).score
    assert segments.set_index(["system", "segment"]).loc[("poor", 5), "bleu"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        (["a b"], "give the outputs by name"),
        ({"mine": "a sentence, not a file " * 30}, "mine: there is no file"),
        ({"mine": pd.Series([None], dtype=object)}, "mine: segment 1 is None, not text"),
        ({"mine": ["a", "b"]}, "mine: there are 2 hypotheses, but the references have 1"),
    ],
)
def test_bad_outputs_are_refused_by_name(outputs, message):
    with pytest.raises(InputError, match=message):
        mtdisparity.score_systems(outputs, ["a b"], segmenter="none")


def test_votes_give_the_same_from_a_file_and_from_a_frame(tmp_path):
    lab = Lab(tmp_path)
    path = lab.file("votes.csv", HEADER, *votes())
    scores = mtdisparity.aggregate_votes(path)
    assert scores.set_index("system")["human"].to_dict() == {"gamed": -70, "poor": -100, "twin": 0}
    pd.testing.assert_frame_equal(mtdisparity.aggregate_votes(mtdisparity.read_votes(path)), scores)
    as_floats = pd.read_csv(path).astype({"vote": float}).rename(columns=str.title)
    pd.testing.assert_frame_equal(mtdisparity.aggregate_votes(as_floats), scores)
    assert mtdisparity.aggregate_votes(path, by_segment=True)["human"].iloc[0] == 2
    lab.analyze({"path": path})
    assert set(mtdisparity.read_analysis(tmp_path)["disparities"]["system"]) == {"gamed"}


def test_a_frame_is_checked_as_a_file_is(tmp_path):
    frame = pd.DataFrame({"segment": [1, 2], "system": "a", "baseline": "b", "judge": "j", "vote": [1, 2]})
    with pytest.raises(InputError, match="row 2: the vote '2' is not -1, 0 or 1"):
        mtdisparity.aggregate_votes(frame)
    with pytest.raises(InputError, match=r"lacks the column\(s\) judge"):
        mtdisparity.aggregate_votes(frame.drop(columns="judge"))
    with pytest.raises(InputError, match="give the results folder of a run"):
        mtdisparity.read_analysis(tmp_path)


def test_importing_the_package_does_not_import_pandas():
    subprocess.run(
        [sys.executable, "-c", "import sys, mtdisparity; assert 'pandas' not in sys.modules"], check=True
    )


def test_the_manuals_examples_give_what_it_shows():
    manual = (Path(__file__).parents[1] / "docs" / "use-python.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    outcome = runner.run(doctest.DocTestParser().get_doctest(sessions, {}, "use-python.md", None, 0))
    assert outcome.attempted > 3
    assert outcome.failed == 0
