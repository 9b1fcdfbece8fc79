import json
import sys
from contextlib import suppress

import psutil
import pytest
from text_lab import run, save

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.comet import ENVIRONMENT_VARIABLE
from mtdisparity.metrics.registry import METRICS, as_entry, load_metrics
from mtdisparity.metrics.scoring import score

TEXTS = Texts({"a": ["x y", "ü"], "b": ["x y", "z z z"]}, [["r", "s"], ["", "t"]], ["one", "two"])


def by_command(command):
    return score(TEXTS, load_metrics([f"mine=command:{command}"]))["mine"]


def test_a_command_is_asked_about_each_distinct_output_once(tmp_path):
    found = by_command(f"tee {tmp_path}/asked | awk '{{print NR / 4}}'")
    asked = map(json.loads, (tmp_path / "asked").read_text().splitlines())
    assert [{key: record[key] for key in ("source", "output", "references")} for record in asked] == [
        {"source": "one", "output": "x y", "references": ["r"]},
        {"source": "two", "output": "ü", "references": ["s", "t"]},
        {"source": "two", "output": "z z z", "references": ["s", "t"]},
    ]
    assert (found.corpus("a"), found.corpus("b")) == (0.375, 0.5)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("echo 1", "the metric mine printed 1 lines for 3"),
        ("printf '1\\ninf\\n1\\n'", "the metric mine gives inf on segment 2"),
        ("false", "the metric mine failed: `false` ended with status 1"),
        ("./absent.sh", "the metric mine: .* needs the program ./absent.sh"),
    ],
)
def test_a_command_that_goes_wrong_is_refused_by_name(command, message):
    with pytest.raises(InputError, match=message):
        by_command(command)


def test_a_command_needs_no_reference_and_small_scores_keep_their_decimals(tmp_path):
    script = save(
        tmp_path / "length.py",
        ["import sys, json", "for x in sys.stdin: print(len(json.loads(x)['output']) / 700)"],
    )
    metric = f"length=command:{sys.executable} {script}"
    [line] = run("score", "--hypothesis", save(tmp_path / "out", ["a", "abc"]), "--metrics", metric).lines
    assert line.split()[:2] == ["length", "0.0028571"]


@pytest.mark.parametrize(
    "entry",
    [
        *(name for name in METRICS if name != "llm"),
        "{name: llm, model: a/b:7b, temperature: null, request: {seed: 1}}",
        "judge=llm:qwen3:8b",
        "chrF++",
        "xl=comet:Unbabel/XCOMET-XL",
        "{name: ter, normalized: yes}",
        "a b=command:x=1 ./y z:w",
    ],
)
def test_an_entry_survives_being_stored(entry):
    [metric] = load_metrics([entry])
    assert load_metrics([json.dumps(as_entry(metric))]) == [metric]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["meteor"], "unknown metric 'meteor'; choose from bleu"),
        (["ter", "TER"], "is taken"),
        (["bleu=command:cat"], "is taken"),
        (["system=command:cat"], "is taken"),
        (["../up=command:cat"], "must be of letters"),
        (["mine=bleu"], "BLEU cannot be named 'mine'"),
        ([{"command": "cat"}], "has no name"),
        ([{"name": "ter", "order": 3}], "has no option 'order'"),
        ([{"name": "comet", "batch_size": "many"}], "batch_size: expected a whole number"),
        (["{name: ter"], "cannot read the metric"),
    ],
)
def test_a_wrong_choice_is_refused(entries, message):
    with pytest.raises(InputError, match=message):
        load_metrics(entries)


def test_a_metric_that_is_not_installed_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setenv(ENVIRONMENT_VARIABLE, str(tmp_path))
    with pytest.raises(InputError, match="mtdisparity install-comet"):
        score(TEXTS, load_metrics(["comet"]))


def test_a_command_that_hangs_is_stopped_with_what_it_started(tmp_path):
    entry = {"name": "mine", "command": f"sleep 60 & echo $! > {tmp_path}/pid; wait", "timeout": 0.5}
    with pytest.raises(InputError, match=r"stopped at its limit of 0\.5 s"):
        score(TEXTS, load_metrics([entry]))
    with suppress(psutil.NoSuchProcess):
        sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
        psutil.wait_procs([sleeper], timeout=0.2)
        assert sleeper.status() == psutil.STATUS_ZOMBIE


def test_a_huge_score_is_refused():
    with pytest.raises(InputError, match="segment 1"):
        by_command("awk '{print \"1e308\"}'")
