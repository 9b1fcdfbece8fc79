"""A row a segment and a column a judge, with an empty cell where a judge did not vote."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from mtdisparity.errors import InputError
from mtdisparity.io.tables import Row, column_key, parse_number
from mtdisparity.judgments.importers.base import Found, Source
from mtdisparity.judgments.votes import Vote, parse_row
from mtdisparity.options import option

log = logging.getLogger(__name__)

_NOT_JUDGES = {
    *("segment", "system", "baseline", "text_hash", "judge_kind", "format_version"),
    *("source", "reference", "hypothesis", "output", "system_output", "baseline_output"),
    *("comment", "comments", "note", "notes", "remark", "remarks"),
    *("total", "sum", "mean", "average", "majority", "human"),
}


@dataclass(frozen=True, kw_only=True)
class WideSheet(Source[Vote]):
    system: str = option("What a `wide` sheet with no `system` column judges.", "")
    baseline: str = option("What it was judged against; by default, the experiment's baseline.", "")
    judges: Sequence[str | int] = option(
        "Its columns of votes; by default, all but texts, notes and totals.", ()
    )

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Vote]]:
        chosen = [column_key(str(judge)) for judge in self.judges]
        for path, sheet in self.sheets(["segment", *chosen]):
            if not self.system and "system" not in sheet.columns:
                raise InputError(
                    "the sheet has no `system` column; add one, or set `system` in the config", path
                )
            judges = chosen or [key for key in sheet.columns if key not in _NOT_JUDGES]
            if not judges or "vote" in judges:
                raise InputError("expected a column a judge; for a row a vote, set `format: votes`", path)
            log.info("%s: votes are in the columns %s", path, ", ".join(sheet.columns[key] for key in judges))
            for line, cells in sheet.rows:
                item = {"system": self.system, "baseline": self.baseline or baseline} | cells
                for key in filter(cells.get, judges):
                    if not chosen and parse_number(cells[key]) is None:
                        cause = f"{cells[key][:40]!r} in the column {sheet.columns[key]!r} is not -1, 0 or 1"
                        raise InputError(
                            f"{cause}; correct it, or list the judges' columns in `judges`", path, line
                        )
                    row = Row(line, item | {"judge": sheet.columns[key], "vote": cells[key]})
                    yield Found(path, line, parse_row(row, path, self.segment_offset, self.judge_kind))
