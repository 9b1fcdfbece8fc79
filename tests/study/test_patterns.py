"""A path may stand for several sets and runs."""

import doctest
from pathlib import Path

import pytest

from mtdisparity.errors import InputError
from mtdisparity.study import patterns
from mtdisparity.study.patterns import languages_of, name_runs, require_every_run, runs_of


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_files_of_a_pattern_are_runs_unless_one_has_its_very_name():
    for name in ("seed2/out.json", "seed1/out.json", "seed3/other", "x[1]/out", "x1/out"):
        Path(name).parent.mkdir()
        Path(name).touch()
    assert runs_of("seed*/out.json") == ["seed1/out.json", "seed2/out.json"]
    assert runs_of("seed?/out.json:mt") == ["seed1/out.json:mt", "seed2/out.json:mt"]
    assert runs_of("x[1]/out") == ["x[1]/out"]
    assert runs_of("sed*/out.json") == ["sed*/out.json"]


def test_runs_are_named_after_their_system_and_no_other():
    assert name_runs({"a": ["1", "2"], "b": ["3"]}) == {"a": {"a": "1", "a.run2": "2"}, "b": {"b": "3"}}
    with pytest.raises(InputError, match="also the name of a run of a"):
        name_runs({"a": ["1", "2"], "A.run2": ["3"]})


def test_a_run_that_lacks_a_set_is_named():
    with pytest.raises(InputError, match="there is no file s2/en-ja: a has that run in en-de"):
        require_every_run("a", {"en-ja": ["s1/en-ja"], "en-de": ["s1/en-de", "s2/en-de"]})


@pytest.mark.parametrize(
    ("name", "languages"),
    [
        ("cs-uk", ("cs", "uk")),
        ("en-zh-TW", ("en", "zh-TW")),
        ("en-pt_BR", ("en", "pt_BR")),
        ("en_de", ("en", "de")),
    ]
    + [(name, None) for name in ("news", "dev-a", "set-one", "in-domain", "wmt-24")],
)
def test_a_set_named_like_a_pair_gives_its_languages(name, languages):
    assert languages_of(name) == languages


def test_the_examples_hold():
    assert doctest.testmod(patterns).failed == 0
