"""Any table of segment, system and score, with the judge if known, or with WMT's list of `annotations`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from mtdisparity.errors import InputError
from mtdisparity.io.columns import Columns
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment
from mtdisparity.io.tables import parse_number
from mtdisparity.judgments.importers.annotations import COLUMN, Annotation, read_annotations, shares_of
from mtdisparity.judgments.importers.base import COLUMNS, Found, RatingSource, having
from mtdisparity.judgments.ratings import MQM, Rating
from mtdisparity.judgments.votes import parse_kind
from mtdisparity.options import option

_MQM_AVERAGE = "mqm_avg_score"
HEADINGS = {
    "segment": ("segment", "segment_id", "seg_id"),
    "system": ("system",),
    "score": ("score", "rating", "human_score", _MQM_AVERAGE),
    "judge": ("judge", "annotator", "rater"),
    "document": ("document", "doc", "doc_id"),
    "source": ("source", "src"),
    "output": ("output", "hypothesis", "mt", "translation", "hyp", "system_output"),
}
"""Each column's usual headings, of which the first that a table has is read."""
_NEEDED = ("segment", "system", "score")
_UNRATED = re.compile(r"[-–—.?]*|none|null|nan|[#<]?n[/.]?a[>.]?", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class RatingTable(RatingSource):
    columns: Mapping[str, str] = option(COLUMNS, dict)
    lower_is_better: bool | None = option("True for penalties, and by default for `mqm`.", None)

    telltale_columns = HEADINGS["score"]

    def __post_init__(self) -> None:
        super().__post_init__()
        Columns(HEADINGS, self.columns)

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        rows = list(self._rows())
        named = {found.judgment.protocol for found in rows} - {""}
        protocol = self.protocol or (named.pop() if len(named) == 1 else "score")
        sign, direction = self._orientation([found.judgment.score for found in rows], protocol)
        for found in rows:
            yield having(
                found, score=sign * found.judgment.score + 0.0, protocol=protocol, direction=direction
            )

    def _rows(self) -> Iterator[Found[Rating]]:
        columns = Columns(HEADINGS, self.columns)
        for path, sheet in self.sheets(columns.required("system"), quoting="auto"):
            keys = columns.find(sheet, path, _NEEDED)
            implied = MQM if keys["score"] == _MQM_AVERAGE else ""
            for line, cells in sheet.rows:
                row = {role: normalize(cells.get(key, "")) for role, key in keys.items()}
                if _UNRATED.fullmatch(row["score"]):
                    continue
                if (score := parse_number(row["score"])) is None:
                    message = (
                        f"the score {row['score'][:40]!r} is not a number; correct it, or leave it empty"
                    )
                    raise InputError(message, path, line)
                if not row["system"]:
                    raise InputError("the system is empty; fill it in on every row", path, line)
                segment = parse_segment(row["segment"], path, line, self.segment_offset)
                kind = parse_kind(cells.get("judge_kind", ""), self.judge_kind, path, line)
                listed = shares_of(score, read_annotations(cells.get(COLUMN, ""), path, line))
                sittings: dict[str, int] = defaultdict(int)
                for judge, own, spans, protocol in listed or [Annotation("", score, (), implied)]:
                    rating = Rating(
                        segment, row["system"], judge or row["judge"], own + 0.0, protocol, 1, kind, spans
                    )
                    yield Found(
                        path, line, rating, row["document"], row["source"], row["output"], sittings[judge]
                    )
                    sittings[judge] += 1

    def _orientation(self, scores: list[float], protocol: str) -> tuple[int, int]:
        """What to multiply the scores by, and their direction then. MQM penalties often come negated."""
        is_mqm = protocol.lower() == MQM
        if is_mqm and not self.lower_is_better and min(scores, default=0) < 0:
            if max(scores) <= 0:
                return -1, -1
            if self.lower_is_better is None:
                cause = "these MQM scores have both signs, so they are no penalties"
                raise InputError(f"{cause}; set `lower_is_better` to true or false", self.paths[0])
        return 1, -1 if (is_mqm if self.lower_is_better is None else self.lower_is_better) else 1
