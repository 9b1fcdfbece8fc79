"""Tables of whole systems as they were judged, and of the pairs where a metric says otherwise."""

from collections.abc import Iterator, Mapping

import pandas as pd

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.preferences import ALLOWED, CONFOUNDED, UNNAMED
from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.views import View
from mtdisparity.display.wording import (
    ADJUSTED_NOTE,
    NOT_COMPARED,
    count,
    counted,
    kind_notes,
    measure_label,
    number,
    p_value,
    rating_decimals,
    roughly,
    signed,
    tally,
    titled,
    with_interval,
)
from mtdisparity.judgments.aggregate import POWER
from mtdisparity.judgments.votes import HUMAN, JUDGE_NAMES, KIND_LABELS
from mtdisparity.report.difference import ROUNDING, Difference
from mtdisparity.report.notes import method_note
from mtdisparity.report.results import Results, where
from mtdisparity.report.score_tables import score_cells
from mtdisparity.stats.stopping import CONTINUE, LOOKS

_MOST_PAIRS = 20
_DISPARITIES_SHOWN, _MOST_DISPARITIES = 8, 100
_MEASURE_NOTES = {
    "mean_rating": "The mean rating is the mean of absolute scores, or of their means by domain if known.",
    "win_ratio": "The win ratio is 100 × votes won / (won + lost), over all opponents.",
}


def comparisons_table(results: Results, kind: str) -> Table:
    baseline = results.study.baseline
    pairs = everything = where(results.analysis.comparisons, judge_kind=kind)
    if len(pairs) > _MOST_PAIRS and (pairs["baseline"] == baseline).any():
        pairs = where(pairs, baseline=baseline)
    one_baseline, is_adjusted = (pairs["baseline"] == baseline).all(), (pairs["raters"] == ALLOWED).any()
    header = ["System", "Against", KIND_LABELS[kind], "Adjusted" if is_adjusted else KIND_LABELS[kind], "n"]
    header += ["Won / lost / tied", "Identical", "Judges" if kind == HUMAN else "Passes", "κ", "p", "Verdict"]
    rows = []
    for row in pairs.itertuples():
        difference, view = results.difference(row), View(row.system, row.baseline, kind=kind)
        tested = with_interval(difference.gain, row.low, row.high, sign=True)
        rows.append(
            [
                *(results.label(row.system), "" if one_baseline else results.label(row.baseline)),
                *(
                    difference.change if is_adjusted else "",
                    Cell(tested, significance=difference.significance, view=view),
                ),
                *(count(row.segments), tally(row.wins, row.losses, row.ties)),
                count(row.identical) if pairs["identical"].any() else "",
                *(
                    count(row.judges) if row.judges else "",
                    number(row.kappa),
                    difference.p,
                    _outcome(results, difference),
                ),
            ]
        )
    method = " ".join(_method(results, kind, pairs))
    if len(pairs) < len(everything):
        method += f" analysis/comparisons.tsv has all {count(len(everything))} pairs."
    title = f"Votes against {results.label(baseline)}" if one_baseline else "Votes by pair of systems"
    notes = [method, *filter(None, pairs["caveat"].unique()), *kind_notes(kind)]
    return Table(
        titled(title, kind), header, rows, notes, important=len(rows) == len(everything)
    ).without_empty_columns()


def _method(results: Results, kind: str, pairs: pd.DataFrame) -> Iterator[str]:
    yield f"A segment is won or lost by a margin of {counted(results.settings.human.margin, 'vote')}."
    if "mean_rating" in results.measures(kind):
        yield "Two absolute scores on a segment make one vote."
    if (pairs["raters"] == ALLOWED).any():
        yield ADJUSTED_NOTE
    if (pairs["decision"] == "").any():
        yield method_note(results)
    if (pairs["decision"] != "").any():
        yield "Under the stopping rule, the figures are those of the last look, and allow for all the looks."
    yield results.marks_note
    if (pairs["raters"] == UNNAMED).any():
        yield "Ratings that name no judge get no test. Add a column `judge` with who gave each."
    if (pairs["more_segments"] > 0).any():
        yield f"The segments needed assume that the rates stay as they are, and give {100 * POWER:g}% power."
    if pairs["kappa"].notna().any():
        yield "κ is Fleiss' kappa."
    if pairs["identical"].any():
        yield "Identical outputs are ties that nobody was asked about."


