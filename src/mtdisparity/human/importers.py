"""Other people's formats as votes: a wide sheet, WMT's five-way rankings, and Appraise's scores."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from mtdisparity.errors import InputError
from mtdisparity.human.votes import HUMAN, SCORE_DIFFERENCE, Vote, iter_votes, parse_row
from mtdisparity.io.numbering import parse_segment
from mtdisparity.io.tables import Row, column_key, parse_number, read_headless, read_sheet

log = logging.getLogger(__name__)
T = TypeVar("T")

_ITEM_TYPES = ("tgt", "bad", "ref", "src", "chk")
"""An output to score, then Appraise's kinds of control."""
_NOT_JUDGES = {
    *("segment", "system", "baseline", "text_hash", "judge_kind", "format_version"),
    *("source", "reference", "hypothesis", "output", "system_output", "baseline_output"),
    *("comment", "comments", "note", "notes", "remark", "remarks"),
    *("total", "sum", "mean", "average", "majority", "human"),
}


@dataclass(frozen=True)
class Source:
    """One entry of the config's `judgments`."""

    paths: Sequence[Path]
    format: str = "votes"
    judge_kind: str = HUMAN
    encoding: str = "utf-8"
    segment_offset: int = 0
    system: str = ""
    baseline: str = ""
    judges: Sequence[str | int] = ()
    languages: Sequence[str] = ()
    extra_systems: Sequence[str] = ()
    tie_band: float = 0
    documents: Path | None = None


class Rating(NamedTuple):
    path: Path
    line: int
    judge: str
    system: str
    segment: int
    score: float
    document: str


def read_long(path: Path, source: Source) -> Iterator[tuple[int, Vote]]:
    return iter_votes(path, source.encoding, source.segment_offset, source.judge_kind)


def read_wide(path: Path, source: Source) -> Iterator[tuple[int, Vote]]:
    """A row a segment and a column a judge, with an empty cell where a judge did not vote."""
    chosen = [column_key(str(judge)) for judge in source.judges]
    sheet = read_sheet(path, ["segment", *chosen], source.encoding)
    if not source.system and "system" not in sheet.columns:
        raise InputError("the sheet has no `system` column; add one, or set `system` in the config", path)
    judges = chosen or [key for key in sheet.columns if key not in _NOT_JUDGES]
    if not judges or "vote" in judges:
        raise InputError("expected a column a judge; for a row a vote, set `format: votes`", path)
    log.info("%s: votes are in the columns %s", path, ", ".join(sheet.columns[key] for key in judges))
    for line, cells in sheet.rows:
        item = {"system": source.system, "baseline": source.baseline} | cells
        for key in filter(cells.get, judges):
            if not chosen and parse_number(cells[key]) is None:
                cause = f"{cells[key][:40]!r} in the column {sheet.columns[key]!r} is not -1, 0 or 1"
                raise InputError(f"{cause}; correct it, or list the judges' columns in `judges`", path, line)
            row = Row(line, item | {"judge": sheet.columns[key], "vote": cells[key]})
            yield line, parse_row(row, path, source.segment_offset, source.judge_kind)


def read_rankings(path: Path, source: Source) -> Iterator[tuple[int, Vote]]:
    """A ranking of five outputs is ten votes. Rank 1 is best, and -1 is no rank."""
    required = ["srclang", "trglang", "srcindex", "judgeid", "system1id", "system1rank", "system2rank"]
    # `Judge ID`, `judge_id` and `judgeId` are one heading here, since WMT's have no separators.
    sheet = read_sheet(path, required, source.encoding, key=lambda text: column_key(text).replace("_", ""))
    slots = [slot for slot in range(1, len(sheet.columns)) if f"system{slot}id" in sheet.columns]
    pairs = [((row.cells["srclang"], row.cells["trglang"]), row) for row in sheet.rows]
    for line, cells in _in_languages(pairs, source, path):
        segment = parse_segment(cells["srcindex"], path, line, source.segment_offset)
        ranked = []
        for slot in slots:
            text = cells.get(f"system{slot}rank", "")
            rank = parse_number(text)
            if not cells[f"system{slot}id"]:
                if text and rank != -1:
                    raise InputError(f"system{slot}Id is empty but has a rank; name the system", path, line)
                continue
            if rank not in (-1, *slots):
                message = f"the rank {text!r} is not 1 to {len(slots)}; correct it, or write -1 for no rank"
                raise InputError(message, path, line)
            if rank is not None and rank > 0:
                ranked.append((cells[f"system{slot}id"], rank))
        for (system, rank), (baseline, other) in combinations(ranked, 2):
            if system != baseline:
                vote = (rank < other) - (rank > other)
                yield line, Vote(segment, system, baseline, cells["judgeid"], vote, "", source.judge_kind)


