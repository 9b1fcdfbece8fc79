"""Which tables a run has, and writing them: results.tsv, results.md, and each as Markdown and LaTeX."""

from pathlib import Path

from mtdisparity.files import write_lines
from mtdisparity.report import paper_tables, score_tables
from mtdisparity.report.results import Results
from mtdisparity.report.tables import Table, escape_markdown, to_latex, to_markdown
from mtdisparity.tidy import write_tsv


def all_tables(results: Results) -> dict[str, Table]:
    tables = {
        "results": score_tables.results_table(results),
        "overlap": score_tables.overlap_table(results),
        "settings": score_tables.settings_table(results),
        "differences": score_tables.differences_table(results),
        "scores": score_tables.segmenters_table(results),
        "examples": paper_tables.examples_table(results),
        "vote-examples": paper_tables.vote_examples_table(results),
    }
    return {name: table for name, table in tables.items() if table}


def write_summary(results: Results, tsv: Path, markdown: Path, folder: Path) -> None:
    tables = all_tables(results)
    for name, table in tables.items():
        write_lines(folder / f"{name}.md", to_markdown(table).splitlines())
        write_lines(folder / f"{name}.tex", to_latex(table).splitlines())
    sections = [f"## {escape_markdown(table.title)}\n\n{to_markdown(table)}" for table in tables.values()]
    write_tsv(score_tables.results_frame(results), tsv)
    write_lines(markdown, "\n".join([f"# {escape_markdown(results.study.title)}\n", *sections]).splitlines())
