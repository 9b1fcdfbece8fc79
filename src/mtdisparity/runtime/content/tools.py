"""What stands behind a tokenizer or a metric: a result follows these as it follows its input files."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from itertools import pairwise
from pathlib import Path
from typing import Any

from mtdisparity.io.secrets import concealed, reveal
from mtdisparity.metrics.base import Metric
from mtdisparity.metrics.registry import modules_of_others
from mtdisparity.runtime.content.checksums import checksum
from mtdisparity.runtime.content.fingerprint import code
from mtdisparity.text import registry


def behind_tokenizer(name: str) -> dict[str, Any]:
    """A tokenizer's or segmenter's packages and dictionaries, or the files of its command."""
    if name.startswith(registry.COMMAND_PREFIX):
        return checksums_in(reveal(name.removeprefix(registry.COMMAND_PREFIX)))
    return registry.versions(name)


def behind_metric(metric: Metric) -> dict[str, Any]:
    """The versions of a metric's packages, and the files of its command."""
    return {
        "versions": metric.versions(),
        "command": checksums_in(metric.shell_line()),
    }


def behind_scores(metric: Metric, segmenters: Sequence[str]) -> dict[str, Any]:
    return {
        "code": code("score-systems", without=modules_of_others([metric])),
        "segmenters": {concealed(name): behind_tokenizer(name) for name in segmenters},
        **behind_metric(metric),
    }


def checksums_in(command: str) -> dict[str, str | None]:
    """Checksums of the files that a shell line names, its programs on PATH, and a `python -m` module."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    found: dict[str, str | None] = {}
    for before, word in pairwise(["", *lexer]):
        if ">" not in before:
            for name in filter(None, (word, word.partition("=")[2])):  # As in --model=FILE.
                found |= {key: checksum(Path(path)) for key, path in _files_behind(name, before == "-m")}
    return found


def _files_behind(word: str, is_module: bool) -> Iterator[tuple[str, str | Path]]:
    """The files that a word may mean, each under a name that stays the same when the project moves."""
    path = os.path.expanduser(os.path.expandvars(word))  # noqa: PTH111
    if os.path.isfile(path):  # noqa: PTH113
        yield word, path
    if "/" not in path and (program := shutil.which(path)):
        yield f"{word} on PATH", program
    if is_module and (spec := PathFinder.find_spec(word.partition(".")[0], [os.getcwd(), *sys.path])):  # noqa: PTH109
        for folder in map(Path, spec.submodule_search_locations or ()):
            yield from ((str(file.relative_to(folder.parent)), file) for file in sorted(folder.rglob("*.py")))
        if spec.origin:
            yield f"module {word}", spec.origin