def read_ratings(source: Source) -> tuple[list[Rating], int]:
    """Appraise's export, cleaned as WMT's organizers do, and the number of scores that a later one replaced.

    Columns: account, system, segment, item type, two languages, score, then in newer exports the document,
    a whole-document flag and error spans; the last two are the start and end time.
    """
    rows = []
    for path in source.paths:
        table = read_headless(path, source.encoding)
        # Titles and a header come before the first row with an item type or a score.
        start = next((index for index, (_, cells) in enumerate(table) if _is_rating(cells)), 0)
        if not table:
            raise InputError("the file is empty; export it again", path)
        for line, cells in table[start:]:
            while not cells[-1]:
                cells.pop()
            if len(cells) < 9:
                message = f"an Appraise export has at least 9 columns, not {len(cells)}; check `format`"
                raise InputError(message, path, line)
            if column_key(cells[3]) not in _ITEM_TYPES:
                known = ", ".join(_ITEM_TYPES).upper()
                raise InputError(f"the item type {cells[3]!r} is not one of {known}; correct it", path, line)
            rows.append(((cells[4], cells[5]), (path, line, cells)))
    timed = []
    for path, line, cells in _in_languages(rows, source, source.paths[0]):
        judge, system, segment, item_type = cells[:4]
        document, whole_document = (cells[7], cells[8].lower() == "true") if len(cells) > 10 else ("", False)
        discarded = "tutorial" in system or "#incomplete" in document or "#dup" in document
        if column_key(item_type) != "tgt" or discarded or whole_document:
            continue
        score, end = parse_number(cells[6]), parse_number(cells[-1])
        if score is None or not 0 <= score <= 100:
            raise InputError(f"the score {cells[6]!r} is not 0 to 100; correct or delete the row", path, line)
        if end is None:
            raise InputError(f"the end time {cells[-1]!r} is not in seconds; export it again", path, line)
        number = parse_segment(segment, path, line, source.segment_offset)
        timed.append((end, Rating(path, line, judge, system, number, score, document)))
    timed.sort(key=lambda entry: entry[0])
    latest = {(rating.judge, rating.system, rating.segment): rating for _, rating in timed}
    return list(latest.values()), len(timed) - len(latest)


def mean_ratings(ratings: Sequence[Rating]) -> dict[int, dict[str, float]]:
    """Each segment's systems, with the mean over their judges."""
    scores: dict[int, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for rating in ratings:
        scores[rating.segment][rating.system].append(rating.score)
    return {
        segment: {system: fmean(values) for system, values in sorted(systems.items())}
        for segment, systems in sorted(scores.items())
    }


def votes_from_scores(scores: dict[int, dict[str, float]], source: Source) -> Iterator[Vote]:
    """One vote for each two systems that were scored on a segment."""
    for segment, systems in scores.items():
        for system, baseline in combinations(systems, 2):
            if system not in source.extra_systems and baseline not in source.extra_systems:
                lead = round(systems[system] - systems[baseline], 9)
                vote = (lead > source.tie_band) - (-lead > source.tie_band)
                yield Vote(segment, system, baseline, SCORE_DIFFERENCE, vote, "", source.judge_kind)


def _is_rating(cells: list[str]) -> bool:
    return len(cells) > 6 and (column_key(cells[3]) in _ITEM_TYPES or parse_number(cells[6]) is not None)


def _in_languages(rows: list[tuple[tuple[str, str], T]], source: Source, path: Path) -> list[T]:
    wanted = tuple(map(column_key, source.languages))
    keys = {pair: tuple(map(column_key, pair)) for pair in sorted({pair for pair, _ in rows})}
    kept = [row for pair, row in rows if not wanted or keys[pair] == wanted]
    others = ", ".join([f"[{', '.join(pair)}]" for pair, key in keys.items() if key != wanted][:12])
    if rows and (not kept or (not wanted and len(set(keys.values())) > 1)):
        raise InputError(f"set `languages` to one of the file's pairs: {others}", path)
    if len(kept) < len(rows):
        log.info("%d row(s) in other languages are left out: %s", len(rows) - len(kept), others)
    return kept


VOTE_READERS = {"votes": read_long, "wide": read_wide, "wmt-ranking": read_rankings}
