"""What the page and results.md open with: the paper's finding if this is its experiment, then the verdict."""

from typing import NamedTuple

from mtdisparity.human.votes import HUMAN
from mtdisparity.report.paper_story import Line, paper_story
from mtdisparity.report.results import Results
from mtdisparity.report.verdict import Finding, verdict
from mtdisparity.report.views import View
from mtdisparity.report.wording import kind_notes

_HEADINGS = {"best": "Best system", "metrics": "Metrics", "people": "People", "disparity": "Disparity"}
_CAUTION = "Caution"


class Entry(NamedTuple):
    heading: str
    text: str
    role: str
    view: View | None = None


class Opening(NamedTuple):
    story: list[Line]
    verdict: list[Entry]
    caveats: list[str]
    """Notes that a table needs when it stands alone, and that a document says just once, here."""
    start: View
    """Where the explorer opens."""


def opening(results: Results) -> Opening:
    entries = [_entry(finding) for finding in verdict(results)]
    caveats = [*kind_notes(*results.judging_kinds), *results.warnings]
    unsaid = [caveat for caveat in caveats if not any(caveat in entry.text for entry in entries)]
    entries += [Entry(_CAUTION, caveat, "caution") for caveat in unsaid]
    return Opening(paper_story(results), entries, caveats, _start(results, entries))


def _entry(finding: Finding) -> Entry:
    heading = _HEADINGS.get(finding.role, _CAUTION)
    if finding.role == "people" and finding.kind != HUMAN:
        heading = "A model's votes"
    show = "disagree" if finding.role == "disparity" else ""
    view = finding.pair and View(*finding.pair, finding.metric, finding.kind, show)
    return Entry(heading, finding.text, finding.role, view)


def _start(results: Results, entries: list[Entry]) -> View:
    """A disparity if there is one, or else a pair with votes, or else the best system's."""
    comparisons = results.analysis.comparisons.itertuples()
    views = [
        *(entry.view for entry in entries if entry.role == "disparity"),
        *(View(row.system, row.baseline, kind=row.judge_kind) for row in comparisons),
        *(entry.view for entry in entries),
    ]
    return next(filter(None, views), View("", ""))._replace(show="")