def _outcome(results: Results, difference: Difference) -> str:
    row = difference.row
    if difference.significance:
        side = "better" if difference.significance > 0 else "worse"
        return side if difference.outcome else f"{side} before correction"
    if row.decision:
        return (
            f"judging goes on: look {count(row.look)} of {LOOKS}" if row.decision == CONTINUE else "undecided"
        )
    if row.raters == CONFOUNDED:
        return "no test: each had its own judges"
    if row.raters == UNNAMED:
        return "no test: the ratings name no judge"
    if not difference.is_tested:
        return f"no test on {counted(row.units, row.unit)}"
    if pd.isna(row.more_segments):
        return "not significant: too close to call"
    return f"not significant: about {counted(roughly(int(row.more_segments)), 'more segment')}"


def ranking_table(results: Results, kind: str) -> Table | None:
    measures = results.measures(kind)
    if not set(measures) & set(_MEASURE_NOTES):
        return None
    directions = {measure: results.direction_of(measure, kind) for measure in measures}
    first = measures.columns[0]
    measures = measures.sort_values(first, ascending=directions[first] < 0, kind="stable")
    systems = measures.index
    columns: list[tuple[str, Mapping[str, str]]] = [
        ("System", {system: results.label(system) for system in systems})
    ]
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
    if kind in results.kinds and results.metrics:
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
    found = found.assign(decided=found["p_judges_adjusted"] < results.settings.alpha)
    found, pairs = (
        found.sort_values("decided", ascending=False, kind="stable")[:_MOST_DISPARITIES],
        len(found),
    )
    (label, direction, _, decimals), decided = results.analysis.scales[metric], int(found["decided"].sum())
    is_adjusted = ((found["adjusted"].astype(float) - found["preference"]).abs() >= ROUNDING).any()
    votes_differ = (
        found[["votes_won", "votes_lost"]].to_numpy() != found[["wins", "losses"]].to_numpy()
    ).any()
    header = [f"{label} prefers", "Over", "The votes", "Δ, all", "p", "Δ, judged", "p"]
    header += [
        KIND_LABELS[kind],
        "Adjusted" if is_adjusted else KIND_LABELS[kind],
        "p",
        "Segments",
        "Votes",
        "Significant",
    ]

    def tested(gain: float, p: float, p_adjusted: float, decimals: int = 2, direction: int = 1) -> list[str]:
        return [
            Cell(signed(direction * gain, decimals), significance=results.significance(gain, p, p_adjusted)),
            p_value(p_adjusted),
        ]

    rows = [
        [
            *(results.label(row.system), results.label(row.baseline)),
            Cell(
                "prefer the other" if row.decided else "do not decide",
                view=View(row.system, row.baseline, metric, kind, show="disagree"),
            ),
            *tested(row.gain_all, row.p_all, row.p_all_adjusted, decimals, direction),
            *tested(row.gain_judged, row.p_judged, row.p_judged_adjusted, decimals, direction),
            signed(row.preference) if is_adjusted else "",
            *tested(
                row.preference if pd.isna(row.adjusted) else row.adjusted, row.p_judges, row.p_judges_adjusted
            ),
            tally(row.wins, row.losses, row.ties),
            tally(row.votes_won, row.votes_lost, row.votes_tied) if votes_differ else "",
            "yes" if row.significant else "before correction" if row.significant_uncorrected else "no",
        ]
        for row in found.itertuples()
    ]
    note = (
        f"Pairs in which {label}, on all segments or on the pair's judged ones, leans the other way than "
        f"{JUDGE_NAMES[kind]} do; the clearest first. The votes decide {decided or 'none'} of "
        f"these {len(found)}; the rest may be ties. Counts are won / lost / tied by the first system. "
        f"Each p is corrected over all pairs of systems. {results.marks_note} "
        "Significant means that the votes and a gain both are."
    )
    if len(found) < pairs:
        note += f" analysis/disparities.tsv has all {count(pairs)}."
    return Table(
        titled(f"Where {label} and the votes point opposite ways", kind),
        header,
        rows,
        [note, *kind_notes(kind)],
        important=metric == results.main and decided > 0,
        folded_from=min(decided, _DISPARITIES_SHOWN) or None,
    ).without_empty_columns()
