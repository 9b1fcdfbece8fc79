"""The slides' worked examples, recomputed beside what the slides print."""

import pandas as pd

from mtdisparity.report.results import Results
from mtdisparity.report.tables import Table
from mtdisparity.report.wording import number, signed

_OUTCOMES = {1: "win", 0: "tie", -1: "loss"}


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
            "no figure given" if pd.isna(row.reproduced) else row.reproduced,
        ]
        for row in results.paper.examples.itertuples()
    ]
    note = (
        f"The sentences and the quoted figures are from {results.paper.published['citation'].iloc[0]}; the "
        "rest is computed here, with no smoothing. Reproduced means that every precision, BP and score on "
        "the slide comes out to its last digit."
    )
    return Table("The slides' worked examples", header, rows, [note])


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
