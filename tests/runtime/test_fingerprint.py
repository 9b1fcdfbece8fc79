"""Which edits to the code count for which commands."""

import re
import shutil

import pytest

from mtdisparity.runtime.fingerprint import Library
from mtdisparity.shipped import PACKAGE

TRAINING = ("corpus", "tokenize", "clean", "align", "phrases", "lm", "ini", "tune", "decode", "detokenize")
TOY = {
    "cli/commands/add.py": '''
"""Add up."""
from mtdisparity import parts

def add_arguments(parser):
    parser.add_argument("--start", default=0, help=f"one of {parts.UNUSED}")

def run(args: int) -> int:
    from ...sums import total  # a comment
    return total() + parts.ONE + load("mtdisparity.late")
''',
    "parts.py": "ONE = 1\nUNUSED = 2\nTABLE = {}\nTABLE['key'] = 3\nset_precision(4)\ndef idle(): return 5",
    "sums.py": """
from math import floor as whole
from mtdisparity.parts import TABLE
def total(): return whole(TABLE)
@overload(total)
def _compiled(): return 6
""",
    "late.py": "LATE = 7",
}


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__"))


def changed_by(package, modules, pattern, replacement, commands=(*TRAINING, "score", "report"), **options):
    def fingerprints():
        library = Library(package)
        return {(command, library.fingerprint(command, **options)) for command in commands}

    before, edits = fingerprints(), 0
    for path in package.glob(modules):
        text, count = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        path.write_text(text, encoding="utf-8")
        edits += count
    assert edits
    return {command for command, _ in fingerprints() - before}


@pytest.fixture
def toy(tmp_path):
    for name, text in TOY.items():
        (tmp_path / "mtdisparity" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "mtdisparity" / name).write_text(text)
    return tmp_path / "mtdisparity"


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        *((str(number), "99", True) for number in (0, 1, 3, 4, 6, 7)),
        ("floor", "ceil", True),
        *((old, "99", False) for old in ("2", "5", "Add up", "a comment", "one of")),
        (r"\bint\b", "float", False),
        ("'key'", '  "key"', False),
    ],
)
def test_an_edit_counts_if_the_command_can_reach_it(toy, old, new, counts):
    assert bool(changed_by(toy, "**/*.py", old, new, ["add"])) == counts


def test_a_rule_can_add_code_and_leave_some_out(toy):
    assert changed_by(toy, "parts.py", "5", "99", ["add"], also=["parts.idle"])
    assert not changed_by(toy, "late.py", "7", "99", ["add"], without=["late"])


@pytest.mark.parametrize(
    ("modules", "pattern", "replacement", "commands"),
    [
        ("cli/*options.py", 'help="', 'help="Reworded: ', set()),
        ("text/registry.py", r"\Z", 'SEGMENTERS = (*SEGMENTERS, "new")\nPACKAGES["new"] = {}\n', {"score"}),
        ("text/segmenters.py", r"\Z", "edit()\n", {"score"}),
        ("smt/decoder/search.py", r"\Z", "edit()\n", {"tune", "decode"}),
        ("smt/lm/kneser_ney.py", r"\Z", "edit()\n", {"lm"}),
        ("smt/phrases/extraction.py", r"\Z", "edit()\n", {"phrases"}),
        ("metrics/ribes.py", r"\Z", "edit()\n", {"score"}),
        ("report/templates/*.html", r"\Z", "edit", set()),
        ("text/differences.js", r"\Z", "edit", set()),
    ],
)
def test_an_edit_to_the_package_reruns_only_the_steps_that_use_it(
    package, modules, pattern, replacement, commands
):
    changed = changed_by(package, modules, pattern, replacement)
    assert changed - {"report"} == commands
    assert "report" in changed or not modules.endswith((".html", ".js"))
