"""A study is a suite of one, and a pair is the same from either side."""

from dataclasses import replace

import pandas as pd
import pytest
from evaluation_lab import HEADER, Lab, votes

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.report.records import as_json
from mtdisparity.report.results import Results
from mtdisparity.report.terminal import as_markdown, as_text


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("alone"), ["base", "gamed", "poor"])
    rows = [row for row in votes() if ",twin," not in row]
    return lab.analyze({"path": lab.file("v.csv", HEADER, *rows, "1,poor,gamed,j,1")}).analysis


def assert_same(ours, theirs, columns):
    found, expected = (table[columns].reset_index(drop=True) for table in (ours, theirs))
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, check_categorical=False)


def test_the_average_of_one_set_is_that_set(alone):
    suite = Analysis({"only": alone.study})
    whole = alone.differences.query("scope == 'all'")
    assert_same(suite.differences, whole, list(whole))
    assert_same(suite.comparisons, alone.comparisons, ["preference", "adjusted", "low", "high", "p_adjusted"])


def test_the_order_of_a_sets_systems_changes_no_average(alone):
    study = alone.study
    other_way = replace(study, systems={name: study.systems[name] for name in ("base", "poor", "gamed")})
    same, mixed = (Analysis({"a": study, "b": second}) for second in (study, other_way))
    for name in ("differences", "comparisons", "survey"):
        assert_same(getattr(mixed, name), getattr(same, name), list(getattr(same, name)))


def test_only_the_terminal_names_a_folder_of_this_machine(tmp_path):
    study = Lab(tmp_path, ["base", "gamed"]).study
    results = Results(Analysis(study), "/home/private/out")
    assert "--results /home/private/out" in as_text(results)
    for shared in (as_markdown(results), as_json(results)):
        assert "--results out" in shared and "private" not in shared
