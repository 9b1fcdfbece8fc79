"""Evaluation without training, through Snakemake."""

import zipfile

import pytest
from evaluation_lab import HEADER, JUDGES, texts, votes
from workflow_lab import Project

pytestmark = pytest.mark.slow

VOTES = f"{JUDGES[1]}.csv"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("my 평가"))
    source, reference, outputs = texts()
    for name, lines in {"source": source, "reference": reference, **outputs}.items():
        made.write(f"{name}.txt", "\n".join(lines))
    made.write(VOTES, "\n".join([HEADER, *(row for row in votes() if ",gamed," in row)]))
    config = {"source_language": "ko", "target_language": "en", "judgments": [{"path": VOTES}]}
    config |= {"test": {"source": "source.txt", "references": ["reference.txt"]}}
    config |= {"systems": [{"name": name, "output": f"{name}.txt"} for name in ("base", "gamed")]}
    made.write("pumps.yaml", config | {"human": {"exclude_judges": [JUDGES[0]]}})
    made.run("--configfile", "pumps.yaml", "--cores", 1)
    return made


def test_outputs_and_votes_alone_lead_to_the_table_and_the_report(project):
    assert [row["human"] for row in project.rows("results/pumps/results.tsv")] == ["0", "-70"]
    report = project.read("results/pumps/report.html")
    assert all(f">{step}<" in report for step in ("score", "human"))
    assert not any(judge in report for judge in JUDGES)


def test_snakemakes_own_report_has_the_results_and_no_judges_id(project):
    project.run("--configfile", "pumps.yaml", "--report", "run.zip")
    with zipfile.ZipFile(project.folder / "run.zip") as archive:
        names = archive.namelist()
        content = b"".join(map(archive.read, names))
    assert {name.rpartition("/")[2] for name in names} >= {"results.tsv", "results.md", "report.html"}
    assert [judge for judge in JUDGES if judge.encode() in content] == []


def test_new_votes_rerun_no_scoring(project):
    project.write(VOTES, project.read(VOTES) + "\n1,gamed,base,late,1")
    due = set(project.due("--configfile", "pumps.yaml"))
    assert due == {"human", "results", "all"}
