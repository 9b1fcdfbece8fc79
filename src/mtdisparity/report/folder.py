"""A comparison as a results folder, written whole or not at all."""

from pathlib import Path

from mtdisparity.io.tidy import write_rows, write_tsv
from mtdisparity.io.versioned import write_record
from mtdisparity.judging.counting import write_judging
from mtdisparity.judgments.aggregate import as_shown, pair_scores, segment_scores, with_judges
from mtdisparity.judgments.model import write_judgments
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.report.comparison import Comparison
from mtdisparity.report.provenance import Provenance, describe_provenance
from mtdisparity.study import layout
from mtdisparity.study.folders import replacing
from mtdisparity.study.model import Study
from mtdisparity.study.provenance import provenance, steps_of
from mtdisparity.study.storage import store_study


def write_folder(comparison: Comparison, folder: Path, sets: bool = True) -> None:
    """Without `sets`, only the files that stand above those of a suite's sets are written."""
    from mtdisparity.report.writing import write_report  # Matplotlib is slow to import.

    analysis = comparison.analysis
    read = [file for study in analysis.suite.studies.values() for file in study.specification.files()]
    with replacing(folder, read) as scratch:
        for name, one in analysis.sets.items() if sets else ():
            own = scratch / layout.SETS / name
            write_report(one, own, write_study(one.study, own))
        write_report(analysis, scratch, None if analysis.sets else write_study(analysis.study, scratch))


def write_study(study: Study, folder: Path) -> Provenance:
    """The texts, the scores, the judgments and the record of the inputs, into a new or empty folder."""
    store_study(study, folder)
    if study.judgments.votes or study.judgments.ratings:
        write_judgments(study.judgments, *(folder / file for file in layout.JUDGMENT_FILES))
    if study.judgments.votes:
        votes, human = VoteTable.of(study.judgments.votes).frame, study.specification.human
        pairs = with_judges(pair_scores(segment_scores(votes, human.margin), human), votes)
        write_tsv(as_shown(pairs), folder / layout.HUMAN)
    write_judging(study, folder)
    record, steps = provenance(study), steps_of(study)
    write_record(folder / layout.PROVENANCE, record)
    if steps:
        write_rows(folder / layout.STEPS, [("step", "seconds", "peak_mb"), *steps])
    return describe_provenance(record, steps)
