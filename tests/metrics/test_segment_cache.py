"""Costly scores are paid for once, and their failures favour no system."""

import json
import math
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from text_lab import run, save

import mtdisparity
from mtdisparity.errors import Distrust, InputError
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score

TEXTS = Texts({"a": ["x", "xx", "xxx"], "b": ["x", "yyyy", "yyyyy"]}, [], ["one", "two", "three"])
PROGRAM = """
import json, os, sys
print(os.environ.get("BANNER", ""), end="")
for line in sys.stdin:
    output = json.loads(line)["output"]
    if output == os.environ.get("CRASH"):
        sys.exit(1)
    print(line, end="", file=open("asked", "a"))
    print("error" if output == os.environ.get("FAIL") else len(output))
"""
MINE = f"mine=command:{sys.executable} length.py"


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """Returns the records that the program has scored since the last call."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "length.py").write_text(PROGRAM)
    log = tmp_path / "asked"

    def since():
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return list(map(json.loads, lines))

    return since


def lengths(texts=TEXTS, entry=MINE):
    [found] = score(texts, load_metrics([entry])).values()
    return [rows.tolist() for rows in found.segments.values()]


def test_a_repeated_or_enlarged_run_scores_only_what_is_new(asked, score_cache):
    assert lengths() == [[1, 2, 3], [1, 4, 5]]
    assert len(asked()) == 5
    assert lengths(entry=MINE.replace("mine", "renamed")) == [[1, 2, 3], [1, 4, 5]]
    assert lengths(replace(TEXTS, outputs={"c": ["x", "zz", "xxx"]})) == [[1, 2, 3]]
    assert [record["output"] for record in asked()] == ["zz"]
    assert not any(path.stat().st_mode & 0o077 for path in (score_cache, *score_cache.rglob("*")))


def test_the_commands_the_api_and_the_workflow_share_the_scores(asked, tmp_path):
    source, old, new = (
        save(tmp_path / f"{n}.txt", t) for n, t in [("s", TEXTS.source), *TEXTS.outputs.items()]
    )
    run("score", "--hypothesis", old, "--source", source, "--metrics", MINE)
    assert len(asked()) == 3
    run("compare", "--hypothesis", old, new, "--source", source, "--metrics", MINE)
    assert len(asked()) == 2
    mtdisparity.compare(TEXTS.outputs, source=TEXTS.source, metrics=[MINE])
    ScoreCache(tmp_path / "work").score(TEXTS, load_metrics([MINE]))
    assert not asked()


def test_a_command_gets_the_languages_the_number_and_the_document(asked):
    known = {"language": "en", "documents": ["d1", "d1", "d2"]}
    mtdisparity.compare(TEXTS.outputs, source=TEXTS.source, metrics=[MINE], **known)
    assert asked()[-1] == {
        **{"source": "three", "output": "yyyyy", "references": []},
        **{"source_language": None, "target_language": "en", "document": "d2", "segment": 3},
    }


def test_what_was_printed_before_a_crash_is_kept(asked, monkeypatch):
    monkeypatch.setenv("CRASH", "xxx")
    with pytest.raises(InputError, match="ended with status 1"):
        lengths()
    monkeypatch.delenv("CRASH")
    assert lengths() == [[1, 2, 3], [1, 4, 5]]
    assert len(asked()) == 5


@pytest.mark.parametrize(("banner", "crash"), [("7\n", ""), ("Loading\n", "xxx")])
def test_scores_that_a_stray_line_has_shifted_are_not_kept(asked, monkeypatch, banner, crash):
    with monkeypatch.context() as changed, pytest.raises(InputError):
        changed.setenv("BANNER", banner)
        changed.setenv("CRASH", crash)
        lengths()
    assert lengths() == [[1, 2, 3], [1, 4, 5]]


def test_one_bad_line_costs_one_segment_also_in_the_workflow(asked, monkeypatch, tmp_path):
    monkeypatch.setenv("FAIL", "yyyy")
    fresh, stored = (
        ScoreCache(tmp_path / "work").score(TEXTS, load_metrics([MINE]))["mine"] for _ in range(2)
    )
    for found in (fresh, stored):
        assert (found.corpus("a"), found.corpus("b"), found.left_out[1]["a"]) == (2, 3, 2)
        assert isinstance(found.warnings[0], Distrust)  # One of three is many.


def test_an_edited_program_or_a_request_scores_again(asked, tmp_path, monkeypatch):
    lengths()
    (tmp_path / "length.py").write_text(PROGRAM.replace("len(output)", "-len(output)"))
    assert lengths()[0] == [-1, -2, -3]
    monkeypatch.setenv("MTDISPARITY_RESCORE", "other,mine")
    lengths()
    assert len(asked()) == 15


def test_runs_side_by_side_and_damaged_lines_lose_nothing_else(asked, score_cache):
    parts = [replace(TEXTS, outputs={name: lines}) for name, lines in TEXTS.outputs.items()]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lengths, parts))
    asked()
    for path in score_cache.rglob("*.jsonl"):
        path.write_bytes(b"\xff\x00\n[1]\n" + path.read_bytes()[:-6])
    assert lengths() == [[1, 2, 3], [1, 4, 5]]
    assert sorted(record["output"] for record in asked()) == ["xxx", "yyyyy"]


def test_a_cache_that_cannot_be_written_is_named(asked, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("MTDISPARITY_SCORE_CACHE", str(tmp_path / "length.py/below"))
    assert lengths()[0] == [1, 2, 3]
    assert caplog.text.count("scores cannot be saved") == 1


def test_a_function_is_cached_only_under_a_version():
    def entry(value, **options):
        return {"name": "f", "function": lambda output: value, **options}

    assert [lengths(entry=entry(value))[0][0] for value in (1, 2)] == [1, 2]
    assert [lengths(entry=entry(n, version=v))[0][0] for n, v in enumerate("aab")] == [0, 0, 2]


def comparison_with(tmp_path, old, new):
    rows = ["old\tnew", *(f"{a}\t{b}" for a, b in zip(old, new, strict=True))]
    outputs = {name: [f"{name} {n}" for n in range(len(old))] for name in ("old", "new")}
    files = [save(tmp_path / f"{name}.txt", lines) for name, lines in outputs.items()]
    metric = f"stored=path:{save(tmp_path / 'scores.tsv', rows)}"
    return run("compare", "--hypothesis", *files, "--metrics", metric, "--independent").output


@pytest.mark.parametrize(
    ("gain", "failures", "is_better", "words"),
    [
        (10, 2, True, "failed on 2 of 200 segments"),
        (10, 30, False, "failed on 30 of 200 segments"),
        (2, 16, False, "failed on could change the answer"),
        (0, 16, False, "failed on could change the answer"),
    ],
)
def test_a_system_cannot_gain_by_failures(tmp_path, gain, failures, is_better, words):
    random = np.random.default_rng(0)
    old = random.uniform(40, 90, 200)
    new = (old + gain + random.normal(0, 2, 200)).tolist()
    for place in range(failures):
        new[place * 6 + 1] = None if place % 2 else math.nan
    said = " ".join(comparison_with(tmp_path, old, new).split())
    assert (said.startswith("new is better than old"), words in said) == (is_better, True)
