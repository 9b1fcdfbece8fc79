"""One language pair of a test set in mt-metrics-eval's folder layout, as its README specifies it."""

import glob
import logging
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.documents import Documents
from mtdisparity.io.lines import normalize, read_lines, require_same_length
from mtdisparity.io.tables import read_sheet
from mtdisparity.judgments.importers.base import RatingSource
from mtdisparity.judgments.ratings import MQM
from mtdisparity.options import OneOrMore, option
from mtdisparity.study.campaigns.base import PAIR, Campaign, StoredMetric, TestSet
from mtdisparity.study.campaigns.human_scores import HumanScores
from mtdisparity.study.campaigns.score_files import raw_lines, read_scores, read_totals

log = logging.getLogger(__name__)

_TEXT = r"\.(?:txt|jsonl)"
_NO_TRANSLATION = "[No translation supplied]"


@dataclass(frozen=True, kw_only=True)
class EvalSet(Campaign):
    pair: str = option(PAIR, "")
    judgments: str = option("Which of its human scores; by default the only ones, or `mqm`.", "")
    metrics: OneOrMore[str] | None = option(
        "Which of its metrics' scores; by default, all that fit the reference. Those named here come "
        "before the default metrics.",
        None,
    )

    def __post_init__(self) -> None:
        if not self.pair or len(self.path) > 1:
            raise InputError("give one folder as `path`, such as wmt23, and a `pair`, such as en-de")

    def patterns(self) -> list[str]:
        metrics = ["*"] if self.metrics is None else map(glob.escape, self.metrics)
        pair = glob.escape(self.pair)
        return [
            *(f"{folder}/{pair}.*" for folder in ("sources", "documents", "references", "human-scores")),
            f"system-outputs/{pair}/*",
            *(f"metric-scores/{pair}/{name}.{level}.score" for name in metrics for level in ("seg", "sys")),
        ]

    def names(self) -> tuple[Collection[str], Collection[str]]:
        if not self._source_file:
            raise self.error(f"there is no file sources/{self.pair}.txt; check `path` and `pair`")
        return self._output_files.keys() - self._reference_files, self._reference_files.keys()

    def test_set(self) -> TestSet:
        texts = {
            name: list(map(normalize, self._raw_text(name))) for name in (*self.all_references, *self.chosen)
        }
        return TestSet(list(map(normalize, self._raw_source)), texts, self._documents())

    def ratings(self) -> RatingSource:
        found = self._named(f"human-scores/{self.pair}.", r"\.seg\.score")
        name = self.judgments or (next(iter(found)) if len(found) == 1 else MQM)
        if name not in found:
            choices = f"choose `judgments` from {', '.join(found)}" if found else "choose another `pair`"
            raise self.error(f"there is no file human-scores/{self.pair}.{name}.seg.score; {choices}")
        stem = f"human-scores/{self.pair}.{name}."
        by_rater = {rater.rstrip("."): path for rater, path in self._named(stem, r"seg\.rating").items()}
        return HumanScores(
            [found[name]],
            protocol=name,
            extra_systems=self.unscored_references,
            source=self._raw_source,
            text_of=self._raw_text,
            totals=self.files.get(f"{stem}sys.score"),
            # A merged file holds the same errors as all the raters' own.
            error_files={"": by_rater["merged"]} if "merged" in by_rater else by_rater,
        )

    def stored_metrics(self) -> dict[str, StoredMetric]:
        found = self._named(f"metric-scores/{self.pair}/", r"\.seg\.score")
        totals = self._named(f"metric-scores/{self.pair}/", r"\.sys\.score")
        stored = {}
        for name in filter(self._fits_references, found) if self.metrics is None else self.metrics:
            if name not in found:
                raise self.error(
                    f"there is no file metric-scores/{self.pair}/{name}.seg.score; correct `metrics`"
                )
            scored = read_scores(found[name], len(self._raw_source))
            if not (lacking := _lacking(scored, self.chosen)):
                given = read_totals(totals.get(name))
                stored[name] = StoredMetric(found[name], given if given.keys() >= set(self.chosen) else {})
            elif self.metrics is None:
                log.warning("warning: %s is left out, as it has no scores for %s", name, lacking)
            else:
                raise InputError(
                    f"there are no scores for {lacking}; change `metrics` or `systems`", found[name]
                )
        return stored

    def _named(self, start: str, ending: str) -> dict[str, Path]:
        """The files whose paths have this start and match this ending, by what stands between."""
        matches = (re.fullmatch(f"{re.escape(start)}(.*){ending}", file) for file in sorted(self.files))
        return {normalize(match[1]): self.files[match[0]] for match in matches if match}

    @cached_property
    def _raw_source(self) -> list[str]:
        return _read_text(self._source_file[""], "source")

    def _raw_text(self, name: str) -> list[str]:
        is_reference = name in self._reference_files
        path = self._reference_files[name] if is_reference else self._output_files[name]
        lines = _read_text(path, "target" if is_reference else "hypothesis")
        require_same_length({self._source_file[""]: len(self._raw_source), path: len(lines)})
        return lines

    @cached_property
    def _source_file(self) -> dict[str, Path]:
        return self._named(f"sources/{self.pair}", _TEXT)

    @cached_property
    def _reference_files(self) -> dict[str, Path]:
        return self._named(f"references/{self.pair}.", _TEXT)

    @cached_property
    def _output_files(self) -> dict[str, Path]:
        return self._named(f"system-outputs/{self.pair}/", _TEXT)

    def _documents(self) -> Documents | None:
        if not (path := self.files.get(f"documents/{self.pair}.docs")):
            return None
        rows = [line.partition(" ") for line in read_lines(path)]
        require_same_length({self._source_file[""]: len(self._raw_source), path: len(rows)})
        for line, (_, _, document) in enumerate(rows, 1):
            if not document:
                raise InputError("expected a domain and a document; write both on every line", path, line)
        return Documents([row[0] for row in rows], [row[2] for row in rows])

    def _fits_references(self, metric: str) -> bool:
        used = set(metric.rpartition("-")[2].split("."))
        return used == {"src"} or set(self.references) == (
            self._reference_files.keys() if "all" in used else used
        )


def _lacking(scores: Mapping[str, Sequence[float | None]], systems: Sequence[str]) -> str:
    """What keeps a metric's scores from comparing the systems, if anything does."""
    if unscored := [system for system in systems if set(scores.get(system, ())) <= {None}]:
        return unscored[0]
    segments = zip(*(scores[system] for system in systems), strict=True)
    return "all systems on any one segment" if all(None in segment for segment in segments) else ""


def _read_text(path: Path, field: str) -> list[str]:
    if path.suffix == ".jsonl":
        lines = [row.cells[field] for row in read_sheet(path, [field], every_row=True).rows]
    else:
        lines = raw_lines(path)
    return ["" if line.strip() == _NO_TRANSLATION else line for line in lines]
