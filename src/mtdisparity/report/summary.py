"""Writing results.md, the verdict, the methods, and each table as Markdown and LaTeX."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from mtdisparity.display.latex import escape_latex, to_latex
from mtdisparity.display.tables import Table, escape_markdown, markdown_code, to_markdown
from mtdisparity.io.files import write_lines
from mtdisparity.report.opening import opening
from mtdisparity.report.publication import methods
from mtdisparity.report.results import Results
from mtdisparity.report.verdict import Verdict

_ALWAYS_IN_DOCUMENT = (
    *("comparisons", "ranking", "differences", "scores", "overlap"),
    *("settings", "weights", "examples", "by-domain", "by-set"),
)


def _write_table(table: Table, folder: Path, name: str) -> None:
    write_lines(folder / f"{name}.md", _markdown(table).splitlines())
    floats = (replace(one, title=": ".join(filter(None, [table.title, one.title]))) for one in table.split())
    write_lines(folder / f"{name}.tex", "\n".join(map(to_latex, floats)).splitlines())


def _markdown(table: Table) -> str:
    return "\n".join(
        f"**{escape_markdown(one.title)}**\n\n" * bool(one.title) + to_markdown(one) for one in table.split()
    )


def write_documents(
    results: Results, by_section: Mapping[str, Mapping[str, Table]], markdown: Path, folder: Path
) -> None:
    tables = {name: table for section in by_section.values() for name, table in section.items()}
    for name, table in tables.items():
        _write_table(table, folder, name)
    start, paragraph = opening(results), methods(results)
    write_lines(folder / "verdict.md", verdict_markdown(start.verdict).splitlines())
    write_lines(folder / "methods.md", [escape_markdown(paragraph)])
    write_lines(folder / "methods.tex", [escape_latex(paragraph)])

    parts = [f"# {escape_markdown(results.suite.title)}"]
    parts += [f"## {start.question}"] if start.story else []
    parts += [f"**{line.heading}.** {escape_markdown(line.text)}" for line in start.story]
    parts += [
        "## Verdict",
        verdict_markdown(start.verdict),
        *map(escape_markdown, filter(None, [start.terms, *start.caveats])),
    ]
    shown = [
        table for name, table in tables.items() if table.important or name.startswith(_ALWAYS_IN_DOCUMENT)
    ]
    for table in sorted(shown, key=lambda table: not table.important):
        parts += [
            f"## {escape_markdown(table.title)}",
            _markdown(table.without_notes(start.caveats)).rstrip(),
        ]
    write_lines(markdown, "\n\n".join([*parts, "## Methods", escape_markdown(paragraph)]).splitlines())


def verdict_markdown(found: Verdict) -> str:
    lines = [f"- {escape_markdown(line.text)} {markdown_code(line.command)}".rstrip() for line in found.lines]
    return "\n".join([f"**{escape_markdown(found.answer)}**", "", *lines]).rstrip()
