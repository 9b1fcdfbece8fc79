"""Stored scores, in the layouts that their programs write."""

import json

import pandas as pd
import pytest

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import as_entry, load_metrics
from mtdisparity.metrics.scoring import score

OUTPUTS = {"old": ["a b", "c"], "new": ["d", "e f"]}
SCORES = {"old": [0.5, 0.25], "new": [0.75, 1.0]}
LONG = pd.DataFrame(
    [(n, name, x) for name, xs in (SCORES | {"other": [0, 0]}).items() for n, x in enumerate(xs, 1)],
    columns=["segment", "system", "score"],
)


def records(name, text, number):
    return [{"src": "s", text: line, number: x} for line, x in zip(OUTPUTS[name], SCORES[name], strict=True)]


def comet_json(*names):
    return json.dumps({f"out/{len(n)}{n}.de": records(n, "mt", "COMET") for n in names}, indent=4)


def comet_print(*names):
    lines = [f"out/{n}.txt\tSegment {i}\tscore: {SCORES[n][i]:.4f}" for i in range(2) for n in names]
    return "\n".join(["Seed set to 1", *lines, *(f"out/{n}.txt\tscore: 0.5000" for n in names)])


def metricx(name):
    return "\n".join(map(json.dumps, records(name, "hypothesis", "prediction")))


def read(path, outputs=OUTPUTS, **options):
    [found] = score(Texts(outputs, []), load_metrics([{"name": "m", "path": path, **options}])).values()
    return {name: values.tolist() for name, values in found.segments.items()}, found


@pytest.mark.parametrize(
    "text_of",
    [
        comet_json,
        comet_print,
        metricx,
        lambda name: "\r\n".join(map(str, SCORES[name])),
        lambda name: "seg_id,score\n1,{1}\n0,{0}".format(*SCORES[name]),
        lambda name: "M\n" + "\n".join(map(str, SCORES[name])),
        lambda name: "Scores\n\nscore;segment\n{1};2\n{0};1".format(*SCORES[name]).replace(".", ","),
    ],
)
def test_a_file_a_system(tmp_path, text_of):
    for name in OUTPUTS:
        (tmp_path / f"{name}.out").write_text(text_of(name))
    assert read(tmp_path / "{system}.out")[0] == SCORES
    assert read({name: tmp_path / f"{name}.out" for name in OUTPUTS})[0] == SCORES


@pytest.mark.parametrize(
    "text",
    [
        comet_json("new", "old"),
        comet_print("new", "old"),
        LONG[::-1].to_csv(index=False),
        LONG.to_csv(columns=["system", "score"], sep="\t", header=False, index=False),
        pd.DataFrame(SCORES).to_csv(),
        json.dumps(SCORES),
    ],
)
def test_one_file_for_all_may_cover_further_systems(tmp_path, text):
    (tmp_path / "all").write_text(text)
    assert read(tmp_path / "all")[0] == SCORES
    assert read(tmp_path / "all", {"new": OUTPUTS["new"]})[0] == {"new": SCORES["new"]}


def test_a_frame_stands_for_a_file():
    for frame, options in (
        (pd.DataFrame(SCORES), {}),
        (LONG.rename(columns={"score": "x"}), {"column": "x"}),
    ):
        values, found = read(frame, **options)
        assert values == SCORES
    assert json.loads(json.dumps(as_entry(found.metric)))["path"] == "the frame of m"


def test_metricx_is_lower_is_better_unless_told_otherwise(tmp_path):
    for name in OUTPUTS:
        (tmp_path / f"{name}.jsonl").write_text(metricx(name))
    assert read(tmp_path / "{system}.jsonl")[1].direction == -1
    assert read(tmp_path / "{system}.jsonl", lower_is_better=False)[1].direction == 1


def test_each_systems_file_is_located():
    [metric] = load_metrics(["m=path:{set}/{system}.json"])
    located = metric.located(lambda path: path.replace("{set}", "de")).located("data/{}".format, ["a", "b"])
    assert list(located.files().values()) == ["data/de/a.json", "data/de/b.json"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (metricx("new"), "line 1: this score is of another text than segment 1 of old"),
        ("1\n2\n3", "old has 3 scores, but there are 2 segments"),
        ("segment,system,score\n1,odl,1", "no scores for old, only for odl"),
        ("segment,score\n1,n/a", "line 2: the score 'n/a' is not a number"),
        ("segment,score\n1,1\n1,2", "line 3: old has a second score on segment 1"),
        ("system,quality\nold,1", "the option `column`"),
        ("", "the file has no scores"),
    ],
)
def test_scores_that_do_not_fit_are_refused(tmp_path, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "bad", {"old": OUTPUTS["old"]})


def test_every_system_needs_the_same_segments():
    with pytest.raises(InputError, match=r"old lacks 1 score\(s\), first on segment 1"):
        read(LONG[1:])
    with pytest.raises(InputError, match="does not say whose scores"):
        read(pd.DataFrame({"score": [1, 2]}))
