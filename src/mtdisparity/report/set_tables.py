"""The tables of a suite, by file name without its extension."""

from dataclasses import replace

from mtdisparity.analysis.breakdown import DOMAIN, SET
from mtdisparity.analysis.survey import COUNTS, EVERY_SET
from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import ADJUSTED_NOTE, HUMAN_NOTE, count, file_stem, kind_notes, titled
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.breakdown_tables import part_tables
from mtdisparity.report.brief import brief_table
from mtdisparity.report.publication import paper_table
from mtdisparity.report.results import Results
from mtdisparity.report.score_tables import differences_table, forecast_table
from mtdisparity.report.spelling import spelling_table
from mtdisparity.report.verdict import verdict


def suite_tables(results: Results) -> dict[str, dict[str, Table | None]]:
    """By the page's section, the tables of a suite."""
    first, brief = verdict(results).metric, brief_table(results)
    return {
        "results": {
            "results": replace(
                brief, notes=[*brief.notes, *results.warnings], pieces=_averages_first(results, brief)
            ),
            "differences": differences_table(results),
            **{file_stem("comparisons", kind): _comparisons_table(results, kind) for kind in results.kinds},
            "spelling": spelling_table(results),
            "forecast": forecast_table(results),
            "survey": _survey_table(results, by_set=False),
            "survey-by-set": _survey_table(results, by_set=True),
        },
        "sets": part_tables(results, SET, "set") | part_tables(results, DOMAIN, "domain"),
        "paper": {
            "paper" if metric == first else f"paper-{metric}": paper_table(results, metric)
            for metric in sorted(results.metrics, key=lambda metric: metric != first)
        },
    }


def _averages_first(results: Results, table: Table) -> dict[str, Table]:
    """The sets' columns would push p and the votes off the page, so they get a piece of their own."""
    columns = range(1, len(table.header))
    if not (
        of_sets := [index for index in columns[: len(results.sets)] if table.header[index] in results.sets]
    ):
        return {}
    others = [index for index in columns if index not in of_sets]
    pieces = {"average": table.piece(others, "On average"), "sets": table.piece(of_sets, "In each set")}
    return {name: piece for name, piece in pieces.items() if piece.rows}


def _comparisons_table(results: Results, kind: str) -> Table | None:
    differences = results.against_baseline(kind, votes=True).values()
    is_adjusted = any(one.is_adjusted for one in differences)
    rows = [
        [
            results.label(one.system),
            one.change if is_adjusted else "",
            one.cell(),
            count(one.row.segments),
            one.p,
        ]
        for one in differences
    ]
    header = ["System", KIND_LABELS[kind], "Adjusted" if is_adjusted else KIND_LABELS[kind], "n", "p"]
    note = (
        f"{HUMAN_NOTE} It is averaged over the sets, for the systems that were judged in all of them, with "
        f"the {results.interval}. {results.marks_note}"
    )
    title = titled(f"Votes against {results.label(results.suite.baseline)}", kind)
    notes = [note, *([ADJUSTED_NOTE] if is_adjusted else []), *kind_notes(kind)]
    return Table(title, header, rows, notes).without_empty_columns() if rows else None


def _survey_table(results: Results, by_set: bool) -> Table | None:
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
