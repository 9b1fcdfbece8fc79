"""Ratings from several sources, pooled within each protocol and never across two."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from mtdisparity.errors import InputError
from mtdisparity.judgments.importers.base import Found, RatingSource, having
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.ratings import Rating, standardize
from mtdisparity.judgments.vote_table import VoteTable, votes_from_ratings

Scale = tuple[str, str]
"""A kind of judge, and a protocol."""


class RatingPool:
    def __init__(self, result: Judgments) -> None:
        self.result = result
        self.rows: dict[Scale, list[Found[Rating]]] = defaultdict(list)
        self.tie_bands: dict[Scale, float] = defaultdict(float)

    def add(self, rows: Sequence[Found[Rating]], source: RatingSource, with_totals: bool) -> None:
        ratings = [having(row, protocol=row.judgment.protocol.lower()).judgment for row in rows]
        if source.standardize:
            if nameless := next((row for row in rows if not row.judgment.judge), None):
                message = "`standardize` needs each score's judge; add a `judge` column, or remove the option"
                raise InputError(message, nameless.path, nameless.line)
            ratings = standardize(ratings)
        totals = source.system_totals() if with_totals else {}
        for row, rating in zip(rows, ratings, strict=True):
            scale = rating.judge_kind, rating.protocol
            if self.rows[scale] and self.rows[scale][0].judgment.direction != rating.direction:
                cause = f"other {rating.protocol} ratings run in the opposite direction"
                raise InputError(f"{cause}; correct `lower_is_better`, or name another `protocol`", row.path)
            self.rows[scale].append(row if rating is row.judgment else row._replace(judgment=rating))
            self.tie_bands[scale] = max(self.tie_bands[scale], source.tie_band)
            if rating.system in totals:
                self.result.given_totals[*scale, rating.system] = totals[rating.system]

    def finish(self, systems: Collection[str]) -> VoteTable:
        """Add the ratings to the result, and return the votes that they make between `systems`."""
        protocols, votes = defaultdict(list), VoteTable.of()
        for (kind, protocol), rows in self.rows.items():
            ratings = [row.judgment for row in self.without_repeats(rows, self.result.repeats)]
            self.result.ratings += ratings
            votes += votes_from_ratings(ratings, systems, self.tie_bands[kind, protocol])
            protocols[kind].append(protocol)
        for names in protocols.values():
            if len(names) > 1:
                cause = f"The ratings follow several protocols ({', '.join(names)})"
                self.result.warnings.append(f"{cause}. Each casts its own votes; the first ranks systems.")
        return votes

    def without_repeats(self, rows: Sequence[Found[Rating]], rule: str) -> list[Found[Rating]]:
        """Scores by unnamed judges are never repeats."""
        chosen: dict[object, Found[Rating]] = {}
        for index, row in enumerate(rows):
            rating = row.judgment
            may_repeat = rating.judge and rule != "keep"
            about = rating.judge_kind, rating.judge, rating.system, rating.segment, row.sitting
            item = about if may_repeat else index
            if item in chosen and rule == "refuse":
                cause = f"judge {rating.judge!r} scored segment {rating.segment} of {rating.system} twice"
                fix = "remove one score, or set `repeats` to last, first or keep"
                raise InputError(f"{cause}; {fix}", row.path, row.line)
            if item in chosen:
                self.result.counts[rating.judge_kind]["rescored" if rule == "last" else "repeated"] += 1
            if item not in chosen or rule == "last":
                chosen[item] = row
        return list(chosen.values())
