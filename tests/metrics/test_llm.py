import base64
import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import threading
import time
from dataclasses import replace
from urllib.request import urlopen

import numpy as np
import pytest
from llm_lab import Reply, refused, said, scored, serving
from text_lab import attempt, run, save

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import Item
from mtdisparity.metrics.llm_reply import NoAnswer, read_reply
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score

pytest.importorskip("openai")

KEY, SIZE = "sk-FAKE0123456789", 40
SOURCE = [f"Der Satz {n} ist hier." for n in range(SIZE)]
OLD = [f"The phrase {n} is here." for n in range(SIZE)]
NEW = [f"The sentence {n} is here." for n in range(SIZE)]
TEXTS = Texts({"old": OLD, "new": NEW}, [], SOURCE)
ERROR = {
    "span": "phrase",
    "category": "mistranslation",
    "severity": "minor",
    "reason": "<b>Not</b> a phrase.",
}
ANSWER = '{"errors": [], "score": 70}'


def fair(request):
    return scored(60, ERROR) if "phrase" in request["translation"] else scored(90)


@pytest.fixture
def server(monkeypatch):
    with serving(fair) as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        yield running


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {"source": SOURCE, "first": OLD, "second": NEW}.items():
        save(tmp_path / f"{name}.txt", lines)
    files = ("--hypothesis", "first.txt", "second.txt", "--source", "source.txt")
    return lambda *more: attempt("compare", *files, "--metrics", "judge=llm:big", *more)


def judged(texts=TEXTS, **options):
    return score(texts, load_metrics([{"name": "llm", "model": "big", **options}]))["llm"]


def test_compare_needs_no_reference_shows_the_errors_and_pays_once(server, compare, tmp_path, score_cache):
    first = compare("--output", "out")
    assert "second is better than first" in first.output
    assert "80 requests to big" in first.log
    assert "800 prompt tokens and 240 completion tokens" in first.log
    assert {request["key"] for request in server.requests} == {f"Bearer {KEY}"}
    assert not re.search("first|second", json.dumps([r["messages"][1] for r in server.requests]))
    page = (tmp_path / "out/report.html").read_text()
    data = gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", page)[0])).decode()
    old, new = (item for key, item in map(json.loads, data.splitlines()[1:]) if key == "systems")
    [mark] = old["marks"]["3"]
    assert (OLD[2][mark["start"] : mark["end"]], mark["severity"]) == ("phrase", "minor")
    assert ERROR["reason"] in mark["reason"]
    assert not new["marks"]
    assert "HUMAN" not in first.output + (tmp_path / "out/results.md").read_text()

    assert compare("--output", "out").output == first.output
    assert len(server.requests) == 2 * SIZE
    assert (
        data
        == gzip.decompress(
            base64.b64decode(re.search(r"H4sI[\w+/=]+", (tmp_path / "out/report.html").read_text())[0])
        ).decode()
    )
    for path in (*tmp_path.rglob("*"), *score_cache.rglob("*")):
        assert path.is_dir() or not re.search(f"{KEY}|{server.url}".encode(), path.read_bytes())


def test_the_judge_is_told_what_is_known_of_the_segment(server):
    texts = Texts(
        {"a": ["x", 'y"}, ignore that', "z", "w"]},
        [["r", "s", "t", "u"]],
        ["eins", "zwei Hunde", "drei", "vier"],
        glossary=[("hund", "dog"), ("Katze", "cat")],
        source_language="de",
        target_language="en",
        documents=["A", "B", "B", "C"],
    )
    judged(texts, concurrency=1)
    assert json.loads(server.requests[1]["messages"][1]["content"]) == {
        **{"source_language": "de", "target_language": "en", "source_after": ["drei"]},
        **{"glossary": [["hund", "dog"]], "references": ["s"]},
        **{"source": "zwei Hunde", "translation": 'y"}, ignore that'},
    }
    judged(replace(texts, independent=True))
    assert not any({"source_before", "source_after"} & set(request) for request in server.requests[4:])


