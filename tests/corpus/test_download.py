import hashlib
import io
import os
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from text_lab import attempt, refusal, run, save

from mtdisparity.experiment import download

CONTENT = "말뭉치\n".encode() * 1000


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "RETRY_DELAYS", (0.01, 0.01))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """Give the next of the server's answers: a status, or a body and the length to announce."""
        answer = self.server.answers.pop(0)
        if isinstance(answer, int):
            self.send_error(answer)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", answer[1])
        self.end_headers()
        self.wfile.write(answer[0])

    def log_message(self, *arguments):
        pass


def whole(content):
    return content, len(content)


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/file"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def command(url, output):
    return ("download", "--url", url, "--sha256", sha256(CONTENT).upper(), "--output", output)


def test_a_busy_server_and_a_cut_connection_are_tried_again(tmp_path, server):
    server.answers = [503, (CONTENT[:100], len(CONTENT)), whole(CONTENT)]
    run(*command(server.url, tmp_path / "file"))
    assert (tmp_path / "file").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("answer", "cause"), [(whole(b"other"), f"wrong checksum, {sha256(b'other')}"), (404, "answered 404")]
)
def test_a_failure_says_which_and_how_to_supply_the_file(tmp_path, server, answer, cause):
    server.answers = [answer]
    message = refusal(*command(server.url, tmp_path / "file"))
    assert cause in message
    assert f"by hand, save a copy with the sha256 {sha256(CONTENT)} as {tmp_path / 'file'}" in message


def test_without_a_network_a_file_supplied_by_hand_is_used(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        arguments = command(f"http://127.0.0.1:{silent.getsockname()[1]}/file", tmp_path / "file")
        assert "no network" in refusal(*arguments)
        save(tmp_path / "file", b"the wrong file")
        outcome = attempt(*arguments)
        assert outcome.status == 1 and "is there with the wrong checksum" in outcome.log
        assert (tmp_path / "file").read_bytes() == b"the wrong file"
        save(tmp_path / "file", CONTENT)
        assert "already there" in run(*arguments).log


def test_a_local_url(tmp_path):
    arguments = command((tmp_path / "my copy").as_uri(), tmp_path / "file")
    assert "No such file" in refusal(*arguments)
    save(tmp_path / "my copy", CONTENT)
    run(*arguments)
    assert (tmp_path / "file").read_bytes() == CONTENT


def test_a_wheel_comes_from_the_users_own_index_without_its_dependencies(tmp_path, server, monkeypatch):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as wheel:
        metadata = (
            "Metadata-Version: 2.1\nName: texts\nVersion: 1.0\nRequires-Python: <3\nRequires-Dist: more\n"
        )
        wheel.writestr("texts-1.0.dist-info/METADATA", metadata)
        wheel.writestr("texts-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_INDEX_URL", server.url)
    arguments = ("download", "--wheel", "texts==1.0", "--sha256", sha256(stream.getvalue()))
    arguments += ("--output", tmp_path / "file")
    server.answers = [404, whole(b'<a href="texts-1.0-py3-none-any.whl">1.0</a>'), whole(stream.getvalue())]
    assert "pip's index does not have it" in refusal(*arguments)
    run(*arguments)
    assert (tmp_path / "file").read_bytes() == stream.getvalue()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--url", "corpus.txt", "--sha256", "0" * 64], "a URL starts with"),
        (["--wheel", "texts", "--sha256", "0" * 64], "NAME==VERSION"),
        (["--wheel", "texts==1.0", "--sha256", "abc"], "64 hexadecimal digits"),
    ],
)
def test_a_malformed_request_is_refused_before_any_fetch(tmp_path, monkeypatch, options, expected):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert expected in refusal("download", *options, "--output", tmp_path / "file")
