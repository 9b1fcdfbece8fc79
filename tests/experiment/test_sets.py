"""A config's sets, runs and pins: what each set gets, and the message for what cannot work."""

import re
from pathlib import Path

import pytest
import yaml

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import load_experiment
from mtdisparity.io.secrets import reveal
from mtdisparity.shipped import shipped_path

CONFIG = {
    "test": {"source": "src/{set}.txt", "references": "ref/{set}.txt"},
    "systems": [
        {"name": "base", "output": "base/{set}.txt", "tuned_on": "chrf"},
        {"name": "ours", "label": "Ours", "output": "ours/seed*/{set}.txt"},
    ],
    "sets": ["en-de", "en-zh"],
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("src", "ref", "base", "ours/seed1", "ours/seed2"):
        Path(folder).mkdir(parents=True)
        for name in ("en-de", "en-zh", "news"):
            Path(folder, f"{name}.txt").touch()


def experiment_with(**changes):
    Path("mine.yaml").write_text(yaml.safe_dump(CONFIG | changes, sort_keys=False))
    return load_experiment([Path("mine.yaml")])


def studies(**changes):
    return experiment_with(**changes).specifications()


def test_each_set_is_a_study_with_its_own_languages_files_and_runs():
    german, chinese = studies().values()
    assert (german.context.results, german.title) == ("results/mine/sets/en-de", "mine: en-de")
    assert [one.target_language for one in (german, chinese)] == ["de", "zh"]
    assert chinese.files() == [f"{f}/en-zh.txt" for f in ("base", "ours/seed1", "ours/seed2", "ref", "src")]
    base, ours = chinese.systems
    assert (base.tuned_on, len(ours.output)) == (["chrf"], 2)


def test_a_set_does_not_change_with_another():
    own = {"en-de": None, "en-zh": {"test": {"references": "ref/news.txt"}}}
    assert studies()["en-de"] == studies(sets=own)["en-de"]


def test_a_system_may_lack_a_set_unless_the_set_lists_it(caplog):
    Path("third").mkdir()
    Path("third/en-de.txt").touch()
    systems = [*CONFIG["systems"], {"name": "third", "output": "third/{set}.txt"}]
    assert [len(one.systems) for one in studies(systems=systems).values()] == [3, 2]
    assert "third lacks en-zh" in caplog.text
    with pytest.raises(InputError, match=r"there is no file third/en-zh\.txt"):
        studies(systems=systems, sets={"en-de": None, "en-zh": {"systems": ["base", "third"]}})


def test_a_sets_own_keys_go_before_its_name_and_the_shared_ones():
    sets = {
        "en-de": {"target_language": "gsw", "systems": ["ours"], "test": {"references": "ref/news.txt"}},
        "news": {"systems": [{"name": "base", "output": "base/en-zh.txt"}, "ours"], "segmenters": ["char"]},
    }
    one, other = studies(sets=sets, source_language="fr", target_language="it").values()
    assert [(s.source_language, s.target_language) for s in (one, other)] == [
        ("en", "gsw"),
        ("fr", "it"),
    ]
    assert [system.label for system in one.systems] == ["Ours"]
    assert (one.test.source, one.test.references) == ("src/en-de.txt", ["ref/news.txt"])
    assert "base/en-zh.txt" in other.files() and other.segmenters == ["char"]
    assert one.baseline == other.baseline == "ours"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sets": ["en-de", "en-fr"]}, "there is no file base/en-fr.txt"),
        ({"sets": ["en-de", "EN-de"]}, "is given twice"),
        ({"sets": ["../up"]}, "expected a name of letters"),
        ({"sets": []}, "sets: name at least one set"),
        ({"sets": {"en-de": {"sytems": []}}}, "line 13: sytems: a set has no such key of its own; did you"),
        ({"sets": {"en-de": {"systems": ["base", "our"]}}}, "there is no system our; did you mean ours?"),
        ({"sets": {"en-de": {"systems": ["base"]}}}, "systems[2]: no set lists ours"),
        ({"sets": {"en-de": {"test": {"skip_lines": "one"}}}}, "line 14: test.skip_lines: expected a whole"),
        ({"sets": {"en-de": None, "en-zh": {"systems": ["ours"]}}, "baseline": "base"}, "no system base"),
        (
            {"systems": [{"name": "a", "output": "base/en-de.txt"}]},
            "en-de and en-zh both read it",
        ),
        ({"systems": [{"name": "a", "output": "ours/sed*/{set}.txt"}]}, "no file ours/sed*/en-de.txt"),
        ({"systems": [{"name": "a", "model": "m"}], "models": {"m": {}}}, "`sets` compares ready outputs"),
        ({"extends": "config/config.yaml"}, "corpus: `sets` compares ready outputs"),
        ({"judging": {"segments": 5}}, "judge --results"),
        ({"outputs": "base/{set}.txt"}, "outputs: write {system}"),
        ({"systems": [{"name": "a", "output": "base/{set}.txt", "tuned_on": "blue"}]}, "did you mean bleu?"),
    ],
)
def test_what_cannot_work_is_refused(changes, message):
    with pytest.raises(InputError, match=re.escape(message)):
        studies(**changes)


def test_a_run_that_lacks_a_set_is_named():
    Path("ours/seed2/en-zh.txt").unlink()
    with pytest.raises(InputError, match=r"there is no file ours/seed2/en-zh\.txt"):
        studies()


def test_runs_are_found_among_pins_and_in_the_data_folder():
    Path("sums").write_bytes(b"".join(b"%064d *far/seed%d/en-de.txt\r\n" % (n * 10**60, n) for n in (2, 1)))
    systems = [{"name": "a", "output": "far/seed*/{set}.txt"}]
    data = {"downloads": [{"url": "https://example.org", "files": "sums"}]}
    experiment = experiment_with(sets=["en-de"], systems=systems, data=data)
    runs = experiment.specifications()["en-de"].systems[0].output
    urls = [reveal(experiment.inputs.downloads[path][1]) for path in runs]
    assert urls == [f"https://example.org/far/seed{number}/en-de.txt" for number in (1, 2)]

    systems = [{"name": "a", "output": "seed*/{set}.txt"}]
    (study,) = studies(sets=["en-de"], systems=systems, data={"folder": "ours"}).values()
    assert study.systems[0].output == ["ours/seed1/en-de.txt", "ours/seed2/en-de.txt"]

    Path("sums").write_text("far/seed1/en-de.txt\n")
    with pytest.raises(InputError, match="sums, line 1: expected a checksum"):
        studies(data=data)


def test_judgments_alone_need_no_reference_or_metric():
    alone = studies(test={"source": "src/{set}.txt"}, judgments=[{"path": "ref/{set}.txt"}])
    assert alone["en-de"].metrics == []


def test_wmt24_pins_every_file_of_the_campaign_and_reads_each(shared_data):
    experiment = load_experiment([shipped_path("config/wmt24.yaml")])
    used = {(experiment.inputs.pins[path][1], path) for path in experiment.inputs.used}
    assert used == {
        tuple(line.split()) for line in (shared_data / "wmt24/SHA256SUMS").read_text().splitlines()
    }


def test_only_judgments_of_another_set_excuse_a_set_with_nothing_to_compare_by():
    Path("en-de.csv").write_text("")
    nothing = {"metrics": [], "test": {"documents": "{set}.csv"}}
    assert studies(**nothing, judgments=[{"path": "{set}.csv"}])["en-zh"].judgments == []
    with pytest.raises(InputError, match=r"`metrics` is empty.*en-zh"):
        studies(**nothing, sets=["en-zh", "en-de"])