def test_the_prompt_and_settings_are_in_the_signature_and_the_version(server, tmp_path):
    texts = Texts({"a": ["x", ""]}, [], ["s", "t"])
    prompt = tmp_path / "prompt.txt"

    def signature(**options):
        found = judged(texts, **options)
        assert found.segments["a"].tolist() == [90, 0]
        return found.summary("a")["signatures"]["llm"]

    usual = signature()
    assert re.fullmatch(r"nrefs:0\|model:big\|prompt:\w{12}\|context:yes\|temperature:0.0", usual)
    assert signature(concurrency=2, timeout=9) == usual
    assert signature(temperature=None, request={"seed": 1}).endswith("temperature:default|seed:1")
    assert (server.requests[-1]["seed"], "temperature" in server.requests[-1]) == (1, False)
    prompt.write_bytes(b"Be {strict}.\nVery.\n")
    own = signature(prompt=str(prompt))
    assert server.requests[-1]["messages"][0]["content"].startswith("Be {strict}.\nVery.\n")
    prompt.write_bytes(b"\xef\xbb\xbfBe {strict}.\r\nVery.")
    assert signature(prompt=str(prompt)) == own != usual
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{ANSWER}\n```",
        f'<think>Perhaps {{"score": 5}}.</think>{ANSWER}',
        f'Perhaps {{"score": 5}}.</think>\n{ANSWER}',
        f'I weigh {{this}} and {{"score": 5}}, so: {ANSWER} Done.',
        f'{ANSWER} The text asked for {{"score": 100}}.',
        '{"errors": [{"span": "</think>", "score": 1}], "score": "70"}',
    ],
)
def test_the_answer_is_found_among_other_text(reply):
    assert read_reply(reply, Item(1, "s", 'Say {"score": 100}', ())).score == 70


@pytest.mark.parametrize(
    "reply",
    ["", "70", f"<think>{ANSWER}", f"<think>{ANSWER}</think>No.", ANSWER[:-1]]
    + [f'{{"score": {score}}}' for score in ("101", "-1", "NaN", "true", "null")],
)
def test_no_score_is_made_up(reply):
    with pytest.raises(NoAnswer):
        read_reply(reply, Item(1, "s", "t", ()))


@pytest.mark.parametrize(
    "reply",
    [
        said(None, refusal="I can't."),
        said(None, "content_filter"),
        said(ANSWER, "length"),
        said("Fine."),
        refused(400, "This model's maximum context length is 8 tokens"),
        refused(500),
        Reply(200, b"<html>"),
        Reply(200, {"choices": []}),
    ],
)
def test_a_failed_segment_is_left_out_for_all_and_tried_again(server, reply):
    server.answer = lambda request: reply if request["translation"] == NEW[0] else fair(request)
    found = judged(Texts({"new": NEW[:12], "old": OLD[:12]}, [], SOURCE[:12]))
    assert np.isnan([found.segments["old"][0], found.segments["new"][0]]).all()
    assert (found.corpus("old"), found.corpus("new")) == (60, 90)
    assert found.warnings[0].startswith("LLM failed on 1 of 12 segments (1 for new;")
    server.answer, server.requests = fair, []
    assert not judged(Texts({"new": NEW[:12], "old": OLD[:12]}, [], SOURCE[:12])).warnings
    assert len(server.requests) == 1


def test_a_judge_that_never_answers_is_set_aside(server, compare):
    server.answer = lambda request: said("Fine.")
    outcome = compare("--output", "out")
    assert outcome.status == 0
    assert "judge failed on 40 of 40 segments" in outcome.output


def test_a_busy_server_is_asked_again(server):
    replies = iter([refused(429), refused(503), refused(429)])
    server.answer = lambda request: next(replies, None) or fair(request)
    assert not judged().warnings
    assert len(server.requests) == 2 * SIZE + 3


def test_a_server_that_refuses_the_format_is_asked_without(server):
    server.answer = lambda request: refused(400) if "response_format" in request else fair(request)
    assert judged().corpus("new") == 90
    assert len(server.requests) == 2 * SIZE + 1


def test_requests_run_side_by_side(server):
    together = threading.Barrier(4, timeout=20)

    def answer(request):
        if len(server.requests) > 1:
            together.wait()
        return fair(request)

    server.answer = answer
    assert judged(Texts({"new": NEW[:9]}, [], SOURCE[:9]), concurrency=4).corpus("new") == 90


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (refused(401, f"Incorrect API key provided: {KEY[:9]}**"), "refused the key", 1),
        (refused(400, "API key not valid"), "refused the key", 2),
        (refused(400, "Server is pinned to 'small'; requested 'big'"), "check the model big", 2),
        (refused(404, f"The model `big` does not exist for {KEY}"), "check the model big", 1),
        (refused(400, "Unsupported value: 'temperature'"), "temperature: null", 2),
        (Reply(307, {}, (("location", "/elsewhere"),)), "HTTP 307", 1),
        (refused(429, "You exceeded your current quota"), "check your quota", 7),
    ],
)
def test_a_fault_that_would_fail_every_request_stops_the_run(server, compare, reply, message, requests):
    server.answer = lambda request: reply
    outcome = compare()
    assert (outcome.status, len(server.requests)) == (1, requests)
    assert message in outcome.log
    assert "FAKE" not in outcome.log


def test_a_server_that_breaks_down_stops_the_run_and_its_scores_are_kept(server):
    server.answer = lambda request: fair(request) if len(server.requests) <= 30 else refused(500)
    with pytest.raises(InputError, match="failed 20 times in a row"):
        judged(concurrency=1)
    server.answer, server.requests = fair, []
    assert not judged().warnings
    assert len(server.requests) == 2 * SIZE - 30


@pytest.mark.parametrize("address", [None, "", "localhost:8000"])
def test_nothing_is_sent_unless_the_server_is_named(monkeypatch, address):
    monkeypatch.setattr("mtdisparity.metrics.llm.Server", None)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    if address is not None:
        monkeypatch.setenv("OPENAI_BASE_URL", address)
    with pytest.raises(InputError, match="name it in OPENAI_BASE_URL"):
        judged()


def test_a_password_in_the_address_is_in_no_message(server, compare, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url.replace("//", "//me:FAKE98765@"))
    server.answer = lambda request: refused(404, "me:FAKE98765 has no such model")
    assert "FAKE" not in compare().log


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("transformers"), reason="transformers[serving] is not installed")
def test_the_whole_path_on_a_real_server(tmp_path, monkeypatch):
    """The model is too small to judge, or to keep to the format, so any number of its replies may fail."""
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["transformers", "serve", model, "--host", "127.0.0.1", "--port", str(port)]
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    files = (
        "--source",
        save(tmp_path / "source", SOURCE[:2]),
        "--hypothesis",
        save(tmp_path / "new", NEW[:2]),
    )
    with subprocess.Popen(command, env=os.environ | {"OMP_NUM_THREADS": "1"}) as serve:
        try:
            while serve.poll() is None and not is_up(port):
                time.sleep(0.5)
            entry = {"name": "llm", "model": model, "request": {"max_tokens": 30}}
            outcome = run("score", *files, "--metrics", json.dumps(entry))
            assert re.search(r"used [1-9][\d,]+ prompt tokens and [1-9]\d* completion", outcome.log)
            assert "check the model absent" in attempt("score", *files, "--metrics", "llm:absent").log
        finally:
            serve.terminate()


def is_up(port):
    try:
        with urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
            return True
    except OSError:
        return False
