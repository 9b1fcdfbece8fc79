"""A campaign in MQM error files, which hold the source, every translation and the errors."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from mtdisparity.corpus.documents import Documents
from mtdisparity.human.importers.base import Found, RatingSource
from mtdisparity.human.importers.mqm import MqmErrors
from mtdisparity.human.ratings import Rating
from mtdisparity.study.campaigns.base import Campaign, TestSet

Segment = tuple[str, int]
"""Its document and its number in the file. Numbers have gaps, and may count within documents."""
Versions = dict[Segment, Counter[str]]

_HUMAN_TRANSLATION = re.compile(r"(ref|reference|human)([-_. ]?[a-z0-9])?(\.\d+)?", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class MqmCampaign(Campaign):
    weights: Mapping[str, float] = field(default_factory=dict)
    encoding: str = "utf-8"

    def names(self) -> tuple[Collection[str], Collection[str]]:
        human = set(filter(_HUMAN_TRANSLATION.fullmatch, self._targets))
        return self._targets.keys() - human, human

    def test_set(self) -> TestSet:
        sources: Versions = defaultdict(Counter)
        for row in self.errors.rows:
            sources[row.document, row.segment][row.source] += 1
        texts = {name: self._lines(self._targets[name]) for name in (*self.all_references, *self.chosen)}
        names = [document for document, _ in self.segments]
        return TestSet(
            self._lines(sources), texts, Documents([""] * len(names), names) if all(names) else None
        )

    def ratings(self) -> RatingSource:
        return _Ratings(self.errors.paths, extra_systems=self.unscored_references, campaign=self)

    def warnings(self) -> list[str]:
        warnings = []
        if left_out := len(self._every_segment) - len(self.segments):
            fewest = min((*self.all_references, *self.chosen), key=lambda name: len(self._targets[name]))
            cause = f"{left_out} of the campaign's segments are left out, as some system lacks them"
            warnings.append(f"{cause}. {fewest} has the fewest; `campaign.systems` can leave it out.")
        versions = (self._targets[name][segment] for name in self.chosen for segment in self.segments)
        if unlike := sum(len({text.replace(" ", "") for text in texts}) > 1 for texts in versions):
            warnings.append(
                f"The text of {unlike} output(s) differs from row to row; the commonest is scored."
            )
        return warnings

    @cached_property
    def errors(self) -> MqmErrors:
        # The offset lets numbers start at 0; only their order matters.
        return MqmErrors(
            list(self.files.values()), segment_offset=1, weights=self.weights, encoding=self.encoding
        )

    @cached_property
    def segments(self) -> list[Segment]:
        """Those for which every chosen system and reference has a text."""
        texts = [self._targets[name] for name in (*self.all_references, *self.chosen)]
        shared = [segment for segment in self._every_segment if all(segment in text for text in texts)]
        if not shared:
            raise self.error("no segment has a text of every system and reference; list fewer in `systems`")
        return shared

    @cached_property
    def _every_segment(self) -> list[Segment]:
        segments = {(row.document, row.segment) for row in self.errors.rows}
        counts_through = len({number for _, number in segments}) == len(segments)
        return sorted(segments, key=lambda segment: segment[1] if counts_through else segment)

    @cached_property
    def _targets(self) -> dict[str, Versions]:
        targets: dict[str, Versions] = defaultdict(lambda: defaultdict(Counter))
        for row in self.errors.rows:
            targets[row.system][row.document, row.segment][row.target] += 1
        if not targets:
            raise self.error("there is no row below the header; export the errors again")
        return targets

    def _lines(self, versions: Versions) -> list[str]:
        return [versions[segment].most_common(1)[0][0] for segment in self.segments]


@dataclass(frozen=True, kw_only=True)
class _Ratings(RatingSource):
    campaign: MqmCampaign

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        lines = {segment: line for line, segment in enumerate(self.campaign.segments, 1)}
        for found in self.campaign.errors.read(systems, baseline):
            rating = found.judgment
            line = lines.get((found.document, rating.segment))
            if line and (rating.system in systems or rating.system in self.extra_systems):
                yield Found(found.path, found.line, rating._replace(segment=line))
