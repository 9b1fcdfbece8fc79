"""With raters' labelled errors: which kinds lie behind the segments where a metric opposes them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mtdisparity.analysis.causes.base import SHOWN_ROWS, Cause, Caution
from mtdisparity.analysis.causes.labelled import Labelled, labelled_comparisons
from mtdisparity.analysis.gains import corrected
from mtdisparity.analysis.tables import PAIR, where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import count, file_stem, kind_notes, number, p_value, titled, with_interval
from mtdisparity.judgments.aggregate import by_comparison
from mtdisparity.judgments.votes import JUDGE_NAMES
from mtdisparity.stats.counts import Statistics, gap_in_percent
from mtdisparity.stats.jackknife import decide_rate

COLUMNS = [
    *("judge_kind", "metric", "category", "disputed_n", "disputed", "agreed_n", "agreed"),
    *("difference", "low", "high", "p"),
]


class ErrorKinds(Cause):
    text_columns = ("metric", "category")
    in_verdict = False

    def measure(self) -> pd.DataFrame:
        """Each category's percentage of the penalty by which the raters' loser trails their winner.

        It is given where the metric chose the loser (`disputed`), and where it chose the winner (`agreed`).
        """
        rows = [
            (labelled.kind, metric, *row)
            for labelled in labelled_comparisons(self.study.judgments, self.votes)
            for metric in self.study.scores
            for row in self._shares(labelled, metric)
        ]
        return corrected(pd.DataFrame(rows, columns=COLUMNS), ["judge_kind", "metric"], self.settings)

    def cautions(self) -> Iterator[Caution]:
        found = self._of_first_metric()
        missed = found[(found["difference"] > 0) & (found["p_adjusted"] < self.settings.alpha)]
        for row in (
            missed.sort_values("difference", ascending=False).drop_duplicates("judge_kind").itertuples()
        ):
            yield Caution(
                f"{self.study.scores[row.metric].label} underrates errors labelled {row.category}: they "
                f"make {row.disputed:.0f}% of the gap in penalty where it opposes "
                f"{JUDGE_NAMES[row.judge_kind]}, and {row.agreed:.0f}% where it agrees.",
                metric=row.metric,
                evidence=file_stem("error-kinds", row.judge_kind),
            )

    def tables(self) -> dict[str, Table | None]:
        by_kind = self._of_first_metric().groupby("judge_kind")
        return {file_stem("error-kinds", kind): self._table(kind, found) for kind, found in by_kind}

    def _shares(self, labelled: Labelled, metric: str) -> Iterator[tuple]:
        outcome, segments = (labelled.pairs[name].to_numpy() for name in ("outcome", "segment"))
        rows, places = np.unique(self.votes["segment"].to_numpy(int) - 1), segments - 1
        units, gains = self.study.units_of(rows)[np.searchsorted(rows, places)], np.empty(len(places))
        for (system, baseline), its in by_comparison(labelled.pairs, list(PAIR)).items():
            gains[its] = self.study.scores[metric].gain(system, baseline)[places[its]]
        trail = (labelled.theirs - labelled.ours) * outcome[:, None]
        verdict, total = gains * outcome, trail.sum(axis=1)
        disputed, agreed = sides = verdict < 0, verdict > 0
        if not (disputed.any() and agreed.any()):
            return
        for category, own in zip(labelled.categories, trail.T, strict=True):
            counts = np.column_stack([part * side for side in sides for part in (own, total)])
            test = decide_rate(Statistics(counts, gap_in_percent), segments, units)
            with np.errstate(invalid="ignore", divide="ignore"):
                first, second = (100 * own[side].sum() / total[side].sum() for side in sides)
            tested = test.gain, *test.interval(self.settings.alpha), test.p
            yield category, disputed.sum(), first, agreed.sum(), second, *tested

    def _of_first_metric(self) -> pd.DataFrame:
        return where(self.found, metric=next(iter(self.study.scores), ""))

    def _table(self, kind: str, found: pd.DataFrame) -> Table:
        rows = [
            [
                *(row.category, number(row.disputed, 1), number(row.agreed, 1)),
                *(with_interval(row.difference, row.low, row.high, 1, sign=True), p_value(row.p_adjusted)),
            ]
            for row in found.sort_values("disputed", ascending=False, kind="stable").itertuples()
        ]
        first = found.iloc[0]
        note = (
            "Each kind's share of the penalty by which the worse output trails the better: in the "
            f"{count(first['disputed_n'])} comparisons where {self.study.scores[first['metric']].label} "
            f"opposes {JUDGE_NAMES[kind]}, and in the {count(first['agreed_n'])} where it agrees. The "
            f"difference has its {100 * self.settings.confidence:g}% interval, and p is corrected for the "
            "number of kinds. analysis/error_kinds.tsv has the other metrics."
        )
        header = ["Kind of error", "Disputed, %", "Agreed, %", "TTest", "p"]
        title = titled("Errors behind the disputed segments", kind)
        return Table(title, header, rows, [note, *kind_notes(kind)], folded_from=SHOWN_ROWS)
