"""The checks on WMT24: planted errors found, references flagged, and how people rated what they flag.

It exits with 1 if, on the pairs that played no part in tuning, they find too few or flag too many.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
from measuring import absolute, print_header, print_row
from real_studies import WMT24_PAIRS, wmt24

from mtdisparity.analysis.errors import excess_errors
from mtdisparity.checks.base import Given
from mtdisparity.checks.registry import CHECKS, run_checks
from mtdisparity.study.model import Study

FEWEST_FOUND, MOST_FLAGGED = 0.95, 0.01
TUNING_PAIRS = ("en-cs", "en-es", "en-hi", "en-is", "en-ja", "en-zh")
DAMAGED_SYSTEMS = ("Claude-3.5", "GPT-4", "IOL-Research")
# These are plainer than the checks' own patterns, so that the checks do not choose their own test.
ITEMS = {
    "number": re.compile(r"(?<![A-Za-z@#\d.,/=_-])\d+(?:[.,]\d+)*"),
    "placeholder": re.compile(r"https?://[!-~]+\w|@[a-z]+\d+|</?[a-z]+>", re.ASCII),
}


def damaged(item: str, check: str, random: Random) -> str:
    """The item lost, or with one character changed, added or dropped."""
    at = random.choice([at for at, letter in enumerate(item) if letter.isalnum()])
    other = random.choice([c for c in ("123456789" if check == "number" else "qxz") if c != item[at]])
    changes = ["", item[:at] + other + item[at + 1 :], item[:at] + other + item[at:]]
    return random.choice(changes + [re.sub("[.,]", "", item) + "0"] * (check == "number"))


def planted(study: Study, check: str, with_reference: bool) -> Iterator[bool]:
    """Whether it is found, for one error in each sound output that keeps an item of its source."""
    random, outputs, rows = Random(1), {}, defaultdict(list)
    for system in DAMAGED_SYSTEMS:
        lines = outputs[system] = list(study.outputs[system])
        unsound = {one.row for found in study.findings[system].values() for one in found}
        for row, line in enumerate(lines):
            items = ITEMS[check].findall(study.source[row])
            if row not in unsound and (kept := [m for m in ITEMS[check].finditer(line) if m[0] in items]):
                item = random.choice(kept)
                lines[row] = line[: item.start()] + damaged(item[0], check, random) + line[item.end() :]
                rows[system].append(row)
    texts = replace(study.texts, outputs=outputs, references=study.references if with_reference else [])
    for system, findings in run_checks(Given(texts)).items():
        found = {one.row for name in (check, "empty") for one in findings[name]}
        yield from (row in found for row in rows[system])


def flagged_references(study: Study) -> float:
    texts = replace(study.texts, outputs={"reference": study.references[0]}, references=[])
    findings = run_checks(Given(texts))["reference"]
    return len({one.row for found in findings.values() for one in found}) / study.size


def mean_ratings(study: Study) -> dict[int, dict[str, float]]:
    """By row and system."""
    scores: dict[int, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for rating in study.judgments.ratings:
        if rating.system in study.outputs:
            scores[rating.segment - 1][rating.system].append(rating.score)
    return {row: {system: float(np.mean(own)) for system, own in of.items()} for row, of in scores.items()}


def rating_gaps(study: Study, check: str) -> Iterator[list[float]]:
    """For each segment, the flagged outputs' ratings less the mean of those that this check passes."""
    flags = {(system, one.row) for system, own in study.findings.items() for one in own.get(check, ())}
    for row, ratings in mean_ratings(study).items():
        others = [score for system, score in ratings.items() if (system, row) not in flags]
        if 0 < len(others) < len(ratings):
            yield [score - np.mean(others) for system, score in ratings.items() if (system, row) in flags]


def print_ratings(studies: Sequence[Study]) -> None:
    print_header(
        "check", "rated outputs flagged", "ESA beside the segment's other outputs, with 95% interval"
    )
    for check in CHECKS:
        if gaps := [gap for study in studies for gap in rating_gaps(study, check)]:
            means = list(map(np.mean, gaps))
            reach = f" ± {1.96 * np.std(means, ddof=1) / len(means) ** 0.5:.1f}" if len(means) > 4 else ""
            print_row(check, sum(map(len, gaps)), f"{np.mean(means):+.1f}{reach}")


def print_distrust(studies: Sequence[Study]) -> None:
    """Of the pairs in which one system leads by 1 BLEU, how often people rate that one lower."""
    lower = defaultdict(list)
    for study in studies:
        ratings, bleu = mean_ratings(study).values(), study.scores["bleu"].corpus
        for system, baseline in permutations(study.order, 2):
            if bleu(system) > bleu(baseline) + 1:
                gap = np.mean([of[system] - of[baseline] for of in ratings if {system, baseline} <= set(of)])
                lower[excess_errors(study, system, baseline).is_clear(0.05)].append(gap < 0)
    for is_clear, words in ((True, "clearly more"), (False, "not clearly more")):
        print(
            f"People rate {sum(lower[is_clear])} of {len(lower[is_clear])} leaders with {words} errors lower."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    held_out = [pair for pair in WMT24_PAIRS if pair not in TUNING_PAIRS]
    parser.add_argument("--data", type=absolute, required=True, help="holds wmt24")
    parser.add_argument("--pairs", nargs="+", default=held_out, choices=WMT24_PAIRS)
    args = parser.parse_args()
    studies = {pair: wmt24(args.data, pair) for pair in args.pairs}
    setups = [(check, with_reference) for check in ITEMS for with_reference in (True, False)]
    titles = (f"{check}s found {'with' if given else 'without'} a reference" for check, given in setups)
    print_header("pair", *titles, "references flagged")
    found = {pair: [list(planted(study, *setup)) for setup in setups] for pair, study in studies.items()}
    flagged = {pair: flagged_references(study) for pair, study in studies.items()}
    found["all"] = [[hit for hits in column for hit in hits] for column in zip(*found.values(), strict=True)]
    flagged["all"] = float(np.average(list(flagged.values()), weights=[one.size for one in studies.values()]))
    for pair, cells in found.items():
        print_row(pair, *(f"{np.mean(hits):.1%} of {len(hits)}" for hits in cells), f"{flagged[pair]:.2%}")
    print()
    print_ratings(list(studies.values()))
    print()
    print_distrust(list(studies.values()))
    sys.exit(int(min(map(np.mean, found["all"])) < FEWEST_FOUND or flagged["all"] > MOST_FLAGGED))


if __name__ == "__main__":
    main()
