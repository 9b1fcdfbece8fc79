import json
import os

import pytest
from workflow_lab import Project

pytestmark = pytest.mark.slow

REFERENCES = ["die Katze sitzt jetzt hier", "es regnet so sehr stark"]
COMMAND = {"name": "my score", "command": "sh score.sh", "lower_is_better": True}
CONFIG = {
    "source_language": "English",
    "target_language": "deu",
    "test": {"source": "source.txt", "references": ["reference.txt"], "field": "mt"},
    "metrics": ["bleu", COMMAND],
    "analysis": {"metrics": [{"name": "comet", "path": "comet.csv"}]},
    "systems": [{"name": "a", "output": "a.jsonl"}],
}


def test_a_costly_metric_is_a_job_that_follows_its_own_inputs(tmp_path):
    project = Project(tmp_path)
    project.write("source.txt", "the cat sits here\nit rains\n")
    project.write("reference.txt", "".join(line.replace(" ", "\t", 1) + "\n" for line in REFERENCES))
    project.write("a.jsonl", "".join(json.dumps({"mt": line}) + "\n" for line in REFERENCES))
    project.write("score.sh", "awk '{print NR}'")
    project.write("comet.csv", "segment,system,score\n1,a,0.5\n2,a,0.75\n")
    project.write("config/config.yaml", CONFIG)
    printed = project.run("score")
    files = {"bleu": "a.json", "my score": "my score/a.json", "comet": "comet/a.json"}
    scores = {name: json.loads(project.read(f"results/scores/{file}"))[name] for name, file in files.items()}
    assert scores == {"bleu": 100, "my score": 1.5, "comet": 0.625}
    assert json.loads(project.read("results/scores/a.json")).keys() & {"bleu", "ribes", "chrf"} == {"bleu"}
    assert "reference 1 has a tab on every line" in printed

    project.write("config/config.yaml", CONFIG | {"metrics": ["bleu", "chrf", "chrf++", COMMAND]})
    assert project.due("score") == {"score": 1}
    project.write("score.sh", "awk '{print 2 * NR}'")
    assert project.due("score") == {"score_with_metric": 1, "score": 1}

    project.write("config/config.yaml", CONFIG | {"test": {"source": "source.txt"}})
    assert "BLEU needs references" in project.refusal()


def test_a_costly_metric_scores_only_new_texts_until_its_program_changes(tmp_path, monkeypatch):
    project = Project(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")

    def install(score):
        project.write("bin/myscore", f"#!/bin/sh\ntee -a asked | awk '{{print {score}}}'\n")
        (tmp_path / "bin/myscore").chmod(0o755)

    def asked_and_scored(systems, *flags):
        project.write("asked", "")
        project.write("config/config.yaml", config | {"systems": systems})
        project.run("score", *flags)
        scores = (json.loads(project.read(f"results/scores/mine/{name}.json"))["mine"] for name in systems)
        return len(project.lines("asked")), set(scores)

    for name, text in {"a": "a\nb\n", "b": "c\nd\n", "c": "a\ne\n"}.items():
        project.write(f"{name}.txt", text)
    config = {"source_language": "en", "target_language": "de", "test": {"source": "a.txt"}}
    config |= {"outputs": "{system}.txt", "metrics": [{"name": "mine", "command": "myscore"}]}
    install(10)
    assert asked_and_scored(["a", "b"]) == (4, {10})
    assert asked_and_scored(["a", "b", "c"]) == (1, {10})
    assert asked_and_scored(["a", "c"], "--forcerun", "score_with_metric") == (3, {10})
    install(20)
    assert asked_and_scored(["a", "c"]) == (3, {20})


def test_models_take_turns_at_the_gpu_and_follow_their_version(tmp_path):
    """The stand-in for COMET fails if another is at work."""
    project = Project(tmp_path)
    script = (
        "mkdir busy || exit 1; sleep 1; rmdir busy",
        'for word; do case $word in --to_json=*) echo \'{"a": [{"COMET": 0.5}]}\' >"${word#*=}";; esac; done',
    )
    project.write("env/bin/comet-score", "\n".join(["#!/bin/sh", *script]))
    (tmp_path / "env/bin/comet-score").chmod(0o755)
    (installed := tmp_path / "env/lib/python3/site-packages/unbabel_comet-2.2.6.dist-info").mkdir(
        parents=True
    )
    project.write("a.txt", "a\n")
    metrics = [{"name": name, "metric": "comet", "model": name, "environment": "env"} for name in ("x", "y")]
    config = {
        "source_language": "en",
        "target_language": "de",
        "test": {"source": "a.txt", "references": "a.txt"},
    }
    project.write(
        "config/config.yaml", config | {"metrics": metrics, "systems": [{"name": "a", "output": "a.txt"}]}
    )
    with_gpu = project.run("score", "--cores", "8", "--verbose")

    installed.rename(installed.with_name("unbabel_comet-2.2.7.dist-info"))
    assert project.due("score") == {"score_with_metric": 2, "score": 1}
    # Snakemake tells what is free after it has chosen jobs, and so whether one took the GPU.
    without_gpu = project.run("score", "--verbose", "--set-resources", "score_with_metric:gpu=0")
    assert "'gpu': 0" in with_gpu and "'gpu': 0" not in without_gpu and "'gpu': 1" in without_gpu
