"""A hash of the code behind a subcommand, since Snakemake does not see changes in a library."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mtdisparity.shipped import PACKAGE

# A pattern, because parsing every module would add half a second to each dry run.
IMPORT = re.compile(
    r"^[ \t]*(?:import (?P<plain>mtdisparity[\w.]*)"
    r"|from (?P<module>mtdisparity[\w.]*|\.[\w.]*) import (?P<names>\([^)]*\)|.*))",
    re.MULTILINE,
)
# These lead to every module, and hold nothing that shapes a result.
DISPATCHERS = {PACKAGE / "__init__.py", PACKAGE / "cli/__init__.py", PACKAGE / "cli/commands/__init__.py"}


@cache
def code(command: str) -> str:
    digest = hashlib.sha256()
    for path in sorted(files_behind(command)):
        digest.update(path.relative_to(PACKAGE).as_posix().encode() + _checksum(path))
    return digest.hexdigest()[:16]


def files_behind(command: str) -> set[Path]:
    """The modules that a subcommand imports, at once or later, and their packages' data files."""
    pending = [PACKAGE / "cli" / "commands" / f"{command.replace('-', '_')}.py"]
    modules: set[Path] = set()
    while pending:
        module = pending.pop()
        if module not in modules and module not in DISPATCHERS and module.is_file():
            modules.add(module)
            pending += _imported_by(module)
    folders = {module.parent for module in modules} - {PACKAGE}
    return modules.union(*map(_data_files, folders))


@cache
def _imported_by(module: Path) -> list[Path]:
    found = []
    for match in IMPORT.finditer(module.read_text(encoding="utf-8")):
        name = match["plain"] or match["module"]
        dots = len(name) - len(name.lstrip("."))
        base = module.parents[dots - 1] if dots else PACKAGE.parent
        target = base.joinpath(*name.lstrip(".").split("."))
        for candidate in (target, *(target / word for word in re.findall(r"\w+", match["names"] or ""))):
            found += [candidate.with_suffix(".py"), candidate / "__init__.py"]
    return [*found, *(folder / "__init__.py" for folder in module.parents if folder.is_relative_to(PACKAGE))]


@cache
def _data_files(folder: Path) -> frozenset[Path]:
    def walk(folder: Path) -> Iterator[Path]:
        for path in folder.iterdir():
            if path.name.startswith((".", "__")) or path.name.endswith((".py", "~")):
                continue
            if path.is_file():
                yield path
            elif not (path / "__init__.py").exists():
                yield from walk(path)

    return frozenset(walk(folder))


@cache
def _checksum(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
