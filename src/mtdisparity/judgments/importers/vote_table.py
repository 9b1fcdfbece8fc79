"""A row a vote: our own format."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from mtdisparity.judgments.importers.base import Found, Source
from mtdisparity.judgments.votes import REQUIRED_COLUMNS, Vote, parse_row


@dataclass(frozen=True, kw_only=True)
class VoteRows(Source[Vote]):
    telltale_columns = ("vote", "baseline")

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Vote]]:
        for path, sheet in self.sheets(REQUIRED_COLUMNS):
            for row in sheet.rows:
                yield Found(path, row.line, parse_row(row, path, self.segment_offset, self.judge_kind))
