"""The work on the texts gives the same result here, in other processes, and from an earlier job's cache."""

import random
from pathlib import Path

import pytest
from text_lab import save

from mtdisparity import processes
from mtdisparity.checks.registry import Checker
from mtdisparity.errors import Distrust, InputError
from mtdisparity.evaluation import evaluate
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.study import text_tasks
from mtdisparity.study.arguments import specify

WORDS = ["Ventil", "Pumpe", "öffnet", "schließt", "langsam", "heute", "wieder", "Druck", "steigt", "kaum"]
REFERENCE = [f"Es kostet {n + 250} Euro, „{' '.join(random.Random(n).sample(WORDS, 5))}“." for n in range(60)]
OUTPUTS = {
    "good": REFERENCE,
    "number": ["Es kostet 520 Euro.", "", *REFERENCE[2:]],
    "escaped": [line.replace("„", "&quot;").replace("“", "&quot;") for line in REFERENCE],
    "foreign": ["Это стоит очень дорого, и никто не купит."] * len(REFERENCE),
}


def compared(outputs=OUTPUTS, cache=None, **options):
    return evaluate(specify(outputs, [REFERENCE], **options), cache)


def found(comparison):
    study = comparison.analysis.study
    kinds = [isinstance(warning, Distrust) and vars(warning) for warning in study.warnings]
    return comparison.to_json(), study.findings, kinds, study.respelling.texts, study.texts.output_tokens


@pytest.fixture
def forking(monkeypatch):
    """Makes even these few lines worth two processes."""

    def start():
        monkeypatch.setattr(processes, "LINES_WORTH_A_FORK", 0)
        monkeypatch.setattr(processes, "usable_cores", lambda: 2)
        monkeypatch.setattr(processes.threading, "active_count", lambda: 1)  # Pytest has threads of its own.

    return start


def test_workers_find_what_one_process_does(forking):
    alone = compared()
    forking()
    assert found(compared()) == found(alone)
    assert alone.analysis.study.findings["number"]["number"] and any(found(alone)[2])
    assert "spelling" in alone and not alone.spelling.empty


def test_a_mistake_in_the_judgments_ends_the_workers(forking, tmp_path):
    forking()
    with pytest.raises(InputError, match="nobody"):
        compared(judgments=save(tmp_path / "votes.csv", ["segment,system,score", "1,nobody,3"]))


def test_workers_analyse_several_sets_as_one_process_does(forking, tmp_path, monkeypatch):
    names, draw = ["news", "talk"], random.Random(1)
    for name in names:
        rows = (f"{n + 1},{system},j{n % 3},{draw.randrange(100)}" for n in range(60) for system in OUTPUTS)
        save(tmp_path / f"{name}.csv", ["segment,system,judge,score", *rows])

    def suite():
        def by_set(lines):
            return {"news": lines, "talk": lines[::-1]}

        outputs = {system: by_set(lines) for system, lines in OUTPUTS.items()}
        found = evaluate(specify(outputs, [by_set(REFERENCE)], str(tmp_path / "{set}.csv"), names))
        assert found.analysis.followed("escaped") is not found.analysis
        return found.to_json(), found.analysis.followed("escaped").set_differences.to_csv()

    alone = suite()
    forking()
    assert suite() == alone
    save(tmp_path / "talk.csv", ["segment,system,score", "1,good,3", "2,nobody,3"])
    with pytest.raises(InputError, match=r"talk\.csv, line 3: the system 'nobody'"):
        suite()


def test_a_command_that_segments_reads_each_text_once(forking, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    forking()
    outputs = {"a": WORDS[4:] * 10, "b": WORDS[:3:-1] * 10}
    evaluate(specify(outputs, [outputs["a"]], metrics=["bleu", "ribes"], segmenter="command:tee -a seen"))
    assert len(Path("seen").read_text(encoding="utf-8").splitlines()) == 3 * 60


def test_a_later_job_reads_the_cache_unless_it_is_damaged_or_a_text_has_changed(tmp_path, monkeypatch):
    cache, expected = ScoreCache(tmp_path), found(compared())
    assert found(compared(cache=cache)) == expected
    for stored in tmp_path.glob("*.json"):
        stored.write_text(stored.read_text()[:20])
    assert found(compared(cache=cache)) == expected
    assert not compared(OUTPUTS | {"number": REFERENCE}, cache).analysis.study.findings["number"]["number"]

    monkeypatch.setattr(Checker, "check", lambda *_: pytest.fail("checked again"))
    monkeypatch.setattr(text_tasks, "text_warnings", lambda *_: pytest.fail("looked through again"))
    assert found(compared(cache=cache)) == expected


def test_the_cache_tells_texts_apart_by_what_their_reader_noticed(tmp_path):
    lines, cache = ["", *REFERENCE[1:]], ScoreCache(tmp_path / "cache")
    plain = save(tmp_path / "new.txt", lines)
    records = save(tmp_path / "new.jsonl", [f'{{"text": "{line}"}}' for line in lines])
    assert not compared({"new": plain}, cache).warnings
    assert "has no text for 1 of 60" in compared({"new": records}, cache).warnings[0]
