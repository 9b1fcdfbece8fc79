"""Leaks: test lines in a system's training text. Only an experiment that trains has this audit."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mtdisparity.analysis.causes.base import Cause, Caution
from mtdisparity.analysis.overlap import ANY_TEXT, COUNT_COLUMNS, score_columns
from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import count, number, signed
from mtdisparity.io.tidy import read_tsv

MUCH_OVERLAP = 0.1
"""The share of the test set that counts as a leak. Any corpus repeats a few short lines."""
_TEXTS = {"train": "training", "devtest": "devtest", "lm": "LM", ANY_TEXT: "any of these"}


class Leaks(Cause):
    text_columns = ("system", "lines")

    def measure(self) -> pd.DataFrame:
        """The table of `mtdisparity overlap`, with the study's scores with and without those lines."""
        if not self.study.overlap:
            return pd.DataFrame(columns=[*COUNT_COLUMNS, "lines"])
        audit = read_tsv(self.study.overlap, self.text_columns)
        audit = audit[audit["system"].isin(self.study.order)].reset_index(drop=True)
        scores = pd.DataFrame(map(self._scores, audit["system"], audit["lines"]))
        return pd.concat([audit[COUNT_COLUMNS], scores, audit["lines"]], axis=1)

    def cautions(self) -> Iterator[Caution]:
        study, found = self.study, self.found
        own = found[found["text"].isin(("train", "lm")) & (found["references"] >= MUCH_OVERLAP * study.size)]
        worst = own.sort_values("references", ascending=False, kind="stable").drop_duplicates("system")
        seen = worst.set_index("system")["references"]
        for row in worst.itertuples():
            # A leak that the two share flatters both alike.
            rivals = [study.baseline] if row.system != study.baseline else study.order[1:]
            is_unfair = row.references - seen.reindex(rivals).fillna(0).max() >= MUCH_OVERLAP * study.size
            yield Caution(
                f"The {_TEXTS[row.text]} text of {study.label(row.system)} holds {row.references:,} of the "
                f"{row.segments:,} test references.",
                (row.system,),
                undermines=f"{study.label(row.system)} has seen the test references" if is_unfair else "",
                evidence="overlap",
            )

    def tables(self) -> dict[str, Table | None]:
        if self.found.empty:
            return {}
        metrics, rows = self.study.paper_metrics, []
        texts = [text for text in _TEXTS if (self.found["text"] == text).any()]
        for system, of_system in self.found.groupby("system", sort=False):
            found = of_system.set_index("text").reindex(texts)
            cells = [
                f"{count(lines)} / {number(ngrams, 1) or 0}%" if pd.notna(lines) else ""
                for lines, ngrams in zip(found["overlapping"], found["ngrams_4"], strict=True)
            ]
            cells += [
                number(found.loc[ANY_TEXT, metric.name + ending], metric.decimals)
                for metric in metrics
                for ending in ("", "_without")
            ]
            rows.append([self.study.label(system), *cells])
        header = ["System", *(f"In {_TEXTS[text]}: lines / 4-grams" for text in texts)]
        header += [metric.label + ending for metric in metrics for ending in ("", " without")]
        note = (
            "Test lines whose source or reference also occurs in each text, and the share of the references' "
            "4-grams that do. The scores without leave out the lines found in any text of any system."
        )
        return {"overlap": Table("Overlap with the test set", header, rows, [note])}

    def results_columns(self) -> pd.DataFrame:
        """By system, the number of overlapping lines and the main metric's score without them."""
        anywhere = where(self.found, text=ANY_TEXT).set_index("system")
        names = {"overlapping": "overlapping_segments"} if len(anywhere) else {}
        if names and self.study.scores:
            metric = self.study.main_metric.name
            names[f"{metric}_without"] = f"{metric}_without_overlap"
        return anywhere[list(names)].rename(columns=names)

    def results_notes(self) -> list[str]:
        """The same in a sentence, for the foot of the results table."""
        anywhere = where(self.found, text=ANY_TEXT)
        if anywhere.empty:
            return []
        if not (lines := anywhere["overlapping"].max()):
            return ["No test line occurs in the training, devtest or LM text."]
        share = f"{count(lines)} of {count(self.study.size)}"
        note = f"Test lines that also occur in the training, devtest or LM text: {share}."
        for metric in self.study.paper_metrics[:1]:
            if len(change := (anywhere[f"{metric.name}_without"] - anywhere[metric.name]).dropna()):
                ends = dict.fromkeys(signed(end, metric.decimals) for end in (change.min(), change.max()))
                note += f" Without them {metric.label} changes by {' to '.join(ends)}."
        return [note]

    def _scores(self, system: str, lines: str) -> dict[str, float | None]:
        def mean_scores(rows: np.ndarray) -> dict[str, float]:
            runs = self.study.runs(system)
            return {
                name: float(np.mean([scores.corpus(run, rows) for run in runs]))
                for name, scores in self.study.scores.items()
            }

        return score_columns(mean_scores, self.study.size, map(int, lines.split()))
