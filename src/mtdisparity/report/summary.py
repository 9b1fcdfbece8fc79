"""Writing the tables: results.tsv, results.md, the verdict, and each table as Markdown and LaTeX."""

from pathlib import Path

from mtdisparity.io.files import write_lines
from mtdisparity.io.tidy import write_tsv
from mtdisparity.report.contents import sections
from mtdisparity.report.latex import to_latex
from mtdisparity.report.main_table import results_frame
from mtdisparity.report.opening import opening
from mtdisparity.report.results import Results
from mtdisparity.report.tables import escape_markdown, to_markdown

_ALWAYS_IN_DOCUMENT = (
    *("comparisons", "ranking", "differences", "scores", "overlap"),
    *("settings", "weights", "examples", "by-domain", "by-document"),
)


def write_summary(results: Results, tsv: Path, markdown: Path, folder: Path) -> None:
    tables = {name: table for section in sections(results).values() for name, table in section.items()}
    for name, table in tables.items():
        write_lines(folder / f"{name}.md", to_markdown(table).splitlines())
        write_lines(folder / f"{name}.tex", to_latex(table).splitlines())
    start = opening(results)
    # `run` prints this file after the results table, whose notes hold the caveats.
    findings = [
        f"- {escape_markdown(entry.text)}" for entry in start.verdict if entry.text not in start.caveats
    ]
    write_lines(folder / "verdict.md", findings)

    parts = [f"# {escape_markdown(results.study.title)}"]
    parts += [f"**{line.heading}.** {escape_markdown(line.text)}" for line in start.story]
    parts += ["## Verdict", "\n".join(f"- {escape_markdown(entry.text)}" for entry in start.verdict)]
    shown = [
        table for name, table in tables.items() if table.important or name.startswith(_ALWAYS_IN_DOCUMENT)
    ]
    for table in sorted(shown, key=lambda table: not table.important):
        parts += [
            f"## {escape_markdown(table.title)}",
            to_markdown(table.without_notes(start.caveats)).rstrip(),
        ]
    write_tsv(results_frame(results), tsv)
    write_lines(markdown, "\n\n".join(parts).splitlines())
