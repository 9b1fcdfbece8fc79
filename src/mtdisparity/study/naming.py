"""Names for systems and sets."""

import glob
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.files import STANDARD_INPUT
from mtdisparity.io.lines import normalize
from mtdisparity.io.segments import locate
from mtdisparity.study.patterns import SET


def name_outputs(given: Iterable[str | PathLike[str]]) -> dict[str, str]:
    """Each is `NAME=FILE`, or a file that is named without its folder or a final `.txt`."""
    outputs: dict[str, str] = {}
    for text in map(str, given):
        path, field = locate(text)
        name, _, file = text.partition("=")
        if path.exists() or not (name and file):
            name, file = _name_of(path) + (f":{field}" if field else ""), text
        if (name := normalize(name)) in outputs:
            raise InputError(f"{outputs[name]} and {file} are both called {name!r}; give each as NAME=FILE")
        outputs[name] = file
    return outputs


def _name_of(path: Path) -> str:
    """`old/{set}.txt` and `old.{set}.txt` are both called old."""
    if path == STANDARD_INPUT:
        return "stdin"
    if SET not in str(path) or path.exists():
        names = [path.name.removesuffix(".txt")]
    else:
        names = [part.removesuffix(".txt").replace(SET, "").strip("._-") for part in path.parts]
    name = next(filter(None, reversed(names)), "")
    if not path.exists() and (not name or glob.has_magic(name)):
        raise InputError(f"{path} needs a name for its system; give it as NAME={path}")
    return name


def require_file_names(systems: Sequence[str], kind: str = "system") -> None:
    """In a results folder a system's name is a file's, and some file systems ignore case."""
    folded = [name.casefold() for name in systems]
    for name in systems:
        if name[:1] in "." or "/" in name or not name.isprintable() or folded.count(name.casefold()) > 1:
            raise InputError(f"{name!r} cannot name a file of its own; give the {kind} another name")
