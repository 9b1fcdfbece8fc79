"""A hash of the code that a subcommand can reach, since Snakemake does not see changes in a library.

It follows names from definition to definition, so the rest of a module does not count, and neither do
comments, docstrings and help texts.
"""

import json
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from mtdisparity.runtime.checksums import checksum, digest
from mtdisparity.runtime.definitions import ON_IMPORT, read_outline
from mtdisparity.shipped import PACKAGE

# These only ask what is known and installed, from tables that list every tokenizer and segmenter.
PRELIMINARIES = tuple(
    f"text.registry.{verb}_{kind}" for verb in ("check", "require") for kind in ("tokenizer", "segmenter")
)


def code(command: str, also: Collection[str] = (), without: Collection[str] = ()) -> str:
    """`also` and `without` name modules or definitions, such as "metrics.ter", for what a registry hides:
    code that is imported by a computed name, and entries that this job will not use.
    """
    return _installed().fingerprint(command, also, without)


class Library:
    """The package's source, in which everything has a dotted name such as mtdisparity.io.files.write_text."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.modules = {
            ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__"): path
            for path in folder.rglob("*.py")
        }
        self._look_up = cache(self._look_up_anew)
        self._data = cache(self._data_anew)
        self._data_files = cache(lambda package: list(_data_files(package)))
        self._outline = cache(lambda module: read_outline(self.modules[module], folder))

    def fingerprint(self, command: str, also: Collection[str] = (), without: Collection[str] = ()) -> str:
        found = self.reached(command, also, without)
        for module in {self.modules[name.rpartition(".")[0]] for name in found}:
            found |= self._data(module) if module.parent != self.folder else {}
        return digest(json.dumps(found, sort_keys=True))[:16]

    def reached(
        self, command: str, also: Collection[str] = (), without: Collection[str] = ()
    ) -> dict[str, str]:
        """The digest of each definition that the subcommand can reach."""
        skipped = tuple(f"{self.folder.name}.{name}." for name in (*PRELIMINARIES, *without))
        module = f"cli.commands.{command.replace('-', '_')}"
        pending = [
            f"{self.folder.name}.{name}" for name in (f"{module}.add_arguments", f"{module}.run", *also)
        ]
        assert all(any(self._look_up(name)) for name in pending), f"not all of {pending} exist"
        found: dict[str, str] = {}
        seen = set(pending)
        while pending:
            if not f"{(name := pending.pop())}.".startswith(skipped):
                own, used = self._look_up(name)
                found |= own
                pending += used - seen
                seen |= used
        return found

    def _look_up_anew(self, dotted: str) -> tuple[dict[str, str], set[str]]:
        """The digest behind a dotted name, if it has one, and the dotted names that it leads to."""
        module, rest = dotted, list[str]()
        while module not in self.modules:
            if not module:
                return {}, set()
            module, _, last = module.rpartition(".")
            rest.insert(0, last)
        defined, imports = self._outline(module)
        if not rest:
            return {}, {f"{module}.{name}" for name in (*defined, *imports)}
        name, *attributes = rest
        text, uses = defined.get(name, ("", []))
        targets = imports.get(name, [])
        if not (text or targets):
            return {}, set()
        used = {
            use if use.startswith(f"{self.folder.name}.") else f"{module}.{use}" for use in (*uses, ON_IMPORT)
        }
        used |= {".".join([target, *attributes]) for target in targets}
        return {f"{module}.{name}": " ".join([text, *targets])}, used

    def _data_anew(self, module: Path) -> dict[str, str]:
        """Templates, styles and scripts count for the module of their name, or else for their package."""
        return {
            path.relative_to(self.folder).as_posix(): str(checksum(path))
            for path in self._data_files(module.parent)
            if path.with_suffix(".py") == module or not path.with_suffix(".py").exists()
        }


@cache
def _installed() -> Library:
    return Library(PACKAGE)


def _data_files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "__")) or path.name.endswith((".py", "~")):
            continue
        if path.is_file():
            yield path
        elif not (path / "__init__.py").exists():
            yield from _data_files(path)
