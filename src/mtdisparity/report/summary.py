"""Which tables a run has, and writing them: results.tsv, results.md, and each as Markdown and LaTeX."""

from pathlib import Path

from mtdisparity.io.files import write_lines
from mtdisparity.io.tidy import write_tsv
from mtdisparity.report import agreement_tables, judged_tables, main_table, paper_tables, score_tables
from mtdisparity.report.latex import to_latex
from mtdisparity.report.results import Results
from mtdisparity.report.tables import Table, escape_markdown, to_markdown
from mtdisparity.report.verdict import verdict
from mtdisparity.report.wording import file_stem

_BY_KIND = {
    "comparisons": judged_tables.comparisons_table,
    "ranking": judged_tables.ranking_table,
    "system-agreement": agreement_tables.system_agreement_table,
    "segment-agreement": agreement_tables.segment_agreement_table,
    "gain-bands": agreement_tables.gain_bands_table,
    "tags": agreement_tables.tags_table,
}
_IN_DOCUMENT = ("comparisons", "ranking", "differences", "scores", "overlap", "settings", "examples")


def all_tables(results: Results) -> dict[str, Table]:
    """By file name, without its extension."""
    tables: dict[str, Table | None] = {"results": main_table.results_table(results)}
    for kind in results.kinds:
        tables |= {file_stem(name, kind): build(results, kind) for name, build in _BY_KIND.items()}
        for metric in results.metrics:
            name = file_stem(f"disparities-{metric}", kind)
            tables[name] = judged_tables.disparities_table(results, kind, metric)
    tables |= {
        "claims": paper_tables.claims_table(results),
        "differences": score_tables.differences_table(results),
        "scores": score_tables.segmenters_table(results),
        "overlap": score_tables.overlap_table(results),
        "settings": score_tables.settings_table(results),
        "examples": paper_tables.examples_table(results),
        "examples-votes": paper_tables.vote_examples_table(results),
    }
    return {name: table for name, table in tables.items() if table}


def write_summary(results: Results, tsv: Path, markdown: Path, folder: Path) -> None:
    tables = all_tables(results)
    for name, table in tables.items():
        write_lines(folder / f"{name}.md", to_markdown(table).splitlines())
        write_lines(folder / f"{name}.tex", to_latex(table).splitlines())
    sections = {"Results": to_markdown(tables["results"])}
    sections["Findings"] = "".join(f"- {escape_markdown(finding.text)}\n" for finding in verdict(results))
    sections |= {
        table.title: to_markdown(table) for name, table in tables.items() if name.startswith(_IN_DOCUMENT)
    }
    parts = [f"## {escape_markdown(title)}\n\n{body}" for title, body in sections.items()]
    write_tsv(main_table.results_frame(results), tsv)
    write_lines(markdown, "\n".join([f"# {escape_markdown(results.study.title)}\n", *parts]).splitlines())
