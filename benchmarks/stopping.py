"""False alarms, power and votes used by the stopping rule, in a replay of WMT24's ratings.

A vote is the sign of the difference between two outputs' mean ratings. A campaign draws a random sample of a
pair's rated segments. To make a pair equal, its two sides are swapped at random in each document, or
in each segment where segments are independent.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from mtdisparity.judging.budget import smallest_lead
from mtdisparity.judging.drawing import across_documents
from mtdisparity.stats.jackknife import blocks
from mtdisparity.stats.stopping import UNDECIDED, WINNER, Look, take_looks
from mtdisparity.study.model import BLOCK, DOCUMENT, SEGMENT

PLANNED = 400
PEEK_EVERY = 25
ALPHA = 0.05
ORDINARY_BOUND = NormalDist().inv_cdf(1 - ALPHA / 2)
FIXED_SIZES = np.arange(100, PLANNED + 1, 10)


class Pair(NamedTuple):
    """Two systems' votes, and for each kind of unit, the number of the unit of each."""

    votes: np.ndarray
    units: dict[str, np.ndarray]


class Design(NamedTuple):
    """The unit that is tested, the one whose votes rise and fall together, and how the sample is drawn."""

    unit: str
    true_unit: str
    draw: Callable[[Pair, np.random.Generator], np.ndarray]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a local copy of wmt24")
    parser.add_argument("--campaigns", type=int, default=10, help="for each pair and row")
    args = parser.parse_args()
    pairs = [pair for pair in read_pairs(args.data) if len(pair.votes) >= PLANNED]
    print(f"{len(pairs)} pairs, {args.campaigns} campaigns each, with a plan of {PLANNED} segments\n")
    print(f"{np.mean([np.abs(pair.votes).mean() for pair in pairs]):.0%} of the votes are no tie")
    for unit in (DOCUMENT, BLOCK):
        print(f"Those of a {unit} correlate at {np.mean([correlation(pair, unit) for pair in pairs]):.2f}\n")
    designs = {
        "no documents": Design(BLOCK, DOCUMENT, shuffled),
        "documents given": Design(DOCUMENT, DOCUMENT, spread),
        "independent segments": Design(SEGMENT, SEGMENT, shuffled),
        "documents, plain shuffle": Design(DOCUMENT, DOCUMENT, shuffled),
        "running text taken as independent": Design(SEGMENT, DOCUMENT, shuffled),
    }
    columns = {}
    for name, design in designs.items():
        chance = np.random.default_rng(1)
        rows = [replay(pair, design, chance) for pair in pairs * args.campaigns]
        columns[name] = summarize(pd.DataFrame(rows))
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for label, cells in pd.DataFrame(columns).iterrows():
        print(f"| {label} | {' | '.join(cells)} |")


def read_pairs(folder: Path) -> Iterator[Pair]:
    for path in sorted(folder.glob("data/wmt-general/wmt24humeval-*.parquet")):
        lines = (folder / f"txt/documents/{path.stem.removeprefix('wmt24humeval-')}.docs").read_text("utf-8")
        documents = np.unique(lines.splitlines(), return_inverse=True)[1]
        units = {DOCUMENT: documents, BLOCK: blocks(len(documents)), SEGMENT: np.arange(len(documents))}
        scores = pd.read_parquet(path).pivot_table("human_score", "segment_id", "system")
        for one, other in combinations([name for name in scores if not name.startswith("ref")], 2):
            votes = np.sign(scores[one] - scores[other]).dropna()
            yield Pair(votes.to_numpy(), {name: numbers[votes.index - 1] for name, numbers in units.items()})


def correlation(pair: Pair, unit: str) -> float:
    """The correlation between two votes of the same unit."""
    apart, sizes = pair.votes - pair.votes.mean(), np.bincount(pair.units[unit])
    products = np.square(np.bincount(pair.units[unit], apart)).sum() - np.square(apart).sum()
    return products / (sizes * (sizes - 1)).sum() / apart.var()


