"""No file counts twice, and none counts in a role that it does not have."""

import shutil

import pandas as pd
import pytest
from comparison_lab import SIZE, as_json, compare, output, reference, save_sets
from text_lab import load, save

import mtdisparity

SETS = ("en-de", "en-fr")
OF_SETS = ("--sets", *SETS, "--reference", "ref/{set}.txt", "--hypothesis", "old/{set}.txt")
PAIR = ("--reference", "ref/en-de.txt", "--hypothesis", "old=old/en-de.txt")
VOTES = ["segment,system,baseline,judge,vote", *(f"{n},new,old,j,1" for n in range(1, 5))]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_sets(tmp_path, {"old": dict.fromkeys(SETS, 0.3), "new": dict.fromkeys(SETS, 0.2)})
    for seed in (1, 2):
        save(tmp_path / f"runs/seed{seed}/out.txt", output(load(tmp_path / "ref/en-de.txt"), 0.2, seed))
    return tmp_path


def refused(*arguments):
    outcome = compare(*arguments)
    assert (outcome.status, outcome.output) == (1, "")
    return outcome.log


def scores(folder, name):
    rows = (
        f"{n},{system},{0.5 + (system == 'new') / 10 + n % 7 / 100}"
        for system in ("old", "new")
        for n in range(1, SIZE + 1)
    )
    return save(folder / name, ["segment,system,score", *rows])


def test_judgments_or_scores_for_one_set_are_not_counted_in_every_set(folder):
    save(folder / "votes.en-de.csv", VOTES)
    scores(folder, "comet.csv")
    both = (*OF_SETS, "new/{set}.txt")
    assert "the judgments would be the same in every set" in refused(*both, "--judgments", "votes.en-de.csv")
    assert "scores would be the same in every set" in refused(
        *both, "--metrics", "{name: C, path: comet.csv}"
    )
    found = as_json(*both, "--judgments", "votes.{set}.csv")["sets"]
    assert [[row["segments"] for row in one["judgments"]] for one in found.values()] == [[4], []]

    (folder / "votes.en-fr.csv").symlink_to("votes.en-de.csv")
    assert "read the same file" in refused(*both, "--judgments", "votes.{set}.csv")
    with pytest.raises(mtdisparity.InputError, match="the same in every set"):
        outputs, votes = ["old/{set}.txt", "new/{set}.txt"], pd.read_csv("votes.en-de.csv")
        mtdisparity.compare(outputs, "ref/{set}.txt", sets=SETS, judgments=votes)


@pytest.mark.parametrize("name", ["out.txt~", "out.txt.bak", "out.txt.orig", "out copy.txt"])
def test_a_backup_or_a_link_is_no_run_and_the_files_are_listed(folder, name):
    shutil.copy("runs/seed1/out.txt", f"runs/seed1/{name}")
    (folder / "runs/latest").symlink_to("seed2")
    outcome = compare(*PAIR, "new=runs/*/out*")
    assert "new has 2 runs: runs/seed1/out.txt, runs/seed2/out.txt\n" in outcome.log
    assert as_json(*PAIR, "new=runs/*/out*")["systems"] == as_json(*PAIR, "new=runs/seed?/out.txt")["systems"]


def test_identical_runs_get_a_warning(folder):
    shutil.copytree("runs/seed1", "runs/seed3")
    (warning,) = as_json(*PAIR, "new=runs/*/out.txt")["warnings"]
    assert warning.startswith("2 runs of new are identical")


def test_a_pattern_takes_in_no_reference_source_or_rival(folder):
    assert "ref/en-de.txt is a reference, and no run of new" in refused(*PAIR, "new=[nr]e?/en-de.txt")
    assert "old/en-de.txt is the output of old" in refused(*PAIR, "new=[no]??/en-de.txt")
    save(folder / "runs/seed1/source.txt", reference("source"))
    assert "is the source" in refused(*PAIR, "new=runs/seed1/*", "--source", "runs/seed1/source.txt")
    shutil.copy("ref/en-de.txt", "runs/seed2/gold.txt")
    assert "runs/seed2/gold.txt is a reference" in refused(*PAIR, "new=runs/seed2/*")


def test_seeds_must_be_the_same_in_every_set(folder):
    for seed, name in ((1, "en-de"), (1, "en-fr"), (2, "en-de"), (3, "en-fr")):
        save(folder / f"seeds/{seed}/{name}.txt", output(reference(name), 0.2, seed))
    assert "there is no file seeds/2/en-fr.txt" in refused(*OF_SETS, "new=seeds/*/{set}.txt")


@pytest.mark.parametrize(
    ("declared", "name", "is_set_aside"),
    [
        ("comet", "COMET22", True),
        ("comet", "XCOMET-XL", True),
        ("wmt22-comet-da", "Comet", True),
        ("metricx", "MetricX-23", True),
        ("bleu", "BLEURT-20", False),
        ("comet", "neural", False),
    ],
)
def test_tuning_for_a_metric_sets_its_whole_family_aside(folder, declared, name, is_set_aside):
    scores(folder, "s.csv")
    metrics = ("--metrics", f"{{name: {name}, path: s.csv}}", "chrf")
    found = as_json(*PAIR, "new=new/en-de.txt", *metrics, "--tuned-on", f"new={declared}")
    assert (f"going by {name}" not in found["answer"]) == is_set_aside
    assert any("none of these metrics" in warning for warning in found["warnings"]) != is_set_aside


def test_a_misspelt_metric_is_refused():
    assert "did you mean chrf?" in refused(*PAIR, "new=new/en-de.txt", "--tuned-on", "new=chrff")


def test_series_and_frames_with_other_labels_are_refused():
    texts = pd.DataFrame({name: reference(name, 8) for name in ("old", "new", "ref")})
    with pytest.raises(mtdisparity.InputError, match="only some have the label 7"):
        mtdisparity.compare({"old": texts.old.drop(6), "new": texts.new.drop(7)}, texts.ref.drop(6))
    stored = {"name": "stored", "path": pd.DataFrame({"old": range(7), "new": range(7)})}
    with pytest.raises(mtdisparity.InputError, match="only some have the label 7"):
        mtdisparity.score_segments(texts[["old", "new"]].drop(0), texts.ref.drop(0), metrics=[stored])
