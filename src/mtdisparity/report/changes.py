"""What changed between a system and the baseline: its words and phrases, and its worst segments."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np

from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import Cell, Table, escape_markdown, markdown_code
from mtdisparity.display.views import View
from mtdisparity.display.wording import count, number
from mtdisparity.report.results import Results
from mtdisparity.report.verdict import Verdict, verdict

SHOWN_NGRAMS, WORST_SEGMENTS = 10, 3
LONGEST_TEXT = 400
"""In characters. A comment on a pull request has a limit, and should be quick to read."""


def ngram_table(results: Results) -> Table | None:
    """For the system that the verdict is about."""
    system, baseline = verdict(results).system, results.suite.baseline
    found = list(where(results.analysis.changed_ngrams, system=system).itertuples())

    def cells(row: Any) -> list[str]:
        if row is None:
            return ["", ""]
        view = View(system, baseline, search=" ".join(f"#{line}" for line in row.lines.split()))
        return [Cell(row.ngram, view=view), f"{count(row.baseline_matches)} → {count(row.matches)}"]

    gains, losses = ([row for row in found if (row.share > 0.5) == is_gain] for is_gain in (True, False))
    rows = [[*cells(gain), *cells(loss)] for gain, loss in zip_longest(gains, losses)]
    note = (
        f"How often {results.label(baseline)}, and then {results.label(system)}, matches each word or phrase "
        "of the reference, with the largest ratio first. These are leads to read, and are not tested: other "
        "wording may be just as right."
    )
    header = ["Right more often", "Matches", "Right less often", "Matches"]
    title = f"What changed in {results.label(system)}"
    table = Table(title, header, rows, [note], flush_left=True, important=True, folded_from=SHOWN_NGRAMS)
    return table.without_empty_columns() if rows else None


def worst_segments_markdown(results: Results, found: Verdict) -> str:
    """The segments that the verdict's system loses most on, by the metric that the answer follows."""
    system, baseline, losses = found.system, results.suite.baseline, []
    for name, study in results.followed(system).suite.studies.items():
        if found.metric and {system, baseline} <= study.systems.keys():
            gains = study.scores[found.metric].gain(system, baseline)
            rows = np.argsort(gains, kind="stable")[:WORST_SEGMENTS].tolist()
            losses += [(gains[row], name, row) for row in rows if gains[row] < 0]
    if not losses:
        return ""
    label, decimals = results.metrics[found.metric], results.decimals[found.metric]
    blocks = [f"**{escape_markdown(f'Where {results.label(system)} loses most')}**"]
    for gain, name, row in sorted(losses)[:WORST_SEGMENTS]:
        heading = f"Segment {row + 1}{name and f' of {name}'}: worse by {number(-gain, decimals)} {label}"
        blocks += [escape_markdown(heading), "\n".join(_texts(results, name, row, system))]
    return "\n\n".join(blocks)


def _texts(results: Results, name: str, row: int, system: str) -> Iterator[str]:
    """Each is set as code, in which no mention, link, image or markup takes effect."""
    study = results.suite.studies[name]
    texts = [("Source", study.texts.source)] if study.texts.source else []
    texts += [("Reference", lines) for lines in study.references[:1]]
    texts += [(results.label(side), study.outputs[side]) for side in (results.suite.baseline, system)]
    for title, lines in texts:
        text = lines[row] if len(lines[row]) <= LONGEST_TEXT else f"{lines[row][:LONGEST_TEXT]}…"
        yield f"- **{escape_markdown(title)}:** {markdown_code(text) or '(empty)'}"
