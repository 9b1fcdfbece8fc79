"""Which tables a report has, under which heading, by file name without its extension."""

from dataclasses import replace

from mtdisparity.display.tables import Table
from mtdisparity.display.wording import file_stem
from mtdisparity.report import agreement_tables, judged_tables, main_table, paper_tables, score_tables
from mtdisparity.report.breakdown_tables import breakdown_tables
from mtdisparity.report.brief import brief_table
from mtdisparity.report.changes import ngram_table
from mtdisparity.report.metric_ranking_table import metric_ranking_table
from mtdisparity.report.publication import paper_table
from mtdisparity.report.results import Results
from mtdisparity.report.set_tables import suite_tables
from mtdisparity.report.spelling import spelling_table

_MOST_CAUTIONS = 3

Sections = dict[str, dict[str, Table]]


def sections(results: Results) -> Sections:
    found = suite_tables(results) if results.sets else _study_tables(results)
    return {key: {name: table for name, table in tables.items() if table} for key, tables in found.items()}


def _study_tables(results: Results) -> dict[str, dict[str, Table | None]]:
    found: dict[str, dict[str, Table | None]] = {
        "results": {
            "results": main_table.results_table(results)
            if results.metrics or results.judging_kinds
            else brief_table(results),
            "differences": score_tables.differences_table(results),
            "spelling": spelling_table(results),
            "changes": ngram_table(results),
            "forecast": score_tables.forecast_table(results),
            "paper": paper_table(results),
            "scores": score_tables.segmenters_table(results),
        },
        "votes": {},
        "causes": cause_tables(results) | breakdown_tables(results),
        "claims": {
            "claims": paper_tables.claims_table(results),
            "examples": paper_tables.examples_table(results),
            "examples-votes": paper_tables.vote_examples_table(results),
        },
        "experiment": {
            "settings": score_tables.settings_table(results),
            "weights": score_tables.weights_table(results),
        },
    }
    for kind in results.judging_kinds:
        found["votes"] |= {file_stem(name, kind): table for name, table in _of_votes(results, kind).items()}
    for kind in results.kinds:
        found["causes"][file_stem("tags", kind)] = agreement_tables.tags_table(results, kind)
        found["votes"][file_stem("metric-ranking", kind)] = metric_ranking_table(results, kind)
    return found


def cause_tables(results: Results) -> dict[str, Table | None]:
    """A cause that fires unfolds its table, and says so in the first notes."""
    tables: dict[str, Table | None] = {}
    for cause in results.analysis.causes.values():
        cautions = list(cause.cautions())
        for name, table in cause.tables().items():
            said = [caution.text for caution in cautions if caution.evidence == name][:_MOST_CAUTIONS]
            tables[name] = (
                replace(table, notes=[*said, *table.notes], important=True) if table and said else table
            )
    return tables


def _of_votes(results: Results, kind: str) -> dict[str, Table | None]:
    if kind not in results.kinds:
        return {"ranking": judged_tables.ranking_table(results, kind)}
    return {
        "comparisons": judged_tables.comparisons_table(results, kind),
        "ranking": judged_tables.ranking_table(results, kind),
        **{
            f"disparities-{name}": judged_tables.disparities_table(results, kind, name)
            for name in results.metrics
        },
        "system-agreement": agreement_tables.system_agreement_table(results, kind),
        "segment-agreement": agreement_tables.segment_agreement_table(results, kind),
        "gain-bands": agreement_tables.gain_bands_table(results, kind),
    }
