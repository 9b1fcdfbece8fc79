"""Blind spots: what each metric charges for known damage to the baseline's outputs, and for harmless changes.

The changed texts are constructed. They never become systems, and nobody has voted on them.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.analysis.causes.base import Cause, Caution
from mtdisparity.analysis.causes.changes import CHANGES, Change, Line
from mtdisparity.analysis.causes.rescoring import rescorable
from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import count, number, sentence, signed
from mtdisparity.metrics import in_paper_order
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.scores import Scores
from mtdisparity.study.model import Study
from mtdisparity.text.scripts import UNSPACED, main_script
from mtdisparity.text.segmenters import Segmenter

SAMPLE = 500
COLUMNS = [
    *("change", "harmful", "metric", "system", "segments", "changed", "before", "after", "cost"),
    *("segment_cost", "unnoticed", "example_segment", "example_cost", "example_before", "example_after"),
]
MANY_CHANGED = 10
"""Outputs. Damage to fewer may cost nothing by chance."""
_CONSTRUCTED = "These texts are constructed: they are not systems, and nobody has judged them."
_ATTEMPTS = 10
_READABLE = range(25, 121)  # The characters of an example.


class Changed(NamedTuple):
    change: str
    row: int
    text: str


class BlindSpots(Cause):
    text_columns = ("metric", "system", "example_before", "example_after")
    in_verdict = False

    def measure(self) -> pd.DataFrame:
        return _costs_of_changes(self.study, self.analysis.options)

    def cautions(self) -> Iterator[Caution]:
        """Damage that costs nothing, or a harmless change that is worth as much as a significant gain."""
        analysis, label = self.analysis, self.study.label
        for metric, scale in list(analysis.scales.items())[:1]:
            found = where(self.found, metric=metric)
            harmful = found["harmful"].astype(bool)
            for row in found[harmful & (found["cost"] <= 0) & (found["changed"] >= MANY_CHANGED)][
                :1
            ].itertuples():
                yield Caution(
                    f"{scale.label} has a blind spot: {CHANGES[row.change].label} in {count(row.changed)} of "
                    f"{count(row.segments)} outputs of {label(row.system)} does not make its score worse.",
                    metric=metric,
                    evidence="blind-spots",
                )
            gains = where(analysis.differences, metric=metric, scope=ALL, baseline=self.study.baseline)
            best = gains[(gains["p_adjusted"] < analysis.used.alpha) & (gains["gain"] > 0)].sort_values(
                "gain"
            )[-1:]
            for row in found[~harmful].sort_values("cost", key=abs)[-1:].itertuples():
                for lead in best[(best["gain"] - abs(row.cost)).round(scale.decimals) <= 0].itertuples():
                    yield Caution(
                        f"{label(lead.system)}'s gain of {number(lead.gain, scale.decimals)} {scale.label} "
                        f"is no more than typography is worth: {CHANGES[row.change].label} moves the score "
                        f"of {label(row.system)} by {number(abs(row.cost), scale.decimals)}.",
                        metric=metric,
                        evidence="blind-spots",
                    )

    def tables(self) -> dict[str, Table | None]:
        return (
            {"blind-spots": self._costs(), "blind-spot-examples": self._examples()} if len(self.found) else {}
        )

    def _change_in_score(self, cost: float, metric: str) -> str:
        scale = self.analysis.scales[metric]
        return signed(-scale.direction * cost, scale.decimals)

    def _costs(self) -> Table:
        rows, scales = [], self.analysis.scales
        for change, costs in self.found.groupby("change", sort=False):
            cells = map(self._change_in_score, costs["cost"], costs["metric"])
            harm = "damage" if CHANGES[change].harmful else "harmless"
            rows.append([sentence(CHANGES[change].label), harm, count(costs["changed"].iloc[0]), *cells])
        scored, first = list(self.found["metric"].unique()), self.found.iloc[0]
        notes = [
            f"How the score moves when one change is made wherever it can be, in {count(first['segments'])} "
            f"outputs of {self.study.label(first['system'])}. Damage should cost much, and a harmless "
            "change nothing. The shuffle cuts only where the reference has no such pair of words, so it "
            "keeps every match, and BLEU misses it by construction. A random shuffle would cost BLEU "
            f"dearly. {_CONSTRUCTED}"
        ]
        if others := [scale.label for metric, scale in scales.items() if metric not in scored]:
            notes.append(f"Not scored again, being imported or costly: {', '.join(others)}.")
        header = ["Change", "Kind", "Outputs changed", *(scales[metric].heading for metric in scored)]
        return Table("Blind spots: what known damage costs", header, rows, notes)

    def _examples(self) -> Table:
        metric = in_paper_order(self.found["metric"].unique())[0]
        rows = [
            [
                *(sentence(CHANGES[row.change].label), count(row.example_segment)),
                *(row.example_before, row.example_after, self._change_in_score(row.example_cost, metric)),
            ]
            for row in where(self.found, metric=metric).itertuples()
        ]
        header = ["Change", "Segment", "Output", "Changed", f"Δ {self.analysis.scales[metric].heading}"]
        return Table("Blind spots: examples", header, rows, [_CONSTRUCTED], flush_left=True)


def _costs_of_changes(study: Study, settings: Settings) -> pd.DataFrame:
    """A row for each change and metric. A cost is positive where the metric finds the changed text worse.

    `before`, `after` and `cost` are corpus scores of the sample. `segment_cost` is the mean over the changed
    segments, and `unnoticed` the percentage of them that score no worse.
    """
    metrics, seed = rescorable(study, settings), settings.human.seed
    sample = sorted(Random(seed).sample(range(study.size), min(SAMPLE, study.size)))
    changed = list(_change_all(study, sample, seed)) if metrics else []
    texts = Texts(
        {study.baseline: [line.text for line in changed]},
        [[reference[line.row] for line in changed] for reference in study.references],
        [study.source[line.row] for line in changed] if study.texts.source else (),
        study.texts.segmenter_name,
    )
    counts = {s.name: s.metric.count(texts)[study.baseline] for s in metrics} if changed else {}
    rows = []
    for name, change in CHANGES.items():
        places = [place for place, line in enumerate(changed) if line.change == name]
        for scores in metrics if places else ():
            costs = _costs(
                study, scores, sample, [changed[place] for place in places], counts[scores.name][places]
            )
            rows.append({"change": name, "harmful": change.harmful, "metric": scores.name} | costs)
    return pd.DataFrame(rows, columns=COLUMNS)


def _change_all(study: Study, sample: Sequence[int], seed: int) -> Iterator[Changed]:
    texts, output = study.texts, study.outputs[study.baseline]
    spaced = main_script(output) not in UNSPACED
    segments = {
        index: Line(
            output[index],
            texts.output_tokens[study.baseline][index].split(),
            [reference[index].split() for reference in texts.reference_tokens],
            spaced,
        )
        for index in sample
        if output[index]
    }
    for name, change in CHANGES.items():
        for index, text in _apply(change, segments, texts.segmenter, Random(seed)).items():
            yield Changed(name, index, text)


def _apply(change: Change, segments: dict[int, Line], segmenter: Segmenter, random: Random) -> dict[int, str]:
    """The lines that change. A segmenter may cut moved words anew, and such a line is drawn again."""
    done: dict[int, str] = {}
    for _ in range(_ATTEMPTS):
        drawn = {index: change.apply(segment, random) for index, segment in segments.items()}
        drawn = {index: text for index, text in drawn.items() if text != segments[index].text}
        if not (change.keeps_tokens and drawn):
            return done | drawn
        for (index, text), tokens in zip(drawn.items(), segmenter.segment([*drawn.values()]), strict=True):
            if sorted(tokens.split()) == sorted(segments[index].tokens):
                done[index] = text
        segments = {index: segments[index] for index in drawn if index not in done}
    return done


def _costs(
    study: Study, scores: Scores, sample: Sequence[int], changed: Sequence[Changed], counts: np.ndarray
) -> dict[str, Any]:
    system, indices = study.baseline, [line.row for line in changed]
    original = scores.counts[system]
    totals = original[sample].sum(axis=0) + (counts - original[indices]).sum(axis=0)
    before, after = scores.corpus(system, sample), float(scores.metric.corpus_score(totals))
    was = scores.segments[system][indices]
    costs = np.round(scores.direction * (was - scores.metric.segment_scores(counts)), 6)
    # An example is a typical cost on a short line that had something to lose.
    short = np.array([len(study.outputs[system][index]) in _READABLE for index in indices])
    good = scores.direction * (was - np.median(was)) >= 0
    example = np.lexsort([np.abs(costs - np.median(costs[good] if good.any() else costs)), ~good, ~short])[0]
    return {
        "system": system,
        "segments": len(sample),
        "changed": len(changed),
        "before": before,
        "after": after,
        "cost": round(scores.direction * (before - after), 6),
        "segment_cost": costs.mean(),
        "unnoticed": 100 * np.mean(costs <= 0),
        "example_segment": indices[example] + 1,
        "example_cost": costs[example],
        "example_before": study.outputs[system][indices[example]],
        "example_after": changed[example].text,
    }
