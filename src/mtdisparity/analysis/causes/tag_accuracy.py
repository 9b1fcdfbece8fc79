"""With raters' labelled errors: whether our tags find the faults that they are named for."""

import pandas as pd

from mtdisparity.analysis.causes.base import Cause
from mtdisparity.analysis.causes.labelled import labelled_comparisons
from mtdisparity.analysis.tags import TAG_NAMES, Tag, is_large
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import count, file_stem, kind_notes, number, titled, with_interval
from mtdisparity.judgments.votes import JUDGE_NAMES
from mtdisparity.stats.shares import share

COLUMNS = [
    *("judge_kind", "tag", "comparisons", "labelled", "chance"),
    *("tagged", "precision", "precision_low", "precision_high", "recall", "recall_low", "recall_high"),
]
LABELS = {Tag.OMISSION: "omission", Tag.UNTRANSLATED: "untranslated|source language fragment"}
"""The categories of MQM that each tag looks for, as a pattern."""


class TagAccuracy(Cause):
    in_verdict = False

    def measure(self) -> pd.DataFrame:
        """Percentages, over the comparisons that could have the tag: those with a small difference in score.

        A comparison is `labelled` if the raters found more of that error in one output than in the other.
        """
        rows, settings = [], self.analysis.options
        found = labelled_comparisons(self.study.judgments, self.analysis.asked) if self.study.scores else ()
        for kind, pairs, categories, ours, theirs in found:
            main = self.study.main_metric
            small = ~is_large(pairs[f"delta_{main.name}"].to_numpy(), main, settings)
            units, tags = (pairs[column].to_numpy()[small] for column in ("unit", "tags"))
            for tag, pattern in LABELS.items():
                labelled = (ours - theirs)[small][:, categories.str.contains(pattern)].sum(axis=1).round(
                    9
                ) != 0
                if labelled.any():
                    tagged = tags & tag.value > 0
                    precision = share(labelled[tagged], units[tagged], settings.confidence)
                    recall = share(tagged[labelled], units[labelled], settings.confidence)
                    counts = len(units), recall.n, 100 * labelled.mean()
                    rows.append((kind, TAG_NAMES[tag], *counts, *precision, *recall[1:]))
        return pd.DataFrame(rows, columns=COLUMNS)

    def tables(self) -> dict[str, Table | None]:
        by_kind = self.found.groupby("judge_kind")
        return {file_stem("tag-accuracy", kind): self._table(kind, found) for kind, found in by_kind}

    def _table(self, kind: str, found: pd.DataFrame) -> Table:
        rows = [
            [
                *(row.tag, count(row.tagged), count(row.labelled)),
                *(
                    with_interval(row.precision, row.precision_low, row.precision_high, 1),
                    number(row.chance, 1),
                ),
                with_interval(row.recall, row.recall_low, row.recall_high, 1),
                "yes" if row.precision_low > row.chance else "no",
            ]
            for row in found.itertuples()
        ]
        header = ["Tag", "Tagged", "Labelled", "Precision, %", "By chance, %", "Recall, %", "Beats chance"]
        note = (
            f"Among comparisons with a small difference in {self.study.main_metric.label}, one is labelled "
            f"if {JUDGE_NAMES[kind]} marked more of that error in one of its outputs. Recall is the share "
            f"of those that the tag finds. Brackets hold the {self.analysis.interval}."
        )
        return Table(titled("Tags against labelled errors", kind), header, rows, [note, *kind_notes(kind)])
