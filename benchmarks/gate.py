"""How often `compare --fail-if-worse` fails a candidate as good as its baseline, and how often a worse one.

It exits with 1 if, from 300 lines on, an equal candidate fails too often or a much worse one too seldom.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from equal_outputs import document_coins, near_ties
from measuring import absolute, print_header, print_row
from numpy.random import Generator
from real_studies import WMT24_PAIRS, in_every_set, wmt24

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gate import check_candidates
from mtdisparity.analysis.gate.checks import Check
from mtdisparity.checks.registry import Findings
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.model import Judgments
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Texts
from mtdisparity.report.gate import why_distrusted
from mtdisparity.report.results import Results
from mtdisparity.study.model import Study, System

MOST_FALSE_ALARMS, FEWEST_CAUGHT, FROM_LINES = 0.06, 0.9, 300
MUCH_WORSE = 4
"""In BLEU."""
TUNING_PAIRS = ("en-cs", "en-hi", "en-zh")
"""The gate's thresholds were chosen on these, so they are left out unless asked for."""
SIDES = ("baseline", "candidate")
ROUNDS = {100: 1, 300: 3, 997: 1}
"""By the number of lines. At 300, the figures lie near their targets, and so need more trials."""
GIVEN = ("neither", "documents", "domains", "both")
METRICS = {"default": DEFAULT_METRICS, "bleu": ("bleu",)}


class Setup(NamedTuple):
    """How the command is called."""

    metrics: Sequence[str]
    lines: int
    given: str


class Mixer:
    """Makes a baseline and a candidate from a study's outputs, without scoring or reading them again."""

    def __init__(self, study: Study) -> None:
        self.study = replace(study, judgments=Judgments())
        self.findings = study.findings

    def analysis(self, pair: Sequence[str], coins: np.ndarray, rows: np.ndarray, setup: Setup) -> Analysis:
        """Of these rows. The two systems change places where the coin is 1."""

        def mixed(by_system: dict) -> dict[str, np.ndarray]:
            both = np.array([by_system[name] for name in pair])
            return {side: both[coins[rows] ^ place, rows] for place, side in enumerate(SIDES)}

        study, whole = self.study, self.study.documents
        outputs = {
            side: [study.outputs[pair[coins[row] ^ place]][row] for row in rows]
            for place, side in enumerate(SIDES)
        }
        domains, names = (
            [column[row] if setup.given in (name, "both") else "" for row in rows]
            for name, column in (("domains", whole.domains), ("documents", whole.names))
        )
        scores = {
            name: replace(own, counts=mixed(own.counts), segments=mixed(own.segments))
            for name in setup.metrics
            for own in [study.scores[name]]
        }
        texts = Texts(outputs, [], [study.source[row] for row in rows])
        systems = {side: System(side) for side in SIDES}
        part = Study(texts, systems, SIDES[0], documents=Documents(domains, names), scores=scores)
        vars(part).update(warnings=[], findings=self._findings(pair, coins, rows))
        analysis = Analysis(part)
        vars(analysis).update(self._unjudged)
        return analysis

    def _findings(self, pair: Sequence[str], coins: np.ndarray, rows: np.ndarray) -> dict[str, Findings]:
        """`rows` are consecutive."""
        return {
            side: {
                check: [
                    one._replace(row=one.row - rows[0])
                    for which, name in enumerate(pair)
                    for one in self.findings[name][check]
                    if rows[0] <= one.row <= rows[-1] and coins[one.row] ^ place == which
                ]
                for check in self.findings[pair[0]]
            }
            for place, side in enumerate(SIDES)
        }

    def trial(self, pair: Sequence[str], coins: np.ndarray, setup: Setup, random: Generator) -> list[Check]:
        """The gate's checks on consecutive lines from a random place."""
        rows = random.integers(self.study.size - setup.lines + 1) + np.arange(setup.lines)
        return gate([self.analysis(pair, coins, rows, setup)])

    @cached_property
    def _unjudged(self) -> dict[str, pd.DataFrame]:
        analysis = Analysis(self.study)
        return {name: getattr(analysis, name) for name in ("comparisons", "segment_votes")}