def shuffled(pair: Pair, chance: np.random.Generator) -> np.ndarray:
    return chance.permutation(len(pair.votes))


def spread(pair: Pair, chance: np.random.Generator) -> np.ndarray:
    return np.array(across_documents(pair.units[DOCUMENT].tolist(), int(chance.integers(2**32))))


def replay(pair: Pair, design: Design, chance: np.random.Generator) -> dict[object, float]:
    """One campaign on the real votes, and one on the same votes made equal."""
    order = design.draw(pair, chance)
    votes, units, swapped = (
        pair.votes[order],
        pair.units[design.unit][order],
        pair.units[design.true_unit][order],
    )
    equal = votes * chance.choice([-1, 1], swapped.max() + 1)[swapped]
    # Five units are the fewest whose z can pass the bound, and all lean one way in 6.25% of cases.
    five = swapped % 5
    equal_in_five = votes * chance.choice([-1, 1], 5)[five]
    added = votes * chance.spawn(1)[0].choice([-1, 1], swapped.max() + 1)[swapped]
    better = np.sign(votes.sum())

    def last_look(outcomes: np.ndarray, planned: int, units: np.ndarray = units) -> Look:
        return list(take_looks(outcomes, planned, units, ALPHA))[-1]

    def z(outcomes: np.ndarray, size: int) -> float:
        leads = np.bincount(units[:size], outcomes[:size])
        return leads.sum() / math.sqrt(np.square(leads).sum() or 1)

    real, half = last_look(votes, PLANNED), last_look(equal, PLANNED // 2)
    found = real.decision == WINNER and real.human * better > 0
    sizes = np.unique(units[:PLANNED], return_counts=True)[1].tolist()
    announced = smallest_lead(sizes, design.unit, ALPHA) or math.inf
    peeks = (abs(z(equal, size)) >= ORDINARY_BOUND for size in range(PEEK_EVERY, PLANNED + 1, PEEK_EVERY))
    return {
        "false": last_look(equal, PLANNED).decision == WINNER,
        "false in five": last_look(equal_in_five, PLANNED, five).decision == WINNER,
        "false if grown": half.decision != UNDECIDED or last_look(equal, PLANNED).decision == WINNER,
        "false if added": last_look(equal, PLANNED).decision == WINNER
        or list(take_looks(added, PLANNED, units, ALPHA, comparisons=2))[-1].decision == WINNER,
        "false if peeking": any(peeks),
        "found": found,
        "found as announced": found if 0.9 < abs(votes.mean()) / announced < 1.1 else math.nan,
        "wrong": real.decision == WINNER and real.human * better < 0,
        "votes": real.segments,
        **{size: z(votes, size) * better >= ORDINARY_BOUND for size in FIXED_SIZES},
    }


def summarize(campaigns: pd.DataFrame) -> dict[str, str]:
    mean = campaigns.mean()
    fixed = np.interp(mean["found"], np.maximum.accumulate([mean[size] for size in FIXED_SIZES]), FIXED_SIZES)
    return {
        "False alarms": f"{mean['false']:.1%}",
        "False alarms with only five units": f"{mean['false in five']:.1%}",
        "Winners found": f"{mean['found']:.1%}",
        "Votes used, on average": f"{mean['votes']:.0f}",
        "A fixed sample that finds as many": f"{fixed:.0f}",
        "Votes saved": f"{1 - mean['votes'] / fixed:.1%}",
        "Winners found where the lead is the announced one": f"{mean['found as announced']:.0%}",
        "Winners that are behind on the whole test set": f"{mean['wrong']:.2%}",
        f"False alarms if an undecided plan of {PLANNED // 2} is doubled": f"{mean['false if grown']:.1%}",
        "False alarms on either, if a system is added after a result": f"{mean['false if added']:.1%}",
        f"False alarms with the ordinary test every {PEEK_EVERY} votes": f"{mean['false if peeking']:.1%}",
    }


if __name__ == "__main__":
    main()
