"""The words and the table for gains that are mostly spelling."""

from typing import Any

from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import Table
from mtdisparity.display.wording import listed, signed
from mtdisparity.report.results import Results

SPELLING_LINK = "#table-spelling"


def findings(results: Results, system: str) -> list[Any]:
    """The system's rows of `spelling`: the whole before its sets and domains, and the first metric first."""
    return list(where(results.analysis.spelling, system=system, baseline=results.suite.baseline).itertuples())


def kinds_of(row: Any) -> str:
    return listed(row.kinds.split(", "))


def explanation(results: Results, row: Any) -> str:
    """One sentence, with the standard gain and the tested gain without spelling."""
    plain = results.difference(row)
    does = "hides most of" if abs(row.gain) > abs(row.standard_gain) else "accounts for most of"
    does = "reverses" if row.gain * row.standard_gain < 0 else does
    cause = kinds_of(row) + (f", such as {row.example}" if row.example else "")
    subject = f"In {place}, spelling" if (place := _place(row)) else "Spelling"
    return (
        f"{subject} {does} the gap ({cause}): "
        f"without it, {plain.measure} {_standard(results, row)} becomes {plain.estimate}."
    )


def spelling_table(results: Results) -> Table | None:
    rows = [
        [
            *(results.label(row.system), _place(row), plain.measure),
            *(_standard(results, row), plain.cell(), plain.p, kinds_of(row), row.example),
        ]
        for system in results.suite.order[1:]
        for row in findings(results, system)
        for plain in [results.difference(row)]
    ]
    header = ["System", "Only in", "Metric", "Standard Δ", "Δ without spelling", "p", "Left out", "Example"]
    note = (
        f"Against {results.label(results.suite.baseline)}, with the outputs and references all spelt in one "
        "way. For these systems, the verdict and the gate follow the scores without spelling. Every other "
        "table has the standard scores."
    )
    table = Table("Gaps that are mostly spelling", header, rows, [note], important=True)
    return table.without_empty_columns() if rows else None


def _place(row: Any) -> str:
    return f"{row.set} {row.domain}".strip()


def _standard(results: Results, row: Any) -> str:
    return signed(results.directions[row.metric] * row.standard_gain, results.decimals[row.metric])
