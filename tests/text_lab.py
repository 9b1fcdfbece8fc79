"""Running a subcommand in this process, and the ways in which people save a text file."""

import gzip
import io
import logging
import unicodedata
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from mtdisparity.cli import main

KOREAN = ["볼륨을 삭제할 수 없습니다.", "각각 0.005% 이상 함유한다.", "서버 %(id)s 를 시작합니다."]
JAPANESE = ["ボリュームを削除できません。", "夫々0.005%以上含有する。", "サーバー%(id)sを起動します。"]

# Each turns text whose lines end in LF into the bytes of a file that must be read as the same text.
SAVED_AS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.removesuffix("\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


class Outcome(NamedTuple):
    status: int
    output: str
    log: str

    @property
    def lines(self):
        return self.output.split("\n")[:-1]


def attempt(*arguments, stdin=b""):
    """`stdin` is bytes, or a list of lines."""
    data = stdin if isinstance(stdin, bytes) else as_text(stdin).encode()
    output, log = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(output),
        redirect_stderr(log),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)))),
        mock.patch.object(logging.getLogger(), "handlers", [logging.StreamHandler(log)]),
    ):
        status = main([str(argument) for argument in arguments])
    return Outcome(status, output.getvalue(), log.getvalue())


def run(*arguments, stdin=b""):
    outcome = attempt(*arguments, stdin=stdin)
    assert outcome.status == 0, outcome.log
    return outcome


def refusal(*arguments, stdin=b""):
    """The one message of a command that must fail, print nothing and write none of its outputs."""
    outcome = attempt(*arguments, stdin=stdin)
    assert (outcome.status, outcome.output) == (1, "")
    assert outcome.log.count("mtdisparity: error: ") == 1
    option = ""
    for argument in arguments:
        if str(argument).startswith("--"):
            option = argument
        elif option.endswith("output") and isinstance(argument, Path):
            assert not list(argument.parent.glob(f"*{argument.name}"))
    return outcome.log.partition("mtdisparity: error: ")[2]


def as_text(lines):
    return "".join(f"{line}\n" for line in lines)


def save(path, content):
    """`content` is bytes, text or a list of lines."""
    text = as_text(content) if isinstance(content, list | tuple) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def load(path):
    return path.read_bytes().decode().split("\n")[:-1]
