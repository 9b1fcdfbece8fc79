"""Counts how often spelling makes most of a gap in chrF between WMT24's systems, and how people side.

Each pair of systems is compared alone, as `compare` would with two files.
"""

import argparse
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import absolute, print_header, print_row
from real_studies import WMT24_PAIRS, wmt24

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.tables import where
from mtdisparity.judgments.model import Judgments
from mtdisparity.study.model import Study

ALPHA = 0.05


def two_of(study: Study, baseline: str, system: str) -> Study:
    names = (baseline, system)
    texts = replace(study.texts, outputs={name: study.outputs[name] for name in names})
    scores = {
        metric: replace(found, counts={name: found.counts[name] for name in names})
        for metric, found in study.scores.items()
    }
    systems = {name: study.systems[name] for name in names}
    return replace(
        study, texts=texts, scores=scores, systems=systems, baseline=baseline, judgments=Judgments()
    )


def pairs_of(data: Path, pair: str) -> pd.DataFrame:
    """A row for each two systems, with the sides that chrF takes with and without spelling, and people's."""
    study, rows = wmt24(data, pair, ("chrf",)), []
    people = {(row.system, row.baseline): row for row in Analysis(study).comparisons.itertuples()}
    for baseline, system in combinations(study.order, 2):
        analysis = Analysis(two_of(study, baseline, system))
        [standard] = where(analysis.differences, scope=ALL).itertuples()
        plain, votes = (
            next(where(analysis.spelling, domain="").itertuples(), standard),
            people[system, baseline],
        )
        rows.append(
            {"pair": pair, "system": system, "baseline": baseline, "kinds": getattr(plain, "kinds", "")}
            | {"standard_gain": standard.gain, "gain": plain.gain, "lean": np.sign(votes.adjusted)}
            | {"standard": np.sign(standard.gain) * (standard.p < ALPHA)}
            | {"answer": np.sign(plain.gain) * (plain.p < ALPHA)}
            | {"people": np.sign(votes.adjusted) * (votes.p < ALPHA)}
            | {"warned": any(step.findings for step in analysis.study.respelling.steps)}
            | {"in_domain": plain is standard and len(analysis.spelling) > 0}
        )
    return pd.DataFrame(rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="the folder that holds wmt24")
    parser.add_argument("--pairs", nargs="+", default=WMT24_PAIRS)
    args = parser.parse_args()
    found = pd.concat(pairs_of(args.data, pair) for pair in args.pairs)
    fired = found[found["kinds"] != ""]
    print_header(
        "pair", "system", "baseline", "kinds", "standard gain", "without spelling", "answers", "people"
    )
    for row in fired.itertuples():
        gains = f"{row.standard_gain:+.2f}", f"{row.gain:+.2f}"
        answers = f"{row.standard:+.0f} to {row.answer:+.0f}"
        print_row(row.pair, row.system, row.baseline, row.kinds, *gains, answers, f"{row.people:+.0f}")
    print(f"\nOf {len(found)} pairs, {found['warned'].sum()} get a warning, and it fires on {len(fired)}.")
    print(f"On {found['in_domain'].sum()} more, it accounts for a loss in a domain.")
    print_header(
        "where it fires", "same outcome as people", "same sign as people's lean", "a win that people oppose"
    )
    for name, outcome, gain in (
        ("standard", "standard", "standard_gain"),
        ("without spelling", "answer", "gain"),
    ):
        same, leaning = fired[outcome] == fired["people"], np.sign(fired[gain]) == fired["lean"]
        print_row(name, same.sum(), leaning.sum(), (fired[outcome] * fired["people"] < 0).sum())
    return 0


if __name__ == "__main__":
    sys.exit(main())
