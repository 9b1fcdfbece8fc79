"""WMT's relative rankings: rows of five outputs until 2014, and of two in 2015 and 2016."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.io.numbering import parse_segment
from mtdisparity.io.tables import Row, column_key, parse_number
from mtdisparity.judgments.importers.base import LANGUAGES, Found, Source, in_languages
from mtdisparity.judgments.votes import Vote
from mtdisparity.options import option

_REQUIRED = ["srclang", "trglang", "srcindex", "judgeid", "system1id", "system1rank", "system2rank"]
_RANKS_ON_SCREEN = 5
_NO_RANK = -1


@dataclass(frozen=True, kw_only=True)
class WmtRanking(Source[Vote]):
    """Each two ranked outputs are a vote. Rank 1 is best, and `A+B` names two systems with one output."""

    languages: Sequence[str] = option(LANGUAGES, (), min_length=2, max_length=2)

    def read(self, systems: Collection[str], baseline: str) -> Iterator[Found[Vote]]:
        whole_names = {*systems, *self.extra_systems, *self.aliases}
        # `Judge ID`, `judge_id` and `judgeId` are one heading here, since WMT's have no separators.
        for path, sheet in self.sheets(_REQUIRED, key=lambda text: column_key(text).replace("_", "")):
            slots = [slot for slot in range(1, len(sheet.columns)) if f"system{slot}id" in sheet.columns]
            rows = [((row.cells["srclang"], row.cells["trglang"]), row) for row in sheet.rows]
            seen = set()
            for row in in_languages(rows, self.languages, path):
                segment = parse_segment(row.cells["srcindex"], path, row.line, self.segment_offset)
                judge = normalize(row.cells["judgeid"])
                ranks = [
                    (system, rank)
                    for name, rank in _ranks(row, slots, path)
                    for system in ([name] if name in whole_names else name.split("+"))
                ]
                for (system, rank), (other, other_rank) in combinations(ranks, 2):
                    # In rows of two, `A+B` comes back beside each other output of its ranking.
                    pair = (
                        row.cells.get("rankingid") or row.line,
                        judge,
                        segment,
                        frozenset((system, other)),
                    )
                    if system != other and pair not in seen:
                        seen.add(pair)
                        vote = (rank < other_rank) - (rank > other_rank)
                        yield Found(
                            path, row.line, Vote(segment, system, other, judge, vote, "", self.judge_kind)
                        )


def _ranks(row: Row, slots: Sequence[int], path: Path) -> Iterator[tuple[str, float]]:
    worst = _RANKS_ON_SCREEN if len(slots) == 2 else len(slots)
    for slot in slots:
        name, text = normalize(row.cells[f"system{slot}id"]), row.cells.get(f"system{slot}rank", "")
        rank = parse_number(text)
        if rank == _NO_RANK or not (name or text):
            continue
        if not name:
            raise InputError(f"system{slot}Id is empty but has a rank; name the system", path, row.line)
        if rank is None or rank not in range(1, worst + 1):
            message = f"the rank {text!r} is not 1 to {worst}; correct it, or write -1 for no rank"
            raise InputError(message, path, row.line)
        yield name, rank