def gate(sets: Sequence[Analysis]) -> list[Check]:
    analysis = sets[0]
    if len(sets) > 1:
        analysis = Analysis({str(place): one.study for place, one in enumerate(sets)})
        analysis.sets = dict(zip(analysis.sets, sets, strict=True))
    results = Results(analysis)
    # With one reference and no training text, only serious errors could undermine a gain.
    vars(results)["cautions"] = [one for own in sets for one in own.causes["checks"].cautions()]
    return check_candidates(analysis, 0, partial(why_distrusted, results))


def equal(mixers: Sequence[Mixer], setup: Setup, trials: int, random: Generator) -> Iterator[list[Check]]:
    """Two near-tied systems change places in a random half of the documents."""
    for mixer in mixers:
        for pair in random.choice(near_ties(mixer.study), trials // len(mixers)):
            yield mixer.trial(pair, *document_coins([mixer.study], random), setup, random)


def worse(mixers: Sequence[Mixer], setup: Setup, random: Generator) -> Iterator[list[Check]]:
    """Each pair of systems as it is, where the candidate is much worse on the whole test set."""
    for mixer in mixers:
        study, bleu = mixer.study, mixer.study.scores["bleu"].corpus
        for pair in combinations(sorted(study.order, key=bleu, reverse=True), 2):
            if bleu(pair[0]) - bleu(pair[1]) >= MUCH_WORSE:
                yield mixer.trial(pair, np.zeros(study.size, int), setup, random)


def equal_on_all_sets(mixers: Sequence[Mixer], trials: int, random: Generator) -> Iterator[list[Check]]:
    """Of the systems that every set has, the two closest on average change places in all sets at once."""
    studies, setup = [mixer.study for mixer in mixers], Setup(DEFAULT_METRICS, 0, "both")
    means = {
        name: np.mean([one.scores["bleu"].corpus(name) for one in studies]) for name in in_every_set(studies)
    }
    pair = min(combinations(means, 2), key=lambda pair: abs(means[pair[0]] - means[pair[1]]))
    for _ in range(trials):
        coins = document_coins(studies, random)
        yield gate(
            [
                one.analysis(pair, own, np.arange(len(own)), setup)
                for one, own in zip(mixers, coins, strict=True)
            ]
        )


def failed(trials: Iterator[list[Check]]) -> list[bool]:
    return [any(check.failed for check in checks) for checks in trials]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    held_out = [pair for pair in WMT24_PAIRS if pair not in TUNING_PAIRS]
    parser.add_argument("--data", type=absolute, required=True, help="holds wmt24")
    parser.add_argument("--pairs", nargs="+", default=held_out, choices=WMT24_PAIRS)
    parser.add_argument("--trials", type=int, default=600, help="of an equal candidate, in each round")
    args, random, is_met = parser.parse_args(), np.random.default_rng(1), True
    mixers = [Mixer(wmt24(args.data, pair, ("bleu", "chrf", "ribes"))) for pair in args.pairs]
    print_header("metrics", "lines", *(f"{given}: equal; worse" for given in GIVEN))
    for (name, metrics), (lines, rounds) in product(METRICS.items(), ROUNDS.items()):
        cells = []
        for setup in (Setup(metrics, lines, given) for given in GIVEN):
            alarms = np.mean(failed(equal(mixers, setup, rounds * args.trials, random)))
            caught = np.mean([failed(worse(mixers, setup, random)) for _ in range(rounds)])
            cells.append(f"{alarms:.1%}; {caught:.0%}")
            is_met &= lines < FROM_LINES or (alarms <= MOST_FALSE_ALARMS and caught >= FEWEST_CAUGHT)
        print_row(name, lines, *cells)
    alarms = np.mean(failed(equal_on_all_sets(mixers, args.trials // 2, random)))
    print(f"\nOn {len(mixers)} sets at once, {alarms:.1%} of {args.trials // 2} equal candidates fail.")
    sys.exit(int(not is_met or alarms > MOST_FALSE_ALARMS))


if __name__ == "__main__":
    main()
