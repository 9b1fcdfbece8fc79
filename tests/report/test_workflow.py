"""Evaluation without training, through Snakemake."""

import pytest
from evaluation_lab import HEADER, JUDGES, texts, votes
from workflow_lab import Project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("my 평가"))
    source, reference, outputs = texts()
    for name, lines in {"source": source, "reference": reference, **outputs}.items():
        made.write(f"{name}.txt", "\n".join(lines))
    made.write("votes.csv", "\n".join([HEADER, *(row for row in votes() if ",gamed," in row)]))
    config = {"source_language": "ko", "target_language": "en", "judgments": [{"path": "votes.csv"}]}
    config |= {"test": {"source": "source.txt", "references": ["reference.txt"]}}
    config |= {"systems": [{"name": name, "output": f"{name}.txt"} for name in ("base", "gamed")]}
    made.write("pumps.yaml", config | {"human": {"exclude_judges": [JUDGES[0]]}})
    made.run("--configfile", "pumps.yaml", "--cores", 1)
    return made


def test_outputs_and_votes_alone_lead_to_the_table_and_the_report(project):
    assert [row["human"] for row in project.rows("results/pumps/results.tsv")] == ["0", "-70"]
    report = project.read("results/pumps/report.html")
    assert all(f">{step}</td>" in report for step in ("score gamed", "analyze", "figures"))
    assert not any(judge in report for judge in JUDGES)


def test_new_votes_rerun_no_scoring(project):
    project.write("votes.csv", project.read("votes.csv") + "\n1,gamed,base,late,1")
    due = set(project.due("--configfile", "pumps.yaml"))
    assert due >= {"collect_votes", "analyze", "tables", "figures", "report_page"}
    assert "score_output" not in due
