"""A campaign in MQM error files, which hold the source, every translation and the errors."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from mtdisparity.io.documents import Documents
from mtdisparity.judgments.importers.base import Found, RatingSource
from mtdisparity.judgments.importers.mqm import ErrorRow, MqmErrors
from mtdisparity.judgments.ratings import Rating
from mtdisparity.options import option
from mtdisparity.study.campaigns.base import AS_IN_JUDGMENTS, HUMAN_TRANSLATION, Campaign, TestSet

SegmentKey = tuple[str, int]
"""Its document and its number in the file. Numbers have gaps, and may count within documents."""
Versions = dict[SegmentKey, Counter[str]]


@dataclass(frozen=True, kw_only=True)
class MqmCampaign(Campaign):
    weights: Mapping[str, float] = option(AS_IN_JUDGMENTS, dict)
    columns: Mapping[str, str] = option(AS_IN_JUDGMENTS, dict)
    encoding: str = option(AS_IN_JUDGMENTS, "utf-8")

    def names(self) -> tuple[Collection[str], Collection[str]]:
        human = set(filter(HUMAN_TRANSLATION.fullmatch, self._targets))
        return self._targets.keys() - human, human

    def test_set(self) -> TestSet:
        sources = _versions(self.errors.rows, "source")
        texts = {name: self._lines(self._targets[name]) for name in (*self.all_references, *self.chosen)}
        names = [document for document, _ in self.segments]
        source = self._lines(sources)
        return TestSet(
            source if any(source) else [], texts, Documents([""] * len(names), names) if all(names) else None
        )

    def ratings(self) -> RatingSource:
        return _Ratings(self.errors.paths, extra_systems=self.unscored_references, campaign=self)

    def warnings(self) -> list[str]:
        warnings = self.lacking_segments(len(self._every_segment) - len(self.segments), self._targets)
        for kind, names in (("output", self.chosen), ("reference", self.all_references)):
            versions = (self._targets[name][segment] for name in names for segment in self.segments)
            if edited := sum(len({text.replace(" ", "") for text in texts}) > 1 for texts in versions):
                cause = f"The text of {edited} {kind}(s) differs from row to row, as when a rater edits it"
                warnings.append(f"{cause}; the text that most raters saw is used.")
        return warnings

    @cached_property
    def errors(self) -> MqmErrors:
        # The offset lets numbers start at 0; only their order matters.
        return MqmErrors(
            list(self.files.values()),
            segment_offset=1,
            weights=self.weights,
            columns=self.columns,
            encoding=self.encoding,
        )

    @cached_property
    def segments(self) -> list[SegmentKey]:
        """Those for which every chosen system and reference has a text."""
        texts = [self._targets[name] for name in (*self.all_references, *self.chosen)]
        shared = [segment for segment in self._every_segment if all(segment in text for text in texts)]
        if not shared:
            raise self.error("no segment has a text of every system and reference; list fewer in `systems`")
        return shared

    @cached_property
    def _every_segment(self) -> list[SegmentKey]:
        segments = {(row.document, row.segment) for row in self.errors.rows}
        counts_through = len({number for _, number in segments}) == len(segments)
        return sorted(segments, key=lambda segment: segment[1] if counts_through else segment)

    @cached_property
    def _targets(self) -> dict[str, Versions]:
        rows = defaultdict(list)
        for row in self.errors.rows:
            rows[row.system].append(row)
        if not rows:
            raise self.error("there is no row below the header; export the errors again")
        return {system: _versions(own, "target") for system, own in rows.items()}

    def _lines(self, versions: Versions) -> list[str]:
        return [versions[segment].most_common(1)[0][0] for segment in self.segments]


def _versions(rows: Iterable[ErrorRow], side: str) -> Versions:
    """How often each version of a text was seen. A rater counts once, however many errors they marked.

    A text is edited while an error is marked, so those of rows with no error come first, and win a tie.
    """
    in_order = sorted(rows, key=lambda row: row.span is not None)
    seen = dict.fromkeys(((r.document, r.segment), getattr(r, side), r.system, r.judge) for r in in_order)
    versions: Versions = defaultdict(Counter)
    for segment, text, *_ in seen:
        versions[segment][text] += 1
    return versions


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
