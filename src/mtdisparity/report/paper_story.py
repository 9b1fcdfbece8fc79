"""For a run of the paper's experiment: the paper's question, and what this run shows for the paper's pair."""

from typing import NamedTuple

from mtdisparity.analysis.errors import flagged
from mtdisparity.analysis.paper.examples import BASELINE_ROW, SUBMISSION_ROW
from mtdisparity.analysis.trust import JUDGE_ORDER
from mtdisparity.checks.placeholder import placeholders
from mtdisparity.checks.registry import LIMIT
from mtdisparity.display.wording import HUMAN_NOTE, counted, number, signed
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.report.difference import Difference
from mtdisparity.report.results import Results

QUESTION = "Do higher BLEU and RIBES mean a better translation?"
_TERMS = (
    "BLEU (0 to 100) counts the runs of up to four words shared with a reference translation. "
    "RIBES (0 to 100) measures how well the shared words keep the reference's order. "
    f"{HUMAN_NOTE}"
)
_LEANINGS = {1: "favour their system", 0: "favour neither side clearly", -1: "go against their system"}
_STUDIES = (
    "People judged the systems of WMT24 (run config/wmt24.yaml). In WMT25's English to Serbian, a system "
    "with 15 more BLEU was judged far worse (config/wmt25-en-sr.yaml). docs/findings.md has both results."
)


class Paragraph(NamedTuple):
    heading: str
    text: str


def paper_story(results: Results) -> list[Paragraph]:
    """The paragraphs under `QUESTION`. There are none for another study."""
    if not results.paper:
        return []
    published = results.paper.published.set_index("row")
    submission, baseline = published.loc[SUBMISSION_ROW], published.loc[BASELINE_ROW]
    bleu, ribes = (submission[metric] - baseline[metric] for metric in ("bleu", "ribes"))
    paper = (
        f"{submission['citation']} beat the organizers' baseline by {number(bleu)} BLEU and {number(ribes)} "
        f"RIBES on {submission['corpus']}, and people judged their system worse: HUMAN "
        f"{signed(submission['human'])}. These figures are quoted."
    )
    return [
        Paragraph("The paper", paper),
        *_this_run(results, bleu),
        Paragraph("Read on", _STUDIES),
        Paragraph("The measures", _TERMS),
    ]


def _this_run(results: Results, quoted_gain: float) -> list[Paragraph]:
    if not (pair := results.paper_pair) or not (bleu := results.by_metric("bleu", *pair)):
        text = "It lacks one of those two systems, or BLEU, and so cannot repeat that comparison."
        return [Paragraph("This run", text)]
    segments = counted(results.study.size, "segment")
    size = "short of" if bleu.high < quoted_gain else "not significantly short of"
    scores = [
        f"This run sets their system ({results.label(pair[0])}) against that baseline on {segments}.",
        *(f"{gain.finding}." for gain in (bleu, results.by_metric("ribes", *pair)) if gain),
        f"The gain in BLEU is {size} the paper's.",
    ]
    votes = [
        found for kind in JUDGE_ORDER if (found := results.by_votes(kind, *pair)) and found.row.look != 0
    ]
    judgments = [] if any(one.kind == HUMAN for one in votes) else ["No people have judged this pair."]
    judgments += [f"On {counted(one.row.segments, 'judged segment')}, {one.finding}." for one in votes]
    return [
        Paragraph("The scores", " ".join(scores)),
        Paragraph("The errors", _errors(results, pair)),
        Paragraph("The judgments", " ".join(judgments)),
        Paragraph("The finding", _finding(bleu, next(iter(votes), None))),
    ]


def _errors(results: Results, pair: tuple[str, str]) -> str:
    """The paper blames errors that hardly move BLEU. Broken placeholders are the ones that can be counted."""
    ours, theirs = (int(flagged(results.study, system, ["placeholder"])[0].sum()) for system in pair)
    messages = counted(sum(bool(placeholders(line)) for line in results.study.source), "segment")
    return (
        f"Of {messages} with a placeholder, their system breaks {ours} and the baseline {theirs}. That "
        "proves little: it is one run on one test set, and says nothing of the errors that people saw in "
        f"2015. {LIMIT}"
    )


def _finding(bleu: Difference, votes: Difference | None) -> str:
    if votes is None:
        return "Without judgments, this run neither confirms nor refutes it."
    side = 0 if votes.is_reversed_by_judge else votes.outcome
    reason = f"{votes.evidence} {_LEANINGS[side]}"
    if side < 0:
        reason += ", which gains BLEU" if bleu.outcome > 0 else ", but it has no significant gain in BLEU"
    text = f"It {'shows' if bleu.outcome > 0 > side else 'does not show'} here: {reason}."
    return text if votes.kind == HUMAN else f"{text} Only people could confirm or refute it."
