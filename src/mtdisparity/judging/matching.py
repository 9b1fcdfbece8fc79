"""Finding the votes on a study's texts, whatever its folder and its systems are called now."""

from __future__ import annotations

import logging
from collections import defaultdict
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from mtdisparity.errors import InputError
from mtdisparity.judging.folders import DATABASE_FILE, find_home, other_databases, plan_path
from mtdisparity.judging.questions import AnswerKey
from mtdisparity.judging.sample import read_sample
from mtdisparity.judgments.votes import KIND_LABELS, Vote, text_hash
from mtdisparity.study.model import Study

if TYPE_CHECKING:
    from mtdisparity.judging.database import Database

log = logging.getLogger(__name__)

MOST = 0.5
"""An output that shares more than this of a judged one's texts is taken for a version of it."""


class JudgedTexts:
    """A database's texts, matched to the systems of a study.

    `study` is the given one. If that has no source, it gets the source segments that judges saw.
    """

    def __init__(self, database: Database, study: Study) -> None:
        self._stored = [
            AnswerKey(*row) for row in database.select("SELECT * FROM comparisons WHERE question != ''")
        ]
        texts = {
            key: rest for key, *rest in database.select("SELECT id, source, first, second FROM questions")
        }
        self._shown: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        plan = plan_path(database.path)
        sources = (
            {one.number: one.source for one in read_sample(plan).segments}
            if not any(study.source) and plan.is_file()
            else {}
        )
        for key in (key for key in self._stored if key.sign and key.question in texts):
            sources[key.segment], *sides = texts[key.question]
            for name, text in zip((key.system, key.baseline), sides[:: key.sign], strict=True):
                self._shown[name][key.segment].add(text)
        self.has_source = any(study.source)
        if not self.has_source:
            source = [sources.get(number, "") for number in range(1, study.size + 1)]
            study = replace(study, texts=replace(study.texts, source=source))
        self.study = study
        self._names = {name: self._names_now(name) for name in list(self._shown)}

    def share(self, then: str, now: str) -> float:
        """How much of what judges were shown under one name the study has under another."""
        shown, output = self._shown[then], self.study.outputs[now]
        same = sum(number <= len(output) and output[number - 1] in texts for number, texts in shown.items())
        return same / len(shown) if shown else 0

    def _names_now(self, then: str) -> list[str]:
        shares = {now: self.share(then, now) for now in self.study.systems}
        best = max(shares, key=lambda now: (shares[now], now == then))
        if best == then or shares[best] <= MOST:
            return [then] if then in shares else []
        return [best, then] if shares.get(then) else [best]

    def pairs_now(self, system: str, baseline: str) -> list[tuple[str, str]]:
        """The study's pairs that a judged pair has become."""
        names = (self._names.get(name, []) for name in (system, baseline))
        return [(one, other) for one, other in product(*names) if one != other]

    def likeness(self) -> float:
        """The share of its texts that the best-kept pair has in the study."""
        judged = {(key.system, key.baseline) for key in self._stored}
        shares = (min(map(self.share, then, now)) for then in judged for now in self.pairs_now(*then))
        return max(shares, default=0)

    def keys(self) -> list[AnswerKey]:
        """The stored keys under the study's names. Those of texts that have changed keep their old hash."""
        keys = [
            replace(key, system=system, baseline=baseline)
            for key in self._stored
            for system, baseline in self.pairs_now(key.system, key.baseline)
            if key.segment <= self.study.size
        ]
        return keys if self.has_source else list(map(self._without_source, keys))

    def questions(self) -> set[str]:
        """Those of all comparisons, whether or not the study has their systems."""
        return {key.question for key in self._stored if key.sign}

    def _without_source(self, key: AnswerKey) -> AnswerKey:
        """Nobody saw the source of identical outputs, so their tie holds as long as they are identical."""
        source, output, baseline = _texts_of(key, self.study)
        is_tie = not key.sign and output == baseline
        return replace(key, text_hash=text_hash(source, output, baseline)) if is_tie else key


def is_current(item: AnswerKey | Vote, study: Study) -> bool:
    """Whether it is about texts that the study still has."""
    is_known = {item.system, item.baseline} <= study.outputs.keys() and item.segment <= study.size
    return is_known and item.text_hash == text_hash(*_texts_of(item, study))


def _texts_of(item: AnswerKey | Vote, study: Study) -> list[str]:
    texts = study.source, study.outputs[item.system], study.outputs[item.baseline]
    return [lines[item.segment - 1] for lines in texts]


def find_database(folder: Path, study: Study | None) -> Path | None:
    """The one that was begun for this folder, or else one nearby in which the study's texts were judged."""
    if home := find_home(folder):
        return home / DATABASE_FILE
    if study is None or not (others := other_databases(folder)):
        return None
    from mtdisparity.judging.database import Database, is_written

    found = {}
    for path in filter(is_written, others):
        try:
            likeness = JudgedTexts(database := Database(path), study).likeness()
            # A similar system must not take over the campaign of a folder that is still there.
            if likeness == 1 or (likeness > MOST and not _is_anothers(path, folder)):
                found[path] = likeness, database.select("SELECT count(*) FROM votes")
        except InputError as error:
            log.warning("warning: it is not known whether these votes are on the same outputs: %s", error)
    return max(found, key=found.__getitem__, default=None)


def _is_anothers(database: Path, folder: Path) -> bool:
    plans = filter(Path.is_file, (plan_path(database, kind) for kind in KIND_LABELS))
    studies = (read_sample(path).study for path in plans)
    return any(study.exists() and study.resolve().parent != folder.resolve() for study in studies)
