"""The two shipped studies give the values that were recomputed independently from the campaigns' files."""

import re
from dataclasses import replace

import pytest
import yaml

from mtdisparity.human.importers import resolve_paths
from mtdisparity.io.lines import read_lines
from mtdisparity.meta.analysis import Analysis
from mtdisparity.meta.settings import Settings
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report.results import where
from mtdisparity.shipped import shipped_path
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study, System


def config_of(name):
    return yaml.safe_load(shipped_path(f"config/{name}.yaml").read_bytes())


def table_rows(folder, heading):
    section = (folder / "SOURCE.md").read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = [[cell.strip(" `") for cell in row.split("|")] for row in re.findall(r"^\|(.*)\|$", section, re.M)]
    return {row[0]: row[1:] for row in rows[2:]}


def analyze_bleu(folder, scratch):
    """The workflow's steps with the shipped config, for BLEU alone, which is a fifth of the work."""
    config = config_of(folder.name)

    def text(path):
        return read_lines(folder / path)[config["test"].get("skip_lines", 0) :]

    outputs = {entry["name"]: text(entry["output"]) for entry in config["systems"]}
    references = [text(path) for path in config["test"]["references"]]
    texts = Texts(outputs, references, text(config["test"]["source"]), config["segmenters"][0])
    study = Study(texts, {name: System(name) for name in outputs}, config["baseline"])
    sources = [resolve_paths(e, lambda path: str(folder / path)) for e in config["judgments"]]
    study = replace(study, judgments=load_judgments(study, sources, config["human"]["repeats"]))
    analysis = Analysis(study.scored(load_metrics(["bleu"])), Settings(draws=300))
    return analysis.systems, analysis.judged_systems, analysis.disparities


def by_system(frame, decimals, **values):
    return {row.system: f"{row.score:.{decimals}f}" for row in where(frame, **values).itertuples()}


def test_wmt24_and_team_j_against_commandr_plus(shared_data, tmp_path):
    folder = shared_data / "wmt24-en-ja"
    scores, judged, disparities = analyze_bleu(folder, tmp_path)
    expected = table_rows(folder, "Published and recomputed")
    assert by_system(judged, 2, measure="mean_rating") == {name: row[2] for name, row in expected.items()}
    assert by_system(scores, 2, scope="human") == {name: row[3] for name, row in expected.items() if row[3]}
    (found,) = where(disparities, system="Team-J", baseline="CommandR-plus").itertuples()
    assert (found.wins, found.losses, found.ties, found.significant_uncorrected) == (250, 318, 66, True)
    assert found.gain_judged == pytest.approx(28.81 - 26.17, abs=0.01)
    assert round(found.p_judges, 3) == 0.005


def test_wmt12_and_kit_against_online_d(shared_data, tmp_path):
    folder = shared_data / "wmt12-en-de"
    scores, judged, disparities = analyze_bleu(folder, tmp_path)
    expected = table_rows(folder, "Published and recomputed")
    assert by_system(judged, 4, measure="win_ratio") == {name: row[1] for name, row in expected.items()}
    assert by_system(scores, 2, scope="all") == {name: row[2] for name, row in expected.items()}
    (found,) = where(disparities, system="KIT_Phrase-Based_SMT_System", baseline="onlineD").itertuples()
    assert (found.votes_won, found.votes_lost, found.votes_tied) == (50, 105, 25)
    assert (found.wins, found.losses, found.ties, found.significant_uncorrected) == (37, 83, 21, True)
    assert (round(found.gain_all, 2), round(found.gain_judged, 2)) == (2.04, 1.91)


@pytest.mark.parametrize("name", ["wmt24-en-ja", "wmt12-en-de"])
def test_every_download_is_pinned_to_the_originals_checksum(shared_data, name):
    pinned = {
        path: sha for source in config_of(name)["data"]["downloads"] for path, sha in source["files"].items()
    }
    assert pinned == {path: row[1] for path, row in table_rows(shared_data / name, "Files").items()}
