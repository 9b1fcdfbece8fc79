"""Scores that were computed elsewhere: one file for all systems, a file for each, or a frame."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment, require_segment
from mtdisparity.io.tables import Sheet, parse_number
from mtdisparity.metrics.base import BySystem, Lines, MeanMetric, Texts
from mtdisparity.metrics.score_tables import (
    NO_SCORE,
    SCORE_HEADINGS,
    StoredScore,
    read_score_file,
    scores_in,
)

EACH_SYSTEM = "{system}"


class _Frame(str):
    """Stands for a frame's path, so that a study can name its metric in JSON."""

    sheet: Sheet


@dataclass(frozen=True)
class Imported(MeanMetric):
    """A metric whose segment scores are read, not computed."""

    path: Any = None
    """A file, a pattern with `{system}`, a file by system, or a pandas frame."""
    lower_is_better: bool | None = None
    """By default, true of MetricX's output alone."""
    column: str = ""
    """The heading of the scores, if it is neither a usual one nor the metric's name."""

    reads = ()
    scale = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", self._as_text(self.path))

    @property
    def direction(self) -> int:
        return -1 if self.lower_is_better else 1

    def files(self) -> dict[str, str]:
        if isinstance(self.path, dict):
            return {f"path.{system}": file for system, file in self.path.items()}
        return {} if isinstance(self.path, _Frame) else {"path": self.path}

    def located(self, resolve: Callable[[str], str], systems: Sequence[str] = ()) -> Self:
        if isinstance(self.path, dict) or (systems and EACH_SYSTEM in self.path):
            return replace(self, path={name: resolve(self._file_of(name)) for name in systems or self.path})
        return super().located(resolve, systems)

    def measure(self, texts: Texts) -> BySystem:
        return _on_the_same_segments(self._rows(texts), texts.outputs, texts.size)

    def fitted_to(self, texts: Texts) -> Self:
        if self.lower_is_better is not None:
            return self
        first = dict([next(iter(texts.outputs.items()))])
        [(_, rows)] = self._rows(replace(texts, outputs=first)).values()
        return replace(self, lower_is_better=rows[0].is_metricx)

    def details(self, totals: np.ndarray) -> dict[str, Any]:
        return {"lower_is_better": True} if self.lower_is_better else {}

    def signatures(self, texts: Texts) -> dict[str, str]:
        return {self.name: "imported|mean of segments"}

    def _as_text(self, given: object) -> str | dict[str, str]:
        if given is None or isinstance(given, str):
            return given or ""
        if isinstance(given, PathLike):
            return str(given)
        if isinstance(given, Mapping) and all(isinstance(file, str | PathLike) for file in given.values()):
            return {normalize(str(system)): str(file) for system, file in given.items()}
        if not hasattr(given, "columns"):
            raise InputError(f"the metric {self.name}: `path` must be a file, a file by system, or a frame")
        from mtdisparity.io.frames import as_sheet  # It imports pandas, which the workflow does without.

        frame = _Frame(f"the frame of {self.name}")
        frame.sheet = as_sheet(given)
        return frame

    def _file_of(self, system: str) -> str:
        if isinstance(self.path, str):
            return self.path.replace(EACH_SYSTEM, system)
        if system not in self.path:
            raise InputError(f"the metric {self.name} has no file for {system}; add it to `path`")
        return self.path[system]

    def _rows(self, texts: Texts) -> dict[str, tuple[Path, list[StoredScore]]]:
        sharing: dict[Path, dict[str, Lines]] = defaultdict(dict)
        for system, lines in texts.outputs.items():
            sharing[Path(self._file_of(system))][system] = lines
        headings = [self.column] if self.column else ["score", self.name, *SCORE_HEADINGS]
        found: dict[str, tuple[Path, list[StoredScore]]] = {}
        for path, outputs in sharing.items():
            if isinstance(self.path, _Frame):
                rows = scores_in(self.path.sheet, path, outputs, headings)
            else:
                rows = read_score_file(path, outputs, headings)
            found |= _by_system(rows, outputs, path)
        return found


