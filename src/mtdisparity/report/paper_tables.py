"""What the slides print, beside what is computed here: their results, worked examples and claims."""

from collections import Counter

import pandas as pd

from mtdisparity.analysis.paper.claims import NOT_TESTABLE, SLIDES_SEGMENT_GAIN
from mtdisparity.display.tables import Table, true_minus
from mtdisparity.display.wording import NOT_JUDGED, counted, kind_notes, listed, number, signed, titled
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.report.results import Results

SLIDES_COLUMNS = {"ribes": "RIBES", "bleu": "BLEU", "human": "HUMAN"}
UNRELIABLE_GAINS = {"bleu": SLIDES_SEGMENT_GAIN}
_DSC_NOTE = (
    "The DSC example does not reproduce, although the same steps give every figure of the 0.005% one. The "
    "slide gives the hypothesis the higher RIBES, and here the baseline has it. Its two RIBES values may be "
    "swapped, but that is not proven and would not explain its BLEU. Nothing was tuned toward the slide."
)
_OUTCOMES = {1: "win", 0: "tie", -1: "loss"}


def column_order(results: Results) -> list[str]:
    """The order chosen, except that the default metrics stand as on the slides."""
    chosen = list(results.metrics)
    if tuple(chosen[: len(DEFAULT_METRICS)]) != DEFAULT_METRICS:
        return chosen
    return [metric for metric in dict.fromkeys([*SLIDES_COLUMNS, *chosen]) if metric in chosen]


def quoted_figures(results: Results) -> pd.DataFrame:
    """The slides' row for each system that stands for one. Without the paper, it has no columns."""
    if not results.paper:
        return pd.DataFrame(index=list(results.study.systems))
    rows = [system.published for system in results.study.systems.values()]
    quoted = results.paper.published.set_index("row").reindex(rows)[list(SLIDES_COLUMNS)]
    return quoted.set_axis(list(results.study.systems))


def quoted_note(results: Results) -> list[str]:
    if not results.paper:
        return []
    paper = results.paper.published.iloc[0]
    origin = f"Quoted figures are from {paper['citation']} and were not computed here."
    if results.study.size == paper["test_segments"]:
        return [f"{origin} They compare with ours only if this run used {paper['corpus']} too."]
    return [f"{origin} They come from a different corpus, {paper['corpus']}, and do not compare with ours."]


def examples_table(results: Results) -> Table | None:
    if not results.paper:
        return None
    header = ["Example", "Output", "1- to 4-gram precision", "BP", "BLEU", "RIBES"]
    header += ["Quoted BLEU", "Quoted RIBES", "Quoted HUMAN", "Reproduced"]
    rows = [
        [
            *(row.example, row.output, " / ".join(number(p, 1) for p in (row.p1, row.p2, row.p3, row.p4))),
            *(number(row.bp, 3), number(row.bleu), number(row.ribes)),
            *("" if pd.isna(value) else f"{value:g}" for value in (row.quoted_bleu, row.quoted_ribes)),
            signed(row.quoted_human, 0),
            row.reproduced or "no figure given",
        ]
        for row in results.paper.examples.itertuples()
    ]
    note = (
        f"The sentences and the quoted figures are from {results.paper.published['citation'].iloc[0]}; the "
        "rest is computed here, with no smoothing. Reproduced means that every precision, BP and score on "
        "the slide comes out to its last digit."
    )
    return Table("The slides' worked examples", header, rows, [note, _DSC_NOTE], important=True)


def vote_examples_table(results: Results) -> Table | None:
    if not results.paper:
        return None
    examples = results.paper.vote_examples
    header = ["Votes, system–baseline", "Segment HUMAN", "Outcome", "Quoted HUMAN", "Quoted outcome"]
    rows = [
        [
            f"{row.votes_won}–{row.votes_lost}",
            *(signed(row.human, 0), _OUTCOMES[row.outcome]),
            *(signed(row.quoted_human, 0), _OUTCOMES[row.quoted_outcome]),
        ]
        for row in examples.itertuples()
    ]
    margin = examples["margin"].iloc[0]
    note = f"Segment HUMAN is the sum of the votes. It takes a margin of {margin} to win or lose a segment."
    return Table("The slides' vote examples", header, rows, [note])


def claims_table(results: Results) -> Table | None:
    """The claims that could be tested, and then the others, folded."""
    if not results.analysis.reports_claims:
        return None
    kinds = list(dict.fromkeys([HUMAN, *results.kinds]))
    tested = results.kinds or [HUMAN]
    testable, untestable, needs = [], [], Counter[str]()
    for claim, of_claim in results.analysis.claims.groupby("claim", sort=False):
        found = of_claim.set_index("judge_kind").reindex(tested)
        verdicts = found["verdict"].reindex(kinds).fillna(NOT_JUDGED)
        row = [claim, *verdicts, *map(true_minus, found["evidence"].fillna(""))]
        if (found["verdict"].dropna() == NOT_TESTABLE).all():
            untestable.append(row)
            needs[found["needs"].dropna().iloc[0]] += 1
        else:
            testable.append(row)
    header = ["Claim", *(KIND_LABELS[kind] for kind in kinds), *(titled("Evidence", kind) for kind in tested)]
    notes = [
        f"Each claim is put to this data by a fixed rule. A range in parentheses is the {results.interval}."
    ]
    fold_label = ""
    if untestable:
        wants = listed(f"{need} (for {n})" if len(needs) > 1 else need for need, n in needs.most_common())
        fold_label = f"{counted(len(untestable), 'claim')} cannot be tested here. That would take {wants}."
    return Table(
        "The slides' claims",
        header,
        [*testable, *untestable],
        [*filter(None, [fold_label]), *notes, *kind_notes(*kinds)],
        important=True,
        folded_from=len(testable),
        fold_label=fold_label,
    )
