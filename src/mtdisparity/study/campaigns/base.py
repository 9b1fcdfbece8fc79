"""What a campaign gives: texts, documents, systems and judgments. A subclass's fields are its options."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from mtdisparity.errors import InputError
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.importers.base import RatingSource
from mtdisparity.options import OneOrMore, option

HUMAN_TRANSLATION = re.compile(r"(ref|reference|human)([-_. ]?[a-z0-9])?(\.\d+)?", re.IGNORECASE)
PAIR = "`mt-metrics-eval` and `table`: the language pair, such as `en-de`."
AS_IN_JUDGMENTS = "As in `judgments`, for the formats that have it."
_FILE_NAME = re.compile(r'[^./\\:*?"<>|][^/\\:*?"<>|]{0,199}')


class TestSet(NamedTuple):
    source: list[str]
    translations: dict[str, list[str]]
    """The chosen references and systems."""
    documents: Documents | None


class StoredMetric(NamedTuple):
    segment_scores: Path
    totals: dict[str, float]


@dataclass(frozen=True)
class Campaign(ABC):
    files: Mapping[str, Path]
    """Where each file is, by its name in `path` or, for a folder, by its path below it."""
    _: KW_ONLY
    path: Sequence[str]
    reference: OneOrMore[str] = option("The translations to score against, if there is a choice.", list)
    other_references: OneOrMore[str] = option("Only to test whether each gain holds under them.", list)
    systems: Sequence[str] = option("By default, all but the references.", ())
    exclude_systems: Sequence[str] = option(
        "Systems to leave out, such as the campaign's outliers, which are kept otherwise.", ()
    )

    def patterns(self) -> list[str]:
        """Which files to read if `path` is a folder, and nothing if it names the files themselves."""
        return []

    @abstractmethod
    def names(self) -> tuple[Collection[str], Collection[str]]:
        """The systems, and the human translations."""

    @abstractmethod
    def test_set(self) -> TestSet: ...

    @abstractmethod
    def ratings(self) -> RatingSource:
        """Those of the chosen systems and of the human translations, numbered as in `test_set`."""

    def stored_metrics(self) -> dict[str, StoredMetric]:
        return {}

    def warnings(self) -> list[str]:
        return []

    @cached_property
    def references(self) -> list[str]:
        systems, human = self.names()
        if not self.reference and len(human) != 1:
            raise self.error(f"set `reference` to one or more of {', '.join(sorted(human or systems))}")
        return self._known("reference", self.reference or list(human))

    @cached_property
    def all_references(self) -> list[str]:
        """Those that are scored against, and then the others."""
        return list(
            dict.fromkeys([*self.references, *self._known("other_references", self.other_references)])
        )

    @cached_property
    def chosen(self) -> list[str]:
        """Human translations are among the systems only if asked for."""
        systems, _ = self.names()
        names = self._known("systems", self.systems or sorted(set(systems) - set(self.all_references)))
        names = [name for name in names if name not in self._known("exclude_systems", self.exclude_systems)]
        if not names:
            raise self.error("there is no system beside the references; check `path`")
        folded = [name.casefold() for name in names]
        for name in names:
            if not _FILE_NAME.fullmatch(name) or folded.count(name.casefold()) > 1:
                raise self.error(f"the system {name!r} cannot have a file of that name; rename it")
        return names

    @cached_property
    def unscored_references(self) -> list[str]:
        """They keep their mean rating, to show beside the systems'."""
        return sorted({*self.names()[1], *self.all_references} - {*self.chosen, *self.exclude_systems})

    def lacking_segments(self, left_out: int, texts: Mapping[str, Sized]) -> list[str]:
        """The warning for segments that are left out, given the segments that each text has."""
        fewest = min((*self.all_references, *self.chosen), key=lambda name: len(texts[name]))
        cause = f"{left_out} of the campaign's segments are left out, as some system lacks them"
        fix = f"{fewest} has the fewest; `campaign.exclude_systems` can leave it out"
        return [f"{cause}. {fix}."] if left_out else []

    def error(self, message: str) -> InputError:
        return InputError(message, self.path[0])

    def _known(self, key: str, names: Sequence[str]) -> list[str]:
        known = sorted(name for group in self.names() for name in group)
        if unknown := [name for name in names if name not in known]:
            raise self.error(f"there is no {unknown[0]!r}; choose `{key}` from {', '.join(known)}")
        return list(names)
