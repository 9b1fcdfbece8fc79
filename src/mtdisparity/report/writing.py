"""Writing the tables, figures and pages of one set, or of a suite above its sets."""

from pathlib import Path

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.writing import write_analysis
from mtdisparity.io.tidy import write_tables, write_tsv
from mtdisparity.processes import usable_processes
from mtdisparity.report.contents import sections
from mtdisparity.report.figures.gallery import drawing_figures
from mtdisparity.report.main_table import results_frame
from mtdisparity.report.page import write_page
from mtdisparity.report.provenance import Provenance
from mtdisparity.report.results import Results
from mtdisparity.report.summary import write_documents
from mtdisparity.report.sweep import write_effects
from mtdisparity.report.verdict import verdict
from mtdisparity.study import layout


def write_report(analysis: Analysis, folder: Path, provenance: Provenance | None = None) -> None:
    """Write analysis/, tables/, figures/, results.tsv, results.md and report.html.

    An experiment that trains may also have paper/, overlap.tsv and sweep/.
    """
    processes = usable_processes()
    write_analysis(analysis, folder / layout.ANALYSIS, processes)
    results = Results(analysis)
    if results.paper:
        write_tables(results.paper, folder / layout.PAPER)
    if not analysis.sets and analysis.study.overlap:
        write_tsv(analysis.overlap, folder / layout.OVERLAP)
    if any(system.change for system in analysis.suite.systems.values()):
        write_effects(analysis, folder / layout.SWEEP)
    verdict(results)  # It may have to score again without spelling, which each worker would then repeat.
    with drawing_figures(results, folder / layout.FIGURES, processes) as pictures:
        tables = sections(results)
        write_tsv(results_frame(results), folder / layout.RESULTS_TSV)
        write_documents(results, tables, folder / layout.RESULTS_MARKDOWN, folder / layout.TABLES)
        write_page(results, tables, pictures, provenance, folder / layout.REPORT)
