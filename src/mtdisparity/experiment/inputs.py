"""From a path written in the config to the file that a rule reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from mtdisparity.errors import InputError
from mtdisparity.experiment.document import Document
from mtdisparity.io.lines import read_lines
from mtdisparity.io.secrets import conceal_address
from mtdisparity.io.segments import locate
from mtdisparity.shipped import shipped_path
from mtdisparity.study.patterns import Files, files_matching
from mtdisparity.study.specification import Data

WORK = "results/work"
SHIPPED_FOLDERS = ("config", "resources")
GZIP_RATIO = 3
CHECKSUM_LINE = re.compile(r"([0-9a-fA-F]{64}) \*?(?:\./)?(.+)")


def local_or_shipped(text: str) -> Path:
    """An installed workflow finds the configs, weights and votes that it ships from any folder."""
    path = Path(text).expanduser()
    if not path.exists() and path.parts and path.parts[0] in SHIPPED_FOLDERS and shipped_path(text).exists():
        return shipped_path(text)
    return path


@dataclass
class InputFiles(Files):
    """The files that a config names, noted as they are resolved, for the download rule and the provenance."""

    document: Document
    data: Data
    may_be_missing: bool = False
    made: set[str] = field(default_factory=set)
    """The files that the workflow's own jobs make."""
    used: dict[str, str] = field(default_factory=dict)
    downloads: dict[str, list[str]] = field(default_factory=dict)
    """The options of `download`, by the file that it writes."""

    @property
    def folder(self) -> Path | None:
        return None if self.data.folder is None else Path(self.data.folder).expanduser()

    @cached_property
    def pins(self) -> dict[str, tuple[str, str]]:
        """The address and checksum of each file that may be downloaded. A `data.folder` replaces them all."""
        sources = [] if self.folder else self.data.downloads
        return {
            text: (f"{source.url.rstrip('/')}/{quote(text)}", sha256)
            for source in reversed(sources)
            for text, sha256 in self._checksums(source.files).items()
        }

    def path(self, text: str) -> str:
        if text in self.made:
            return text
        if text not in self.used:
            path = self._find(text)
            if path.startswith("-"):  # A command would take it for an option.
                path = str(Path(path).absolute())
            if "{" in path or "}" in path:
                raise self.error(text, f"Snakemake cannot read a path with braces; rename {path}")
            self.used[text] = path
        return self.used[text]

    def matching(self, pattern: str) -> list[str]:
        """What a pattern matches in the first place that has any such file, as a config would name it."""
        if pattern in self.pins:
            return [pattern]
        depth = pattern.count("/")
        pinned = sorted(text for text in self.pins if text.count("/") == depth and fnmatchcase(text, pattern))
        in_folder = files_matching(pattern, str(self.folder)) if self.folder else []
        return pinned or in_folder or files_matching(pattern)

    def below(self, folder: str, patterns: Sequence[str]) -> dict[str, str]:
        """A folder's matching files, by their paths below it. A pinned folder is what its pins list."""
        pinned = {PurePosixPath(text): text for text in self.pins}
        if inside := {
            str(p.relative_to(folder)): text for p, text in pinned.items() if p.is_relative_to(folder)
        }:
            return {
                name: self.path(text)
                for name, text in inside.items()
                if any(fnmatchcase(name, p) for p in patterns)
            }
        place = Path(self._find(folder))
        if place.is_relative_to(f"{WORK}/absent"):
            return {"": self.path(folder)}
        names = {str(file.relative_to(place)) for p in patterns for file in place.glob(p) if file.is_file()}
        return {name: self.path(str(Path(folder, name))) for name in sorted(names) if "/." not in name}

    def wheel(self, requirement: str, sha256: str) -> str:
        name = f"{requirement.replace('==', '-')}.whl"
        self.used[requirement] = self._download(name, sha256, "--wheel", requirement)
        return self.used[requirement]

    def require_folder(self) -> None:
        """Left until a real run starts, so that a dry run needs no data."""
        if self.folder and not self.folder.is_dir():
            message = f"there is no folder {self.folder}; set this key to the folder that holds the data"
            raise self.document.error(("data", "folder"), message)

    def error(self, text: str, message: str) -> InputError:
        return self.document.error(self.document.key_of(text), message)

    def _checksums(self, files: str | dict[str, str]) -> dict[str, str]:
        """Given as they are, or as a file that `sha256sum` wrote."""
        if not isinstance(files, str):
            return files
        if not (path := local_or_shipped(files)).is_file():
            raise self.error(files, f"there is no file {files} in {Path.cwd()}")
        checksums = {}
        for number, line in enumerate(read_lines(path), 1):
            if entry := CHECKSUM_LINE.fullmatch(line):
                checksums[entry[2]] = entry[1]
            elif line and not line.startswith("#"):
                raise InputError("expected a checksum and a path, as `sha256sum` prints them", path, number)
        return checksums

    def _find(self, text: str) -> str:
        local = local_or_shipped(text)
        if text in self.pins:
            url, sha256 = self.pins[text]
            return self._download(PurePosixPath(text).name, sha256, "--url", conceal_address(url))
        if self.folder and locate(self.folder / text)[0].exists():
            return str(self.folder / text)
        if locate(local)[0].exists() or self.may_be_missing:
            return str(local)
        if self.folder and not self.folder.is_dir():
            return f"{WORK}/absent/{text.lstrip('/')}"
        places = f"{self.folder} or {Path.cwd()}" if self.folder else Path.cwd()
        raise self.error(text, f"there is no file {text}{'' if local.is_absolute() else f' in {places}'}")

    def _download(self, name: str, sha256: str, *source: str) -> str:
        path = f"{WORK}/downloads/{sha256.lower()[:12]}/{name}"
        self.downloads[path] = [*source, "--sha256", sha256.lower()]
        return path


def megabytes(paths: list[str]) -> float:
    """Roughly how much text the user's files hold. Downloads count as small, fetched yet or not."""
    files = [Path(path) for path in paths if not path.startswith(WORK) and Path(path).is_file()]
    return sum(file.stat().st_size * (GZIP_RATIO if file.suffix == ".gz" else 1) for file in files) / 1e6
