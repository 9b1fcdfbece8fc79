"""How often the test that decides finds a difference between equal systems, and how many real ones it finds.

It exits with 1 if a rate is outside its limits.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import equal_outputs as outputs
import equal_ratings as ratings
import numpy as np
from measuring import absolute, print_header, print_row
from numpy.random import Generator, default_rng
from real_studies import WMT24_PAIRS, shipped, wmt24

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.tables import where
from mtdisparity.study.model import Study

METRICS = {"chrf": "chrF", "bleu": "BLEU"}
COLUMNS: dict[str, outputs.Told] = {
    "no documents": lambda study: replace(study, documents=None),
    "documents given": lambda study: study,
}
LONG_DOCUMENTS = (0, 0.075)
"""The limits for a test set with long documents. Blocks cut through those, and are then a little too bold."""
SEED_SPREAD = 3
"""In BLEU. It is well above the test set's own error, so that the allowance for runs is what is tried."""


class Case(NamedTuple):
    name: str
    p_values: Callable[[outputs.Told, Generator], Iterator[float]]
    trials: int = 2000
    limits: tuple[float, float] = (0, 0.06)


def cases(data: Path) -> Iterator[Case]:
    nine = {pair: wmt24(data, pair, tuple(METRICS)) for pair in WMT24_PAIRS}
    studies = list(nine.values())
    wmt23, serbian, ted = (shipped(data, name) for name in ("wmt23-en-de", "wmt25-en-sr", "ted21-zh-en"))
    for metric, label in METRICS.items():
        yield Case(f"{label}: WMT24, nine pairs", partial(outputs.swapped, studies, metric))
        yield Case(f"{label}: WMT23 en-de", partial(outputs.swapped, [wmt23], metric))
        for name, study in {"WMT25 en-sr": serbian, "TED21, five talks": ted}.items():
            yield Case(f"{label}: {name}", partial(outputs.swapped, [study], metric), limits=LONG_DOCUMENTS)
    yield Case("Ratings: WMT24, nine pairs", partial(ratings.redealt, studies))
    yield Case("Ratings: WMT25 en-sr", partial(ratings.redealt, [serbian]))
    yield Case("Corrected, chrF: 15 systems", partial(outputs.many_systems, nine["en-cs"], "chrf"), 500)
    yield Case("Corrected, ratings: 10 systems", partial(ratings.many_systems, nine["en-uk"]), 500)
    yield Case("The average of nine sets, chrF", partial(outputs.averaged, studies, "chrf"))
    for runs in ((2, 2), (3, 3), (5, 5), (1, 2), (1, 3), (1, 5), (1, 1)):
        trials = partial(outputs.noisy_seeds, nine["en-uk"], runs, SEED_SPREAD)
        yield Case(f"Runs: {runs[0]} against {runs[1]}", trials, 1000, (0, 0.06 if max(runs) > 1 else 1))
    yield Case("Power: chrF", partial(real_pairs, studies, "chrf"), limits=(0.75, 1))
    yield Case("Power: ratings", partial(real_pairs, studies, None), limits=(0.55, 1))


def real_pairs(
    studies: Sequence[Study], metric: str | None, told: outputs.Told, _: Generator
) -> Iterator[float]:
    """Each real pair's uncorrected p, by a metric or else by people's ratings."""
    for analysis in (Analysis(told(study)) for study in studies):
        tests = where(analysis.differences, metric=metric, scope="all") if metric else analysis.comparisons
        yield from tests["p"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="holds a folder for each campaign")
    parser.add_argument("--only", default="", metavar="TEXT", help="just the rows whose name starts so")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of trials")
    parser.add_argument("--seed", type=int, default=1)
    args, amiss = parser.parse_args(), []
    print_header("what is compared", "trials", *COLUMNS)
    for case in (case for case in cases(args.data) if case.name.startswith(args.only)):
        cells = []
        for column, told in COLUMNS.items():
            trials = islice(case.p_values(told, default_rng(args.seed)), round(args.effort * case.trials))
            p = np.fromiter(trials, float)
            rate, untested = np.mean(p[~np.isnan(p)] < ratings.ALPHA), np.isnan(p).sum()
            cells.append(f"{rate:.1%}" + (f" ({untested} had no test)" if untested else ""))
            if not case.limits[0] <= rate <= case.limits[1]:
                amiss.append(f"{case.name}, {column}: {rate:.1%}")
        print_row(case.name, f"{len(p):,}", *cells)
    sys.exit("\n".join(amiss) or None)


if __name__ == "__main__":
    main()
