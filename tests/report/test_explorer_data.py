"""The explorer's packed data, read back without a browser."""

import base64
import gzip
import json
import random
from collections import Counter

import pytest
from evaluation_lab import texts

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.display.views import View
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import Vote
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report import explorer
from mtdisparity.report.results import Results
from mtdisparity.study.model import Study, System


def unpacked(study, analysis):
    packed = explorer.packed_data(Results(analysis), View("gamed", "base"))
    data, *items = map(json.loads, gzip.decompress(base64.b64decode(packed)).splitlines())
    for key, item in items:
        data[key].append(item)
    return data


def study_of(systems, votes=()):
    source, reference, outputs = texts()
    study = Study(Texts(outputs, [reference], source), systems, "base", judgments=Judgments(list(votes)))
    return study.scored(load_metrics(["chrf"]))


@pytest.mark.parametrize("names", ["str", "category"])
def test_every_segments_votes_come_back_as_they_were_cast(monkeypatch, names):
    monkeypatch.setattr(explorer, "_ROWS_AT_ONCE", 17)
    draw = random.Random(1)
    votes = [
        Vote(segment, system, baseline, f"judge {judge}", draw.choice([-1, 0, 1]), "", kind)
        for kind in ("human", "model")
        for system, baseline in [("poor", "gamed"), ("gamed", "base")]
        for segment in draw.sample(range(1, 31), 20)
        for judge in range(draw.randint(1, 12))
    ]
    study = study_of({name: System(name) for name in texts()[2]}, votes)
    analysis = Analysis(study)
    for column in ("judge_kind", "system", "baseline"):
        analysis.segment_votes[column] = analysis.segment_votes[column].astype(names)
    data, found = unpacked(study, analysis), Counter()
    for pair in data["pairs"]:
        sides = [data["systems"][place]["name"] for place in pair["sides"]]
        for kind, stored in pair["votes"].items():
            for segment, character in enumerate(stored["tallies"], 1):
                number = ord(character) - data["unjudged"]
                for vote, times in zip(
                    (1, -1, 0), data["tallies"][number - 1] if number else (), strict=False
                ):
                    found[kind, *sides, segment, vote] = times
    assert +found == Counter((v.judge_kind, v.system, v.baseline, v.segment, v.vote) for v in votes)


def test_further_runs_of_a_system_are_not_systems():
    study = study_of(
        {"base": System("Base", other_runs=["twin"]), "gamed": System("Gamed", other_runs=["poor"])}
    )
    data = unpacked(study, Analysis(study))
    shown = {system["name"]: data["texts"][6][system["column"]] for system in data["systems"]}
    assert shown == {name: texts()[2][name][6] for name in ("base", "gamed")}
    assert [pair["sides"] for pair in data["pairs"]] == [[1, 0]]
