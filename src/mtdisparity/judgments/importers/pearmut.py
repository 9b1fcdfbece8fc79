"""Pearmut's annotations: its log `data/outputs/CAMPAIGN.jsonl`, or the dashboard's `annotations.json`.

A record is one page as one user sent it. `item` lists its segments, each with `src` and a `tgt` by model,
and `annotation` lists as many scores and error spans by model. Nothing numbers the segments.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.files import read_whole
from mtdisparity.io.lines import normalize
from mtdisparity.io.records import GROUP_COLUMN, json_records
from mtdisparity.io.segments import first_bytes
from mtdisparity.io.tables import parse_number, table_text
from mtdisparity.judgments.importers.annotations import error_span
from mtdisparity.judgments.importers.base import BY_TEXT, Found, RatingSource
from mtdisparity.judgments.ratings import Rating

_RESET = "__RESET__"
"""An `annotation` that voids the earlier ones of its page."""
_FIX = "give the annotations as Pearmut exports them"

Page = tuple[int, dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Pearmut(RatingSource):
    latest_counts = True

    @staticmethod
    def is_export(path: Path) -> bool:
        start = first_bytes(path).replace(b"\0", b"")
        return b'"annotation":' in start and b'"item_i":' in start

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Rating]]:
        rows: list[Found[Rating]] = []
        for path in self.paths:
            for line, page in _pages(path, self.encoding):
                try:
                    rows += self._ratings(page, path, line)
                except (AttributeError, LookupError, TypeError):
                    cause = "the record lacks a `tgt` or an `annotation` for each `item` and model"
                    raise InputError(f"{cause}; {_FIX}", path, line) from None
        protocol = self.protocol or ("esa" if any(row.judgment.spans for row in rows) else "da")
        return (row._replace(judgment=row.judgment._replace(protocol=protocol)) for row in rows)

    def _ratings(self, page: dict[str, Any], path: Path, line: int) -> Iterator[Found[Rating]]:
        judge = normalize(str(page["user_id"]))
        for place, item in enumerate(page["item"]):
            if "tgt" not in item or item.get("validation"):
                continue  # A question about the user, a tutorial or an attention check.
            for model, given in page["annotation"][place].items():
                if given.get("score") is None:
                    continue
                if (score := parse_number(str(given["score"]))) is None:
                    raise InputError(f"the score {given['score']!r} is not a number; correct it", path, line)
                output = item["tgt"] if isinstance(item["tgt"], str) else item["tgt"][model]
                spans = tuple(
                    error_span(span).after_normalizing(output) for span in given.get("error_spans") or ()
                )
                rating = Rating(BY_TEXT, normalize(model), judge, score, "", 1, self.judge_kind, spans)
                yield Found(path, line, rating, "", normalize(item.get("src") or ""), normalize(output))


def _pages(path: Path, encoding: str) -> list[Page]:
    """Those that no reset has voided, without the pages that welcome a user."""
    pages: list[Page] = []
    for line, record in json_records(path, table_text(path, read_whole(path), encoding)):
        if not isinstance(record, dict) or "item_i" not in record:
            raise InputError(f"the record has no `item_i`; {_FIX}", path, line)
        if record.get("annotation") == _RESET:
            keys = [key for key in (GROUP_COLUMN, "user_id", "item_i") if record.get(key) is not None]
            pages = [page for page in pages if any(page[1].get(key) != record[key] for key in keys)]
        elif "annotation" in record and not str(record["item_i"]).startswith("welcome_"):
            pages.append((line, record))
    return pages