def _by_system(
    rows: Sequence[StoredScore], outputs: Mapping[str, Lines], path: Path
) -> dict[str, tuple[Path, list[StoredScore]]]:
    """Each system's rows. Those of other systems are passed over."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.system].append(row)
    if not groups:
        raise InputError("the file has no scores; add a row for each system and segment", path)
    if "" in groups and len(outputs) > 1:
        fix = f"add a column `system`, or give a file for each, with {EACH_SYSTEM} in `path`"
        raise InputError(f"the file does not say whose scores these are; {fix}", path, groups[""][0].line)
    return {
        system: (path, groups[_group_of(system, lines, groups, path)]) for system, lines in outputs.items()
    }


def _group_of(system: str, lines: Lines, groups: Mapping[str, Sequence[StoredScore]], path: Path) -> str:
    """COMET names a system by the file that it scored, and may quote that file's lines."""
    tests: list[Callable[[str], bool]] = [
        lambda name: name in (system, ""),
        lambda name: system in (Path(name).name, Path(name).stem, *Path(name).parts[:-1]),
        lambda name: name == Path(system).stem or name.casefold() == system.casefold(),
        lambda name: [_bare(row.output or "") for row in groups[name]] == list(map(_bare, lines)),
        lambda name: len(groups) == 1 and bool(Path(name).suffix) and system in (path.stem, *path.parts[:-1]),
    ]
    for test in tests:
        if len(names := list(filter(test, groups))) == 1:
            return names[0]
    cause = f"there are no scores for {system}, only for {', '.join(list(groups)[:12])}"
    raise InputError(f"{cause}; give the system one of those names, or add its scores", path)


def _on_the_same_segments(
    rows: Mapping[str, tuple[Path, Sequence[StoredScore]]], outputs: Mapping[str, Lines], size: int
) -> BySystem:
    """The rows may cover part of the test set, the same for every system. A row may say that it failed."""
    placed = {system: _placed(*rows[system], system, outputs[system], size) for system in outputs}
    scores = {system: values for system, (values, _) in placed.items()}
    scored = ~np.isnan(list(scores.values())).all(axis=0)
    for system, (_, has_row) in placed.items():
        if (missing := np.flatnonzero(~has_row & scored if scored.any() else ~scored)).size:
            cause = f"{system} lacks {missing.size} score(s), first on segment {missing[0] + 1}"
            raise InputError(f"{cause}; score every system on the same segments", rows[system][0])
    return scores


def _placed(
    path: Path, rows: Sequence[StoredScore], system: str, lines: Lines, size: int
) -> tuple[np.ndarray, np.ndarray]:
    """The score of each segment, and whether it has a row."""
    if rows[0].segment is None:
        if rows[0].output is not None:
            # Rows that quote their texts are checked below, so lines that the test set skips can be dropped.
            rows = rows[-size:]
        elif len({row.id for row in rows if row.id.isdecimal()}) == len(rows):
            rows = sorted(rows, key=lambda row: int(row.id))
        if len(rows) != size:
            cause = f"{system} has {len(rows)} scores, but there are {size} segments"
            raise InputError(f"{cause}; give a score for each, or number them in a column `segment`", path)
    scores, has_row = np.full(size, np.nan), np.zeros(size, bool)
    for place, row in enumerate(rows, 1):
        segment = place if row.segment is None else parse_segment(row.segment, path, row.line)
        require_segment(segment, size, path, row.line)
        has_row[segment - 1] = True
        if row.score.lower() in NO_SCORE:
            continue
        if (score := parse_number(row.score)) is None:
            raise InputError(f"the score {row.score!r} is not a number; correct it", path, row.line)
        if not np.isnan(scores[segment - 1]):
            raise InputError(f"{system} has a second score on segment {segment}; keep one", path, row.line)
        if row.output and lines[segment - 1] and _bare(row.output) != _bare(lines[segment - 1]):
            cause = f"this score is of another text than segment {segment} of {system}"
            raise InputError(f"{cause}; score the output again, in the order of the test set", path, row.line)
        scores[segment - 1] = score
    return scores, has_row


def _bare(text: str) -> str:
    return normalize(text).replace(" ", "").casefold()
