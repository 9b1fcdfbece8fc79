"""Paths that stand for several files: `{set}` for each test set, and wildcards for a system's runs.

`compare` and the workflow share this, so it stays light.
"""

import filecmp
import glob
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations, product
from pathlib import Path
from typing import Any, NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Metric
from mtdisparity.study.layout import run_name
from mtdisparity.text.languages import base_language

logger = logging.getLogger(__name__)

SET = "{set}"
REFERENCE = "a reference"
NOT_GIVEN = "(not given)"
"""Stands for the path of a text that a `BySet` lacks."""
_BACKUP = re.compile(
    r"(~|#|\.(bak|backup|old|orig|save|swp|tmp|edited\d*))$|[._ -](bak|backup|copy( \d+)?)\.\w+$", re.I
)
_LANGUAGE = r"[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?(?:[-_][A-Z]{2})?"
_PAIR = re.compile(rf"(?:.*\.)?({_LANGUAGE})[-_2]({_LANGUAGE})(?:\..*)?")


class BySet(NamedTuple):
    """A text for each test set, by its name."""

    texts: Mapping[str, Any]


class Files:
    """Where the paths of a specification lead. A config also has a data folder and downloads."""

    def path(self, text: str) -> str:
        return text

    def matching(self, pattern: str) -> list[str]:
        return files_matching(pattern)


