"""Tables of whole systems as they were judged, and of the pairs where a metric says otherwise."""

from typing import Any

from mtdisparity.human.aggregate import POWER
from mtdisparity.human.votes import HUMAN, JUDGE_NAMES, KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.report.findings import open_question
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import Table
from mtdisparity.report.wording import (
    NOT_JUDGED,
    count,
    counted,
    kind_notes,
    measure_label,
    number,
    p_value,
    signed,
    tally,
    titled,
    with_interval,
)

_MOST_PAIRS = 20
_MEASURE_NOTES = {
    "mean_rating": "The mean rating is the mean of absolute scores, or of their means by domain if known.",
    "win_ratio": "The win ratio is 100 × votes won / (won + lost), over all opponents.",
}


def comparisons_table(results: Results, kind: str) -> Table:
    settings, baseline = results.settings, results.study.baseline
    pairs = everything = where(results.analysis.comparisons, judge_kind=kind)
    if len(pairs) > _MOST_PAIRS and (pairs["baseline"] == baseline).any():
        pairs = where(pairs, baseline=baseline)
    one_baseline = (pairs["baseline"] == baseline).all()
    header = ["System", "Against", KIND_LABELS[kind], "n", "Won / lost / tied", "Identical"]
    header += ["Judges" if kind == HUMAN else "Passes", "κ", "p, sign", "p, bootstrap", "Verdict"]
    rows = [
        [
            *(results.label(row.system), "" if one_baseline else results.label(row.baseline)),
            with_interval(row.preference, row.low, row.high, sign=True),
            *(count(row.segments), tally(row.wins, row.losses, row.ties)),
            *(
                count(row.identical) if pairs["identical"].any() else "",
                count(row.judges) if row.judges else "",
            ),
            *(number(row.kappa), p_value(row.p_sign), p_value(row.p_bootstrap), _verdict(row)),
        ]
        for row in pairs.itertuples()
    ]
    share = f" of {100 * settings.sample_fraction:g}% of them" if settings.sample_fraction < 1 else ""
    method = (
        f"A segment is won or lost by a margin of {counted(settings.margin, 'vote')}. The {results.interval} "
        f"is a bootstrap over segments, {count(settings.human_draws)} draws{share}; p is uncorrected. A "
        f"comparison is settled once the sign test and the interval both rule out a tie. The segments needed "
        f"for that assume that the rates stay as they are, and give {100 * POWER:g}% power."
    )
    if pairs["kappa"].notna().any():
        method += " κ is Fleiss' kappa."
    if pairs["identical"].any():
        method += " Identical outputs are ties that nobody was asked about."
    if "mean_rating" in results.measures(kind):
        method += " Two absolute scores on a segment make one vote."
    if len(pairs) < len(everything):
        method += f" analysis/comparisons.tsv has all {len(everything)} pairs."
    title = f"Votes against {results.label(baseline)}" if one_baseline else "Votes by pair of systems"
    return Table(titled(title, kind), header, rows, [method, *kind_notes(kind)]).without_empty_columns()


def ranking_table(results: Results, kind: str) -> Table | None:
    measures = results.measures(kind)
    if not set(measures) & set(_MEASURE_NOTES):
        return None
    measures = measures.sort_values(measures.columns[0], ascending=False, kind="stable")
    scopes = [results.scores(scope).reindex(measures.index) for scope in (ALL, kind)]
    header = ["System", *(measure_label(measure, kind) for measure in measures)]
    header += [f"{label}{scope}" for label in results.metrics.values() for scope in ("", ", judged")]
    rows = [
        [
            results.label(system),
            *(
                (signed if measure == "preference" else number)(score)
                or (NOT_JUDGED if system in results.study.systems else "")
                for measure, score in judged.items()
            ),
            *(number(scores.loc[system, metric]) for metric in results.metrics for scores in scopes),
        ]
        for system, judged in measures.iterrows()
    ]
    segments = where(results.analysis.systems, scope=kind, metric="bleu")["segments"].max()
    notes = [_MEASURE_NOTES[measure] for measure in measures if measure in _MEASURE_NOTES]
    notes.append(
        f"Each metric is given on the whole test set, and on the {counted(segments, 'judged segment')}."
    )
    return Table(titled("Systems as judged", kind), header, rows, [" ".join(notes), *kind_notes(kind)])


def disparities_table(results: Results, kind: str, metric: str) -> Table | None:
    found, label = (
        where(results.analysis.disparities, judge_kind=kind, metric=metric),
        results.metrics[metric],
    )
    if found.empty:
        return None
    votes_differ = (found["votes_won"] != found["wins"]).any() or (
        found["votes_lost"] != found["losses"]
    ).any()
    header = [
        f"{label} prefers",
        "Votes prefer",
        "Gain, all",
        "p",
        "Gain, judged",
        "p",
        KIND_LABELS[kind],
        "p",
    ]
    header += ["Segments", "Votes", "Significant"]
    rows = [
        [
            *(results.label(row.system), results.label(row.baseline)),
            *(signed(row.gain_all), p_value(row.p_all_adjusted)),
            *(signed(row.gain_judged), p_value(row.p_judged_adjusted)),
            *(signed(row.preference), p_value(row.p_judges_adjusted), tally(row.wins, row.losses, row.ties)),
            tally(row.votes_won, row.votes_lost, row.votes_tied) if votes_differ else "",
            "yes" if row.significant else "before correction" if row.significant_uncorrected else "no",
        ]
        for row in found.itertuples()
    ]
    note = (
        f"Pairs in which {label}, on all segments or on the pair's judged ones, prefers the system that "
        f"{JUDGE_NAMES[kind]} do not; the clearest first. Counts are won / lost / tied by the first system. "
        f"Each p has {results.correction} over all pairs: a paired bootstrap for {label}, a sign test over "
        "segments for the votes. Significant means that the p of the votes and of a gain are below "
        f"{results.settings.alpha:g}."
    )
    title = titled(f"Where {label} and the votes point opposite ways", kind)
    return Table(title, header, rows, [note, *kind_notes(kind)]).without_empty_columns()


def _verdict(comparison: Any) -> str:
    if comparison.settled:
        return "better" if comparison.preference > 0 else "worse"
    return f"open: {open_question(comparison).removesuffix(' would settle it')}"
