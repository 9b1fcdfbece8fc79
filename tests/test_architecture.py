"""docs/architecture.md is true of the code."""

import ast
import random
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pandas as pd
import pytest
import yaml
from engine_lab import sentences, toy_model
from text_lab import run, save

import mtdisparity
from mtdisparity import validation
from mtdisparity.experiment.config import load_experiment
from mtdisparity.experiment.plan import plan_experiment
from mtdisparity.shipped import PACKAGE

MANUAL = (PACKAGE.parents[1] / "docs/architecture.md").read_text(encoding="utf-8")
RECIPE = re.compile(
    r"Save this as `(.+?)`, and add `(.+?)` to `(\w+)` in\s`(.+?)`.*?```python\n(.*?)```", re.S
)


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}." for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (f"{alias.name}." for alias in node.names)


def test_a_package_imports_only_from_those_before_it():
    layers = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`[a-z].*?) \|", MANUAL, re.M)))
    assert set(layers) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    against = [
        (str(path.relative_to(PACKAGE)), name)
        for place, layer in enumerate(layers)
        for path in (PACKAGE / layer).rglob("*.py")
        for name in imports_of(path)
        if name.startswith(tuple(f"mtdisparity.{later}." for later in layers[place + 1 :]))
    ]
    assert against == []


def test_only_one_package_imports_snakemake():
    users = (
        path for path in PACKAGE.rglob("*.py") if any(n.startswith("snakemake") for n in imports_of(path))
    )
    assert {path.parent for path in users} == {PACKAGE / "experiment/snakemake"}


@pytest.fixture
def follow(monkeypatch, tmp_path):
    """Does what the section of that heading says, and nothing else."""

    def module_name(file):
        return f"mtdisparity.{file.removesuffix('.py').removesuffix('/__init__').replace('/', '.')}"

    def add(heading):
        file, entry, registry, registry_file, code = RECIPE.search(MANUAL, MANUAL.index(heading)).groups()
        module = ModuleType(module_name(file))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(code, vars(module))
        entries = getattr(__import__(module_name(registry_file), fromlist=[registry]), registry)
        monkeypatch.setitem(entries, *eval(f"{{{entry}}}", vars(module)).popitem())
        validation._adapter.cache_clear()

    monkeypatch.chdir(tmp_path)
    yield add
    validation._adapter.cache_clear()


def experiment_with(**keys):
    pair = [str(save(Path("text"), ["a"]))] * 2
    config = {
        "source_language": "en",
        "target_language": "de",
        "corpus": {"train": pair, "dev": pair, "test": pair},
    }
    config |= {"models": {"m": {}}, "systems": [{"name": "a", "model": "m"}]}
    Path("mine.yaml").write_text(yaml.safe_dump(config | keys))
    return load_experiment([Path("mine.yaml")])


def test_the_example_metric(follow):
    follow("## Adding a metric")
    assert [metric.label for metric in experiment_with(metrics=["length"]).specifications()[""].metrics] == [
        "Length"
    ]
    words = ["one", "two", "six", "ten", "red", "big", "old", "new", "far"]
    outputs = {"long": [f"a {word} {word}" for word in words], "right": [f"a {word}" for word in words]}
    comparison = mtdisparity.compare(outputs, outputs["right"], metrics=["length"], draws=100)
    assert comparison.scores["length"].tolist() == [4, 0]
    assert comparison.answer.startswith("right is better than long")


def test_the_example_format_of_judgments(follow):
    follow("## Adding a format")
    save(Path("duels.csv"), ["segment,judge,winner,loser", "1,j,b,a", "2,j,b,a", "3,j,b,a", "4,j,a,b"])
    judgments = experiment_with(judgments=[{"path": "duels.csv", "format": "duels"}]).config.judgments
    comparison = mtdisparity.compare(
        {"a": ["x"] * 4, "b": ["y"] * 4}, metrics=[], judgments=judgments, draws=100
    )
    (row,) = comparison.comparisons.query("system == 'b'").itertuples()
    assert (row.wins, row.losses) == (3, 1)


@pytest.mark.slow
def test_the_example_cause(follow):
    follow("## Adding a cause")
    for name, text in {"001": "a b c", "007": "A B C", "reference": "a b c"}.items():
        save(Path(name), [text] * 9)
    options = ("--reference", "reference", "--metrics", "chrf", "--output", "out")
    printed = run("compare", "--hypothesis", "001", "007", *options).lines
    assert "007 writes 9 segments in capitals." in " ".join(printed)
    assert mtdisparity.read_analysis("out")["shouting"].to_numpy().tolist() == [["001", 0], ["007", 9]]
    assert "Outputs in capitals" in Path("out/report.html").read_text(encoding="utf-8")
    assert Path("out/tables/shouting.tex").is_file()


@pytest.mark.slow
def test_the_example_tuner(follow, tmp_path):
    follow("## Adding a tuner")
    jobs = plan_experiment(experiment_with(models={"m": {"tuner": "guessing"}})).jobs.values()
    assert [job.options["tuner"] for job in jobs if job.rule == "mert"] == ["guessing"]

    ini, source = (
        toy_model(tmp_path, 1, 3).ini,
        save(Path("source"), sentences(random.Random(0), "abc", 40, 9)),
    )
    save(Path("reference"), run("decode", "--ini", ini, "--input", source).lines)
    run(
        "ini",
        "--phrase-table",
        "phrases",
        "--reordering-table",
        "reordering",
        "--lm",
        "lm.arpa",
        "--output",
        ini,
    )
    texts = ("--source", source, "--reference", "reference", "--output", "tuned.ini", "--log", "log")
    run("tune", "--ini", ini, *texts, "--seed", 1, "--tuner", "guessing", "--max-iterations", 4)
    scores = pd.read_table("log")["dev_bleu"]
    assert scores.max() > scores[0]


def test_texts_are_read_and_scored_without_pandas():
    modules = "mtdisparity.study.arguments, mtdisparity.experiment.evaluating"
    script = f"import sys, {modules}; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