def fill_set(value: Any, name: str) -> Any:
    """`value` with the set's name in every string or path that it holds, at any depth.

    >>> fill_set({"path": ["ref/{set}.txt"], "skip_lines": 1}, "en-de")
    {'path': ['ref/en-de.txt'], 'skip_lines': 1}
    """
    if isinstance(value, BySet):
        return fill_set(value.texts.get(name, NOT_GIVEN), name)
    if isinstance(value, Metric):
        return value.located(lambda path: fill_set(path, name))
    if isinstance(value, Mapping):
        return {key: fill_set(item, name) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [fill_set(item, name) for item in value]
    if isinstance(value, str | os.PathLike) and SET in str(value):
        return str(value).replace(SET, name)
    return value


def languages_of(name: str) -> tuple[str, str] | None:
    """The source and target language of a set that is named like a language pair.

    >>> [languages_of(name) for name in ("en-ja", "flores.eng_Latn-zho_Hans", "dev-set")]
    [('en', 'ja'), ('eng_Latn', 'zho_Hans'), None]
    """
    from babel import localedata

    pair = _PAIR.fullmatch(name)
    is_known = pair and all(localedata.exists(base_language(code)) for code in pair.groups())
    return (pair[1], pair[2]) if pair and is_known else None


def files_matching(pattern: str, folder: str | None = None) -> list[str]:
    """In sorted order, and relative to `folder` if the pattern is. `PATTERN:FIELD` keeps its field."""
    file, colon, field = pattern.rpartition(":")
    for text, ending in [(pattern, ""), (file, colon + field)] if file else [(pattern, "")]:
        text = os.path.expanduser(text)  # noqa: PTH111
        found = [text] if _is_file(text, folder) else glob.glob(text, root_dir=folder, recursive=True)  # noqa: PTH207
        if files := _without_copies([path for path in found if _is_file(path, folder)], text, folder):
            return [path + ending for path in files]
    return []


def runs_of(pattern: Any, matching: Callable[[str], list[str]] = files_matching) -> list[Any]:
    """A system's files: those that the pattern matches, unless a file has that very name.

    With no match it is the pattern itself, which its reader then reports as missing.
    """
    return (matching(pattern) if isinstance(pattern, str) and glob.has_magic(pattern) else []) or [pattern]


def require_own_runs(runs: Mapping[str, Sequence[Any]], others: Mapping[str, Iterable[Any]]) -> None:
    """Refuse a pattern of runs that also takes in another input, and list what each pattern matched.

    `runs` holds each system's files, and `others` the files of each further role, such as "a reference".
    """
    for system, files in runs.items():
        if len(own := _existing(files)) < 2:
            continue
        logger.info("%s has %d runs: %s", system, len(files), ", ".join(map(str, files)))
        are_alike = all(filecmp.cmp(own[0], file, shallow=False) for file in own)
        outputs = {f"the output of {other}": theirs for other, theirs in runs.items() if other != system}
        for role, theirs in {**others, **outputs}.items():
            for file, other in product(own, _existing(theirs)):
                # An experiment's folder often holds its own copy of the reference.
                is_copy = role == REFERENCE and not are_alike and filecmp.cmp(file, other, shallow=False)
                if is_copy or Path(file).samefile(other):
                    cause = (
                        f"{file} is {role}, and no run of {system}, whose pattern matches {', '.join(own)}"
                    )
                    raise InputError(f"{cause}; narrow the pattern")


def name_runs(files: Mapping[str, Sequence[Any]]) -> dict[str, dict[str, Any]]:
    """For each system, its files by the names of their runs."""
    named = {
        system: {run_name(system, number): file for number, file in enumerate(runs, 1)}
        for system, runs in files.items()
    }
    folded = {system.casefold(): system for system in files}
    for system, runs in named.items():
        for run in list(runs)[1:]:
            if taken := folded.get(run.casefold()):
                raise InputError(f"{taken} is also the name of a run of {system}; rename one of the systems")
    return named


def require_every_run(system: str, files: Mapping[str, Sequence[str]]) -> None:
    """Refuse runs that differ between sets. `files` holds what one pattern matches in each set."""
    if all(len(found) == 1 for found in files.values()):
        return
    any_set = re.compile("|".join(map(re.escape, sorted(files, key=len, reverse=True))))
    for (name, found), (other, theirs) in permutations(files.items(), 2):
        known = {any_set.sub("", file) for file in theirs}
        for file in (file for file in found if any_set.sub("", file) not in known):
            cause = f"there is no file {other.join(file.rsplit(name, 1))}"
            raise InputError(
                f"{cause}: {system} has that run in {name}, but not in {other}; add it, or narrow the pattern"
            )


def require_own_in_each_set(what: str, entries: Mapping[str, Iterable[Any]]) -> None:
    """Refuse judgments or scores that two sets would both count. `entries` holds each set's."""
    seen: dict[str, str] = {}
    for name, own in entries.items():
        for entry in own:
            if (first := seen.setdefault(_identity(entry), name)) != name:
                cause = f"{what} would be the same in every set: {first} and {name} read the same file"
                raise InputError(f"{cause}; put {SET} in its path")


def _identity(entry: Any) -> str:
    """The same for two entries only if they read the same files, or the same frame, in the same way."""
    if isinstance(entry, Mapping):
        return repr([(key, _identity(value)) for key, value in entry.items() if key != "extra_systems"])
    if isinstance(entry, list | tuple):
        return repr(list(map(_identity, entry)))
    if isinstance(entry, str | os.PathLike):
        return os.path.realpath(entry)
    return str(id(entry)) if hasattr(entry, "columns") else repr(entry)


def _without_copies(paths: Sequence[str], pattern: str, folder: str | None) -> list[str]:
    """In sorted order, without editors' backups, and without links to another of the files."""
    if not _BACKUP.search(pattern):
        paths = [path for path in paths if not _BACKUP.search(path)]
    first: dict[tuple[int, int], str] = {}
    places = {path: Path(folder or "", path).absolute() for path in paths}
    for path in sorted(paths, key=lambda path: (places[path] != places[path].resolve(), path)):
        status = places[path].stat()
        first.setdefault((status.st_dev, status.st_ino), path)
    return sorted(first.values())


def _existing(texts: Iterable[Any]) -> list[str]:
    """Those that are whole files. A `FILE:FIELD` is left out, since one table may hold several texts."""
    return [str(text) for text in texts if isinstance(text, str | os.PathLike) and _is_file(str(text), None)]


def _is_file(path: str, folder: str | None) -> bool:
    return os.path.isfile(os.path.join(folder or "", path))  # noqa: PTH113, PTH118
