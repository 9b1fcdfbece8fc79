"""What a results folder holds of the judgments, and of the judging that a config plans."""

from pathlib import Path

from mtdisparity.io.tidy import write_tsv
from mtdisparity.judging.counting import plan_of
from mtdisparity.judging.drawing import configured_sample
from mtdisparity.judging.folders import CONFIGURED_SAMPLE
from mtdisparity.judging.sample import write_sample
from mtdisparity.judgments.aggregate import as_shown, pair_scores, segment_scores, with_judges
from mtdisparity.judgments.storage import write_judgments
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.study import layout
from mtdisparity.study.model import Study

VOTES, JUDGES = "judging/votes.csv", "judging/judges.tsv"


def store_judgments(study: Study, folder: Path) -> None:
    """human/ and judging/ of a results folder."""
    if study.judgments.votes or study.judgments.ratings:
        write_judgments(study.judgments, *(folder / file for file in layout.JUDGMENT_FILES))
    if study.judgments.votes:
        votes, human = VoteTable.of(study.judgments.votes).frame, study.specification.human
        pairs = with_judges(pair_scores(segment_scores(votes, human.margin), human), votes)
        write_tsv(as_shown(pairs), folder / layout.HUMAN)
    _write_judging(study, folder)


def _write_judging(study: Study, folder: Path) -> None:
    """The sample that a config plans, and the votes on it so far. `folder` may be a scratch folder."""
    context = study.specification.context
    if not (context.database and any(study.source)):
        return
    sample = configured_sample(study)
    write_sample(sample, folder / CONFIGURED_SAMPLE, Path(context.results or folder, CONFIGURED_SAMPLE))
    if sample.database.exists():
        from mtdisparity.judging.results import export_results

        plans = {kind: plan_of(study, sample.database, kind) for kind in KIND_LABELS}
        export_results(plans[HUMAN] or sample, study, plans, folder / VOTES, folder / JUDGES)
