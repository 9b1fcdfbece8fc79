"""What the page and results.md open with: the paper's question for its experiment, then the verdict."""

from typing import NamedTuple

from mtdisparity.display.views import View
from mtdisparity.display.wording import HUMAN_NOTE, kind_notes
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.report.paper_story import QUESTION, Paragraph, paper_story
from mtdisparity.report.results import Results
from mtdisparity.report.verdict import Verdict, verdict


class Opening(NamedTuple):
    question: str
    story: list[Paragraph]
    """The answer to the paper's question. Empty for another study."""
    verdict: Verdict
    terms: str
    """Defines what the verdict names, unless the story does."""
    caveats: list[str]
    """Notes that a table needs when it stands alone, and that a document says just once, here."""


def opening(results: Results) -> Opening:
    found = verdict(results)
    story, kinds = paper_story(results), results.judging_kinds
    says_human = any(KIND_LABELS[HUMAN] in sentence for sentence in found.sentences)
    terms = [HUMAN_NOTE] if says_human and not story else []
    if any(line.command for line in found.lines):
        terms.append("DIR stands for the results folder.")
    return Opening(QUESTION, story, found, " ".join(terms), [*kind_notes(*kinds), *results.warnings])


def first_view(results: Results, found: Verdict) -> View:
    """The explorer opens at the verdict's pair, unless only other pairs have votes to show."""
    baseline = results.study.baseline
    judged = [
        View(row.system, row.baseline, kind=row.judge_kind)
        for row in results.analysis.comparisons.itertuples()
    ]
    own = [view for view in judged if view[:2] == (found.system, baseline)]
    return next(iter(own or judged), View(found.system, baseline, found.metric))
