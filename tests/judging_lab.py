"""A small experiment for the judging tests. Its outputs say how good they are, so votes are predictable."""

import csv
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from mtdisparity.cli import main
from mtdisparity.io.files import write_lines
from mtdisparity.judging.app import create_app
from mtdisparity.judging.campaign import OpenCampaign
from mtdisparity.judging.sample import read_sample
from mtdisparity.judgments.votes import read_votes

SEGMENTS = 20


def output(number, quality):
    return f"Sentence {number} reads as a {quality} one in this little test of ours."


def texts(segments=SEGMENTS):
    """In every four segments `newcomer` wins two, loses one and equals the baseline once: HUMAN is +25."""
    numbers = range(1, segments + 1)
    qualities = ["fair", "good", "good", "poor"]
    return [f"원문 {number}" for number in numbers], {
        "incumbent": [output(number, "fair") for number in numbers],
        "newcomer": [output(number, qualities[number % 4]) for number in numbers],
    }


def careful_answer(a, b):
    """The side with the better quality word; a damaged copy, which starts mid-sentence, is the worst."""

    def merit(text):
        return ("good" in text) - ("poor" in text) if text.startswith("Sentence") else -2

    return "a" if merit(a) > merit(b) else "b" if merit(a) < merit(b) else "tie"


class Lab:
    """A project folder, which is the current one, as the workflow leaves it."""

    def write(self, source, outputs, target_language="en"):
        write_lines(Path("results/source.txt"), source)
        for name, lines in outputs.items():
            write_lines(Path(f"results/{name}.txt"), lines)
        study = {"format_version": 1, "name": "lab", "title": "A lab", "source": "source.txt"}
        study["independent"] = True
        study |= {"source_language": "ko", "target_language": target_language}
        study["baseline"] = next(iter(outputs))
        unread = {"scores": "", "segment_scores": ""}
        study["systems"] = [{"name": name, "output": f"{name}.txt", **unread} for name in outputs]
        study |= {"references": [], "segmenters": ["none"]}
        Path("results/study.json").write_text(json.dumps(study))

    def run(self, *arguments):
        assert main(list(map(str, arguments))) == 0

    def draw(self, *options):
        files = ["--study", "results/study.json", "--output", "results/judging/sample.json"]
        self.run("judge-sample", *files, *options)
        return read_sample()

    def votes(self, *options):
        self.run("judge-votes", "--output", "votes.csv", "--judges", "judges.tsv", *options)
        return read_votes(Path("votes.csv"))


@pytest.fixture
def lab(tmp_path, monkeypatch):
    folder = tmp_path / "실험 #1"
    folder.mkdir()
    monkeypatch.chdir(folder)
    made = Lab()
    made.write(*texts())
    return made


class Site:
    def __init__(self, sample):
        self.campaign = OpenCampaign(sample)
        self.client = create_app(self.campaign).test_client()

    @property
    def tokens(self):
        return self.campaign.tokens

    def link(self, judge):
        return f"/judge/{self.tokens[judge]}"

    def state(self, judge="judge-1"):
        return self.client.get(f"{self.link(judge)}/state").json

    def work(self, judge="judge-1", limit=1000, decide=careful_answer):
        state = self.state(judge)
        while (item := state["item"]) and state["done"] < limit:
            answer = decide(*("".join(text for text, _ in item[side]) for side in "ab"))
            state = self.client.put(f"{self.link(judge)}/votes/{item['id']}", json={"answer": answer}).json
        return state

    def overview(self):
        page = self.client.get(f"/organizer/{self.tokens['organizer']}").text
        return " ".join(re.sub("<[^>]+>", " ", page).split())


def filled(name="judge-1", folder="sheets"):
    with Path(folder, f"{name}.csv").open(encoding="utf-8-sig", newline="") as sheet:
        header, *rows = csv.reader(sheet)
    return [header, *([*row[:4], careful_answer(row[2], row[3]).upper(), *row[5:]] for row in rows)]


def save(rows, name="filled.csv", encoding="utf-8", **dialect):
    with Path(name).open("w", encoding=encoding, newline="") as sheet:
        csv.writer(sheet, **dialect).writerows(rows)
    return name


@contextmanager
def judging_server(judges, port=0, *options):
    """`mtdisparity judge` as a process on loopback, with the links that it prints. It ends by kill -9."""
    command = [sys.executable, "-m", "mtdisparity", "judge", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, dict(process.stdout.readline().split()[:2] for _ in range(judges + 1))
        finally:
            process.kill()


def hurry(page):
    """Run the page's timers ten times as fast."""
    page.add_init_script("{ const real = setTimeout; setTimeout = (action, ms) => real(action, ms / 10); }")


def wait_for_count(page, count):
    """Until the page shows this count and takes answers again."""
    page.locator("#count").get_by_text(count, exact=True).wait_for()
    page.locator("button:enabled").first.wait_for(state="attached")


def answer_on_page(page, decide=careful_answer):
    answer = decide(page.inner_text("#output-a"), page.inner_text("#output-b"))
    page.keyboard.press({"a": "1", "tie": "2", "b": "3"}[answer])
