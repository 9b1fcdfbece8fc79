"""A hash of the code that a subcommand can reach, since Snakemake does not see changes in a library.

It follows names from definition to definition, so the rest of a module does not count, and neither do
comments, docstrings and help texts.
"""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from mtdisparity.caches import cache_root
from mtdisparity.io.files import write_lines
from mtdisparity.runtime import definitions
from mtdisparity.runtime.checksums import checksum, digest
from mtdisparity.runtime.definitions import ON_IMPORT, Outline, outline
from mtdisparity.shipped import PACKAGE

# These only ask what is known and installed, from tables that list every tokenizer and segmenter.
PRELIMINARIES = tuple(
    f"text.registry.{verb}_{kind}" for verb in ("check", "require") for kind in ("tokenizer", "segmenter")
)


def code(command: str, also: Collection[str] = (), without: Collection[str] = ()) -> str:
    """`also` and `without` name modules or definitions, such as "metrics.ter", for what a registry hides:
    code that is imported by a computed name, and entries that this job will not use.
    """
    found = reached(command, also, without)
    folders = {file.parent for name in found if (file := _module_file(name.rpartition(".")[0]))} - {PACKAGE}
    data = {
        path.relative_to(PACKAGE).as_posix(): checksum(path)
        for folder in folders
        for path in _data_files(folder)
    }
    return digest(json.dumps(found | data, sort_keys=True))[:16]


def reached(command: str, also: Collection[str] = (), without: Collection[str] = ()) -> dict[str, str]:
    """The digest of each definition that the subcommand can reach, by its dotted name."""
    skipped = tuple(f"{PACKAGE.name}.{name}." for name in (*PRELIMINARIES, *without))
    module = f"cli.commands.{command.replace('-', '_')}"
    pending = [f"{PACKAGE.name}.{name}" for name in (f"{module}.add_arguments", f"{module}.run", *also)]
    found: dict[str, str] = {}
    seen = set(pending)
    while pending:
        if not f"{(name := pending.pop())}.".startswith(skipped):
            own, used = _look_up(name)
            found |= own
            pending += used - seen
            seen |= used
    return found


@cache
def _look_up(dotted: str) -> tuple[dict[str, str], set[str]]:
    """The digest behind a dotted name, if it has one, and the dotted names that it leads to."""
    module, rest = dotted, []
    while module and not _module_file(module):
        module, _, last = module.rpartition(".")
        rest.insert(0, last)
    if not module:
        return {}, set()
    defined, imports = (_outline(module)[part] for part in ("definitions", "imports"))
    if not rest:
        return {}, {f"{module}.{name}" for name in (*defined, *imports)}
    name, *attributes = rest
    text, uses = defined.get(name, ("", []))
    targets = imports.get(name, [])
    if not (text or targets):
        return {}, set()
    used = {use if use.startswith(f"{PACKAGE.name}.") else f"{module}.{use}" for use in (*uses, ON_IMPORT)}
    used |= {".".join([target, *attributes]) for target in targets}
    return {f"{module}.{name}": " ".join([text, *sorted(set(targets))])}, used


@cache
def _module_file(module: str) -> Path | None:
    top, *parts = module.split(".")
    if top != PACKAGE.name or not all(map(str.isidentifier, parts)):
        return None
    folder = PACKAGE.joinpath(*parts)
    # By listing, since some file systems would find metric.py for the class Metric.
    candidates = (folder / "__init__.py", *([folder.with_suffix(".py")] if parts else []))
    return next((path for path in candidates if path in _modules()), None)


@cache
def _modules() -> frozenset[Path]:
    return frozenset(PACKAGE.rglob("*.py"))


@cache
def _outline(module: str) -> Outline:
    """Kept on disk, because parsing every module would add a second to each dry run."""
    path = _module_file(module)
    assert path is not None
    package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
    kept = cache_root() / "outlines" / digest(f"{package} {checksum(path)} {_outliner()}")
    with suppress(OSError, ValueError):
        return json.loads(kept.read_bytes())
    made = outline(path.read_bytes(), package)
    with suppress(OSError):
        write_lines(kept, [json.dumps(made)])
    return made


@cache
def _outliner() -> str | None:
    return checksum(Path(definitions.__file__))


@cache
def _data_files(package: Path) -> list[Path]:
    """Templates, styles and scripts, which count for every module of their package."""

    def walk(folder: Path) -> Iterator[Path]:
        for path in folder.iterdir():
            if path.name.startswith((".", "__")) or path.name.endswith((".py", "~")):
                continue
            if path.is_file():
                yield path
            elif not (path / "__init__.py").exists():
                yield from walk(path)

    return list(walk(package))
