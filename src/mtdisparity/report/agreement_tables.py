"""Tables of how often metrics side with the votes, and of the tags."""

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.tags import TAG_NAMES
from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.views import ANY_SYSTEM, View
from mtdisparity.display.wording import (
    band_label,
    count,
    counted,
    kind_notes,
    measure_name,
    number,
    titled,
    with_interval,
)
from mtdisparity.judgments.votes import HUMAN, JUDGE_NAMES, MODEL
from mtdisparity.report.results import Results, where

_SECOND_OPINION = {HUMAN: "Another judge", MODEL: "Another pass"}
_TRIVIAL = {
    "always_tie": "Always a tie",
    "coin_flip": "A coin flip",
    "always_winner": "Always the pair's winner",
}


def segment_agreement_table(results: Results, kind: str) -> Table | None:
    pooled = where(results.analysis.segment_agreement, judge_kind=kind, system="")
    if pooled.empty:
        return None
    header = ["Predictor", "n", "Kendall's τ-b", "Accuracy, %", "With calibrated ties, %", "Tie threshold"]
    rows = [
        [
            *(results.metrics[row.metric], count(row.n)),
            with_interval(row.tau_b, row.tau_b_low, row.tau_b_high, 3),
            with_interval(row.accuracy, row.accuracy_low, row.accuracy_high, 1),
            *(number(row.accuracy_calibrated, 1), f"{row.tie_threshold:.3g}"),
        ]
        for row in pooled.itertuples()
    ]
    for row in (twice := where(results.analysis.judge_agreement, judge_kind=kind)).itertuples():
        tau = with_interval(row.tau_b, row.tau_b_low, row.tau_b_high, 3)
        rows.append([_SECOND_OPINION[kind], count(row.n), tau, number(row.accuracy, 1), "", ""])
    first = pooled.iloc[0]
    rows += [[name, count(first["n"]), "", number(first[key], 1), "", ""] for key, name in _TRIVIAL.items()]
    note = (
        "A comparison is two outputs for one segment that were voted on. Accuracy is the share in which the "
        "metric gives the same of three answers: better, worse or tie. Calibration counts gains up to a "
        f"threshold as ties, and picks the threshold on these same votes. Each {results.interval} allows for "
        f"a {results.study.unit}'s serving several pairs. {results.smoothing}"
    ).strip()
    if len(twice):
        note += (
            f" {_SECOND_OPINION[kind]} is one vote set against another on the same two outputs. No metric "
            "can be expected to follow single votes much more closely than that."
        )
    return Table(titled("Agreement by segment", kind), header, rows, [note, *kind_notes(kind)])


def system_agreement_table(results: Results, kind: str) -> Table | None:
    found = where(results.analysis.system_agreement, judge_kind=kind)
    if found.empty:
        return None
    header = ["Metric", "Segments", "Systems", "Pearson's r", "Spearman's ρ", "Accuracy, %", "Pairs inverted"]
    rows = [
        [
            *(results.metrics[row.metric], "all" if row.scope == ALL else "judged", count(row.systems)),
            *(number(row.pearson), number(row.spearman), number(row.accuracy, 1)),
            f"{count(row.inverted)} / {count(row.pairs)}",
        ]
        for row in found.itertuples()
    ]
    measure = measure_name(found["measure"].iloc[0], kind)
    note = f"Each metric is set against the systems' {measure}. Accuracy is over pairs of systems."
    return Table(titled("Agreement by system", kind), header, rows, [note, *kind_notes(kind)])


def gain_bands_table(results: Results, kind: str) -> Table | None:
    bands = where(results.analysis.gain_bands, judge_kind=kind)
    if bands.empty:
        return None
    header = ["Metric", "Gain", "n", "Agreed, %", "Tied, %", "Disagreed, %"]
    rows = [
        [
            *(results.metrics[row.metric], band_label(row.above, row.up_to), count(row.n)),
            *(with_interval(row.agreed, row.low, row.high, 1), number(row.tied, 1), number(row.disagreed, 1)),
        ]
        for row in bands.itertuples()
    ]
    note = f"How often {JUDGE_NAMES[kind]} chose the output with the gain, with the {results.interval}."
    return Table(titled("Agreement by size of gain", kind), header, rows, [note, *kind_notes(kind)])


def tags_table(results: Results, kind: str) -> Table | None:
    metric, settings = results.tag_metric, results.settings
    tags = where(results.analysis.tags, judge_kind=kind, metric=metric)
    if tags.empty:
        return None
    label, large = results.metrics[metric], settings.large_difference * results.points[metric]
    first = tags.iloc[0]
    header = ["Tag", f"Where they disagree, % of {count(first['disagree_n'])}"]
    header += [
        f"Where they agree, % of {count(first['agree_n'])}",
        "More often disputed with the tag, points",
    ]
    rows = [
        [
            Cell(row.tag, view=_tagged(row.tag, kind)),
            with_interval(row.disagree, row.disagree_low, row.disagree_high, 1),
            with_interval(row.agree, row.agree_low, row.agree_high, 1),
            with_interval(row.excess, row.excess_low, row.excess_high, 1, sign=True),
        ]
        for row in tags.itertuples()
    ]
    note = (
        f"Each tag's rate where {label} and {JUDGE_NAMES[kind]} chose opposite outputs, and where they chose "
        f"the same. small-edit is a difference of {large:g} {label} or more from at most "
        f"{counted(settings.small_edit, 'word edit')}; the other tags are faults behind a smaller "
        "difference. The last column sets comparisons with the tag against those without it, among "
        "differences of that size. analysis/tags.tsv has the other metrics."
    )
    return Table(titled("What the slides' explanations cover", kind), header, rows, [note, *kind_notes(kind)])


def _tagged(tag: str, kind: str) -> View | None:
    return (
        View(ANY_SYSTEM, ANY_SYSTEM, kind=kind, show="disagree", tag=tag)
        if tag in TAG_NAMES.values()
        else None
    )
