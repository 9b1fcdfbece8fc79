"""A suite's own files, beside the folder of its sets."""

from pathlib import Path

from mtdisparity.analysis.suite.analysis import SuiteAnalysis
from mtdisparity.io.tidy import write_tsv
from mtdisparity.report.figures.gallery import FigurePlan, write_plans
from mtdisparity.report.figures.systems import gains_plot
from mtdisparity.report.page import write_suite_page
from mtdisparity.report.suite.figure import sets_plot
from mtdisparity.report.suite.results import SuiteResults
from mtdisparity.report.suite.tables import results_frame, sections
from mtdisparity.report.summary import write_documents
from mtdisparity.study import layout


def write_suite(analysis: SuiteAnalysis, folder: Path) -> None:
    analysis.write(folder / layout.ANALYSIS)
    results = SuiteResults(analysis)
    tables = sections(results)
    write_tsv(results_frame(results), folder / layout.RESULTS_TSV)
    write_documents(results, tables, folder / layout.RESULTS_MARKDOWN, folder / layout.TABLES)
    write_plans(
        results, [FigurePlan("sets", sets_plot), FigurePlan("gains", gains_plot)], folder / layout.FIGURES
    )
    write_suite_page(results, tables, folder / layout.FIGURES, folder / layout.REPORT)
