"""Tables of whole systems as they were judged, and of the pairs where a metric says otherwise."""

from typing import Any

from mtdisparity.human.aggregate import POWER
from mtdisparity.human.votes import HUMAN, JUDGE_NAMES, KIND_LABELS
from mtdisparity.meta.systems import ALL
from mtdisparity.report.findings import open_question
from mtdisparity.report.results import Results, where
from mtdisparity.report.score_tables import score_cells
from mtdisparity.report.tables import Cell, Table
from mtdisparity.report.views import View
from mtdisparity.report.wording import (
    NOT_COMPARED,
    count,
    counted,
    kind_notes,
    measure_label,
    number,
    p_value,
    rating_decimals,
    signed,
    tally,
    titled,
    with_interval,
)

_MOST_PAIRS = 20
_DISPARITIES_SHOWN = 8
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
    standings = list(map(results.standing, pairs["preference"], pairs["p_sign"], pairs["p_adjusted"]))
    rows = [
        [
            *(results.label(row.system), "" if one_baseline else results.label(row.baseline)),
            Cell(
                with_interval(row.preference, row.low, row.high, sign=True),
                standing=row.standing,
                view=View(row.system, row.baseline, kind=kind),
            ),
            *(count(row.segments), tally(row.wins, row.losses, row.ties)),
            *(
                count(row.identical) if pairs["identical"].any() else "",
                count(row.judges) if row.judges else "",
            ),
            *(number(row.kappa), p_value(row.p_sign), p_value(row.p_bootstrap), _verdict(row)),
        ]
        for row in pairs.assign(standing=standings).itertuples()
    ]
    share = f" of {100 * settings.sample_fraction:g}% of them" if settings.sample_fraction < 1 else ""
    method = (
        f"A segment is won or lost by a margin of {counted(settings.margin, 'vote')}. The {results.interval} "
        f"is a bootstrap over segments, {count(settings.human_draws)} draws{share}; p is uncorrected. "
        f"By the sign test, {results.marks_note}"
    )
    if pairs["more_segments"][[not standing for standing in standings]].notna().any():
        method += (
            f" The segments needed assume that the rates stay as they are, and give {100 * POWER:g}% power."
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
    notes, important = [method, *kind_notes(kind)], len(rows) == len(everything)
    return Table(titled(title, kind), header, rows, notes, important=important).without_empty_columns()


def ranking_table(results: Results, kind: str) -> Table | None:
    measures = results.measures(kind)
    if not set(measures) & set(_MEASURE_NOTES):
        return None
    directions = {measure: results.direction_of(measure, kind) for measure in measures}
    first = measures.columns[0]
    measures = measures.sort_values(first, ascending=directions[first] < 0, kind="stable")
    systems = measures.index
    columns = [("System", {system: results.label(system) for system in systems})]
    for measure, scores in measures.items():
        decimals, show = (2, signed) if measure == "preference" else (rating_decimals(scores), number)
        cells = score_cells(scores, decimals, directions[measure], show=show)
        columns.append(
            (measure_label(measure, kind), dict.fromkeys(results.study.systems, NOT_COMPARED) | cells)
        )
    for metric, label in results.metrics.items():
        for scope, ending in ((ALL, ""), (kind, ", judged")):
            scores = results.scores(scope)[metric].reindex(systems)
            columns.append(
                (label + ending, score_cells(scores, results.decimals[metric], results.directions[metric]))
            )
    rows = [[cells.get(system, "") for _, cells in columns] for system in systems]
    segments = where(results.analysis.systems, scope=kind)["segments"].max()
    notes = [_MEASURE_NOTES[measure] for measure in measures if measure in _MEASURE_NOTES]
    if min(directions.values()) < 0:
        notes.append("These ratings are penalties, so lower is better.")
    if kind in results.kinds:
        notes.append(
            f"Each metric is given on the whole test set, and on the {counted(segments, 'judged segment')}."
        )
    notes.append("Bold is the best.")
    header = [heading for heading, _ in columns]
    return Table(
        titled("Systems as judged", kind), header, rows, [" ".join(notes), *kind_notes(kind)], important=True
    ).without_empty_columns()


def disparities_table(results: Results, kind: str, metric: str) -> Table | None:
    found = where(results.analysis.disparities, judge_kind=kind, metric=metric)
    if found.empty:
        return None
    found = found.assign(decided=results.decided(found)).sort_values(
        "decided", ascending=False, kind="stable"
    )
    label, decided = results.metrics[metric], int(found["decided"].sum())
    votes_differ = (
        found[["votes_won", "votes_lost"]].to_numpy() != found[["wins", "losses"]].to_numpy()
    ).any()
    header = [f"{label} prefers", "Over", "The votes", "Gain, all", "p", "Gain, judged", "p"]
    header += [KIND_LABELS[kind], "p", "Segments", "Votes", "Significant"]

    def tested(gain: float, p: float, p_adjusted: float, decimals: int) -> list[str]:
        return [
            Cell(signed(gain, decimals), standing=results.standing(gain, p, p_adjusted)),
            p_value(p_adjusted),
        ]

    rows = [
        [
            *(results.label(row.system), results.label(row.baseline)),
            Cell(
                "prefer the other" if row.decided else "do not decide",
                view=View(row.system, row.baseline, metric, kind, show="disagree"),
            ),
            *tested(row.gain_all, row.p_all, row.p_all_adjusted, results.decimals[metric]),
            *tested(row.gain_judged, row.p_judged, row.p_judged_adjusted, results.decimals[metric]),
            *tested(row.preference, row.p_judges, row.p_judges_adjusted, 2),
            tally(row.wins, row.losses, row.ties),
            tally(row.votes_won, row.votes_lost, row.votes_tied) if votes_differ else "",
            "yes" if row.significant else "before correction" if row.significant_uncorrected else "no",
        ]
        for row in found.itertuples()
    ]
    note = (
        f"Pairs in which {label}, on all segments or on the pair's judged ones, leans the other way than "
        f"{JUDGE_NAMES[kind]} do; the clearest first. The votes decide {decided or 'none'} of "
        f"{len(found)}, by a sign test over segments; the rest may be ties. Counts are won / lost / tied by "
        "the first system. "
        f"Each p is corrected. {results.marks_note} Significant means that the votes and a gain both are."
    )
    return Table(
        titled(f"Where {label} and the votes point opposite ways", kind),
        header,
        rows,
        [note, *kind_notes(kind)],
        important=metric == results.main and decided > 0,
        folded_from=min(decided, _DISPARITIES_SHOWN) or None,
    ).without_empty_columns()


def _verdict(comparison: Any) -> str:
    if not comparison.standing:
        return f"not significant: {open_question(comparison).removesuffix(' would decide it')}"
    side = "better" if comparison.standing > 0 else "worse"
    return side if abs(comparison.standing) == 2 else f"{side} before correction"
