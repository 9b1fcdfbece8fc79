"""Each gain under each reference alone: does the choice of reference decide which system is better?"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from mtdisparity.analysis.causes.base import SHOWN_ROWS, Cause, Caution
from mtdisparity.analysis.gains import decide_gain
from mtdisparity.analysis.tables import PAIR, where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import signed
from mtdisparity.metrics.base import Lines, Metric
from mtdisparity.stats.counts import Statistics
from mtdisparity.stats.jackknife import jackknife

_KEY = ["metric", *PAIR]
_MEASURED = [*_KEY, "reference", "label", "segments", "gain", "low", "high", "p"]


class ReferenceGains(Cause):
    text_columns = (*_KEY, "label")

    def measure(self) -> pd.DataFrame:
        """A row for each metric, pair of systems and reference. References are numbered from 1."""
        study, settings = self.study, self.settings
        metrics = [
            metric
            for metric in (scores.metric for scores in study.scores.values())
            if "references" in metric.reads + metric.also_reads
            and (settings.rescore_costly or not metric.costly)
        ]
        references = [*study.references, *study.other_references]
        rows = [
            row
            for number, reference in enumerate(references, 1)
            if len(references) > 1 and len(study.order) > 1 and any(reference)
            for row in self._gains_under(number, reference, metrics)
        ]
        gains = pd.DataFrame(rows, columns=_MEASURED)
        return gains.assign(
            sign_depends=_both_signs(gains, gains["gain"]),
            significant_both_ways=_both_signs(gains, gains["gain"].where(gains["p"] < settings.alpha)),
        )

    def cautions(self) -> Iterator[Caution]:
        for metric, scores in self.study.scores.items():
            for (system, baseline), rows in self._reversed_pairs(metric).items():
                ends = rows.loc[[rows["gain"].idxmax(), rows["gain"].idxmin()]].sort_index().itertuples()
                first, second = (
                    f"{signed(scores.direction * r.gain, scores.decimals)} under {r.label}" for r in ends
                )
                yield Caution(
                    f"The reference decides: {self.study.label(system)} against "
                    f"{self.study.label(baseline)} is {scores.label} {first}, but {second}.",
                    (system, baseline),
                    metric,
                    undermines="another reference reverses it" if rows["significant_both_ways"].any() else "",
                    evidence="reference-gains",
                )

    def tables(self) -> dict[str, Table | None]:
        rows, label = [], self.study.label
        for metric in self.found["metric"].unique():
            scores = self.study.scores[metric]
            # The pairs that the references dispute most, and then every gain over the baseline.
            disputed = dict(list(self._reversed_pairs(metric).items())[:SHOWN_ROWS])
            others = where(self.found, metric=metric, baseline=self.study.baseline).groupby(list(PAIR))
            for (system, baseline), pair in (disputed | dict([*others])).items():
                cells = [signed(scores.direction * gain, scores.decimals) for gain in pair["gain"]]
                rows.append([label(system), label(baseline), scores.label, *cells, _dependence(pair.iloc[0])])
        references = [f"Under {name}" for name in self.found["label"].unique()]
        header = ["System", "Against", "Metric", *references, "Sign depends on it"]
        note = (
            "Each difference is scored against one reference alone. A sign that depends on the reference "
            "says more of the references than of the systems. analysis/reference_gains.tsv has every pair, "
            "with intervals."
        )
        table = Table("Gains under each reference", header, rows, [note], folded_from=SHOWN_ROWS)
        return {"reference-gains": table if rows else None}

    def _gains_under(self, number: int, reference: Lines, metrics: list[Metric]) -> Iterator[tuple]:
        study, translated = self.study, np.flatnonzero([bool(line) for line in reference])
        units, about = study.units_of(translated), (number, study.reference_label(number), len(translated))
        alpha, alone = self.settings.alpha, study.texts.against(reference)
        for metric in metrics:
            counts = metric.count(alone).items()
            runs = {
                run: jackknife(Statistics(n[translated], metric.corpus_score), units) for run, n in counts
            }
            for baseline, system in combinations(study.order, 2):
                ours, theirs = ([runs[run] for run in study.runs(name)] for name in (system, baseline))
                paired = study.systems[system].is_paired_with(study.systems[baseline])
                test = decide_gain(ours, theirs, metric.direction, paired)
                yield metric.name, system, baseline, *about, test.gain, *test.interval(alpha), test.p

    def _reversed_pairs(self, metric: str) -> dict[tuple[str, str], pd.DataFrame]:
        """The pairs whose sign depends on the reference, from the one with the largest gain on both sides."""
        pairs = where(self.found, metric=metric, sign_depends=True).groupby(list(PAIR), sort=False)
        return dict(sorted(pairs, key=lambda pair: max(-pair[1]["gain"].max(), pair[1]["gain"].min())))


def _both_signs(pairs: pd.DataFrame, gains: pd.Series) -> pd.Series:
    by_pair = gains.astype(float).groupby([pairs[column] for column in _KEY])
    return (by_pair.transform("min") < 0) & (by_pair.transform("max") > 0)


def _dependence(pair: pd.Series) -> str:
    if pair["significant_both_ways"]:
        return "yes, significantly"
    return "yes" if pair["sign_depends"] else "no"
