"""The whole loop: the workflow draws a sample, judges vote in Chromium, and the table shows HUMAN."""

import re
import shutil
from pathlib import Path

import pytest
from judging_lab import (
    SEGMENTS,
    answer_on_page,
    careful_answer,
    filled,
    hurry,
    judging_server,
    output,
    save,
    texts,
    wait_for_count,
)
from workflow_lab import Project

from mtdisparity.io.files import write_lines
from mtdisparity.judging.sample import read_sample

pytestmark = pytest.mark.slow

DATABASE = Path("judging/default.sqlite")
INSTRUCTIONS = 'Choose {one}; it\'s $HOME "work".'
AFTER_VOTES = {"human", "results", "all"}


def configure(project, **sections):
    config = {"format_version": 1, "source_language": "ko", "target_language": "en"}
    config["test"] = {"source": "source.txt", "references": ["reference.txt"]}
    config["systems"] = [{"name": name, "output": f"{name}.txt"} for name in ("incumbent", "newcomer")]
    config["judging"] = {"judges": 2, "damaged_checks": 1, "instructions": INSTRUCTIONS}
    project.write("config/config.yaml", {key: value for key, value in (config | sections).items() if value})


def human(project):
    return next(row["human"] for row in project.rows("results/results.tsv") if row["system"] == "newcomer")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, outputs = texts()
    reference = [output(number, "good") for number in range(1, SEGMENTS + 1)]
    for name, lines in {"source": source, "reference": reference, **outputs}.items():
        write_lines(Path(f"{name}.txt"), lines)
    return Project(tmp_path)


def judge_everything(page, link, decide):
    page.goto(link)
    for done in range(16):
        wait_for_count(page, f"{done} of 16")
        answer_on_page(page, decide)
    wait_for_count(page, "16 of 16")


def test_from_the_link_to_the_number_in_the_results_table(project, page):
    hurry(page)
    configure(project)
    project.run()
    assert human(project) == "not judged"

    with judging_server(2) as (_, links):
        received = []
        page.on("response", lambda response: received.append(response))
        judge_everything(page, links["judge-1"], careful_answer)
        assert INSTRUCTIONS in page.text_content("#instructions")
        assert len(received) > 16
        assert not any(re.search("incumbent|newcomer", reply.url + reply.text()) for reply in received)
        page.goto(links["organizer"])
        assert "15 of 30" in page.inner_text("#systems")

        # Ten wins, five losses and five identical outputs, with the server still running.
        assert set(project.due()) == AFTER_VOTES
        project.run()
        assert human(project) == "25"
        page.goto(Path("results/report.html").resolve().as_uri())
        assert "+25.00" in page.inner_text("body")
        assert re.search(r"about \d+ more segments", page.inner_text("body"))
        assert not project.due()

        judge_everything(page, links["judge-2"], lambda a, b: careful_answer(b, a))

    votes = DATABASE.read_bytes()
    shutil.rmtree(".snakemake")
    assert set(project.due()) == AFTER_VOTES

    project.run("--delete-all-output")
    assert not Path("results/results.tsv").exists()
    shutil.rmtree("results")
    configure(project, human={"exclude_judges": ["judge-1"]})
    project.run("--forceall", "results/results.tsv")
    assert human(project) == "-25"
    assert [row["flagged"] for row in project.rows("results/judging/judges.tsv")] == ["0", "1"]
    assert "leaves out 1 judge" in project.read("results/results.md")
    assert DATABASE.read_bytes() == votes
    assert read_sample().excluded == ["judge-1"]


def sweep(project, results, *options):
    """The newcomer wins every item of the first judge's sheet. The answer is its row of the analysis."""
    project.call("judge-export", "--results", results, "--output", "sheets", "--format", "csv", *options)
    sheet = [[row[0], "B" if "fair" in row[2] else "A"] for row in filled()[1:]]
    project.call("judge-import", "--results", results, save([["item", "better"], *sheet]))
    project.run(f"{results}/results.tsv")
    (row,) = project.rows(f"{results}/analysis/comparisons.tsv")
    return row


def test_a_budget_overrides_the_config_whose_results_then_allow_for_the_looks(project):
    configure(project, judging={"judges": 1})
    project.run()
    row = sweep(project, "results", "--votes", "300")
    assert row["decision"] == "winner" and float(row["low"]) > 0 and row["p_sign"] == ""


def test_the_workflow_counts_the_votes_on_one_of_its_sets(project):
    configure(project, sets=["news"], judging=None)
    project.run("results/sets/news/results.tsv")
    assert sweep(project, "results/sets/news", "--judges", "1")["decision"] == "winner"
    assert Path("judging/results/sets/news/votes.sqlite").exists()


@pytest.mark.parametrize(
    ("judging", "message"),
    [
        ({"database": "results/votes.sqlite"}, "would delete the votes"),
        ({"baseline": "nobody"}, "cannot judge 'nobody'"),
    ],
)
def test_a_bad_judging_section_is_refused_on_loading(project, judging, message):
    configure(project, judging=judging)
    assert message in project.refusal("--dry-run")
