"""A comparison as a results folder, written whole or not at all."""

from pathlib import Path

from mtdisparity.judging.storage import store_judgments
from mtdisparity.report.comparison import Comparison
from mtdisparity.report.provenance import Provenance, describe_provenance
from mtdisparity.study import layout
from mtdisparity.study.folders import replacing
from mtdisparity.study.model import Study
from mtdisparity.study.provenance import write_provenance
from mtdisparity.study.storage import store_study


def write_folder(comparison: Comparison, folder: Path, sets: bool = True) -> None:
    """Without `sets`, only the files that stand above those of a suite's sets are written."""
    from mtdisparity.report.writing import write_report  # Matplotlib is slow to import.

    analysis = comparison.analysis
    read = [file for study in analysis.suite.studies.values() for file in study.specification.files()]
    with replacing(folder, read) as scratch:
        for name, one in analysis.sets.items() if sets else ():
            own = scratch / layout.SETS / name
            write_report(one, own, _write_study(one.study, own))
        write_report(analysis, scratch, None if analysis.sets else _write_study(analysis.study, scratch))


def _write_study(study: Study, folder: Path) -> Provenance:
    """The texts, the scores, the judgments and the record of the inputs, into a new or empty folder."""
    store_study(study, folder)
    store_judgments(study, folder)
    return describe_provenance(*write_provenance(study, folder))
