"""The tables of a suite, by file name without its extension."""

from dataclasses import replace

import pandas as pd

from mtdisparity.analysis.breakdown import DOMAIN, SET
from mtdisparity.analysis.suite.survey import COUNTS, EVERY_SET
from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import ADJUSTED_NOTE, HUMAN_NOTE, count, file_stem, kind_notes, titled
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.report.breakdown_tables import part_tables
from mtdisparity.report.brief import brief_table
from mtdisparity.report.publication import paper_table
from mtdisparity.report.score_tables import differences_table, forecast_table
from mtdisparity.report.suite.results import SuiteResults
from mtdisparity.report.verdict import verdict


def sections(results: SuiteResults) -> dict[str, dict[str, Table]]:
    first, brief = verdict(results).metric, brief_table(results)
    found: dict[str, dict[str, Table | None]] = {
        "results": {
            "results": replace(brief, notes=[*brief.notes, *results.warnings]),
            "differences": differences_table(results),
            **{file_stem("comparisons", kind): _comparisons_table(results, kind) for kind in results.kinds},
            "forecast": forecast_table(results),
            "survey": _survey_table(results, by_set=False),
            "survey-by-set": _survey_table(results, by_set=True),
        },
        "parts": part_tables(results, SET, "set") | part_tables(results, DOMAIN, "domain"),
        "paper": {
            "paper" if metric == first else f"paper-{metric}": paper_table(results, metric)
            for metric in sorted(results.metrics, key=lambda metric: metric != first)
        },
    }
    return {key: {name: table for name, table in tables.items() if table} for key, tables in found.items()}


def results_frame(results: SuiteResults) -> pd.DataFrame:
    """The content of results.tsv: a row a system, with each metric's average and its score in each set."""
    order, baseline = results.subject.order, results.subject.baseline
    frame = results.scores().reindex(order).rename_axis(index="system", columns=None)
    frame.insert(0, "label", list(map(results.label, order)))
    if results.scores(column="sd").notna().any(axis=None):
        frame = frame.join(results.scores(column="sd").add_suffix("_sd"))
    if len(
        votes := where(results.analysis.comparisons, judge_kind=HUMAN, baseline=baseline).set_index("system")
    ):
        names = {"preference": "human", **{name: f"human_{name}" for name in ("adjusted", "low", "high")}}
        frame = frame.join(votes[list(names)].rename(columns=names))
    for metric in results.metrics:
        in_sets = results.set_scores(metric).add_prefix(f"{metric}_")
        # A set named `sd` would otherwise take the standard deviation's column.
        frame = frame.join(in_sets.rename(columns={name: f"{name}_set" for name in frame}))
    return frame.assign(lacks=[", ".join(results.subject.lacking(system)) for system in order]).reset_index()


def _comparisons_table(results: SuiteResults, kind: str) -> Table | None:
    contests = results.against_baseline(kind, votes=True).values()
    is_adjusted = any(one.is_adjusted for one in contests)
    rows = [
        [
            results.label(one.system),
            one.change if is_adjusted else "",
            one.cell(),
            count(one.row.segments),
            one.p,
        ]
        for one in contests
    ]
    header = ["System", KIND_LABELS[kind], "Adjusted" if is_adjusted else KIND_LABELS[kind], "n", "p"]
    note = (
        f"{HUMAN_NOTE} It is averaged over the sets, for the systems that were judged in all of them, with "
        f"the {results.interval}. {results.marks_note}"
    )
    title = titled(f"Votes against {results.label(results.subject.baseline)}", kind)
    notes = [note, *([ADJUSTED_NOTE] if is_adjusted else []), *kind_notes(kind)]
    return Table(title, header, rows, notes).without_empty_columns() if rows else None


def _survey_table(results: SuiteResults, by_set: bool) -> Table | None:
    survey = results.analysis.survey
    found = where(survey, metric=results.main) if by_set else where(survey, set=EVERY_SET)
    rows = [
        [
            row["set"] if by_set else results.metrics.get(row["metric"], row["metric"]),
            *(count(row[n]) for n in COUNTS),
        ]
        for row in found.to_dict("records")
    ]
    if not rows:
        return None
    header = [
        "Judged pairs",
        "Significant gains",
        "People lean against",
        "Significantly against",
        "Significantly with",
    ]
    note = (
        "Every pair of systems that people judged in a set. The last three columns count among the "
        f"significant gains. Significant means p < {results.settings.alpha:g} after {results.correction} "
        "within the set. The pairs are not independent: one system that people like can account for many."
    )
    title = "How often do people oppose a significant gain?"
    if by_set:
        return Table(f"The same for {results.metrics[results.main]}, by set", ["Set", *header], rows, [note])
    return Table(title, ["Metric", *header], rows, [note], important=True)
