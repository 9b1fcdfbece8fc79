"""WMT24's nine language pairs: `compare --sets` beside a loop of sacreBLEU, and the whole suite."""

import argparse
import sys
from functools import partial, reduce
from pathlib import Path

from measuring import (
    Cost,
    Install,
    absolute,
    add_other,
    alternate,
    measure,
    ours,
    print_header,
    print_row,
    scratch_folder,
)

OURS = (sys.executable, "-m", "mtdisparity")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="a local copy of wmt24")
    parser.add_argument("--repeats", type=int, default=3)
    add_other(parser)
    args = parser.parse_args()
    outputs = args.data / "txt/system-outputs"
    sets = sorted(folder.name for folder in outputs.iterdir())
    systems = sorted(set.intersection(*({file.name for file in (outputs / name).iterdir()} for name in sets)))
    reference = str(args.data / "txt/references/{set}.refA.txt")

    def compare() -> Cost:
        hypotheses = (outputs / "{set}" / system for system in systems)
        return measure(
            *OURS, "compare", "--sets", *sets, "--reference", reference, "--hypothesis", *hypotheses
        )

    def sacrebleu(name: str) -> Cost:
        files = (reference.format(set=name), "-i", *(outputs / name / system for system in systems))
        options = ("-l", name, "-m", "bleu", "chrf", "--paired-bs", "--format", "text")
        return measure(sys.executable, "-m", "sacrebleu", *files, *options)

    with scratch_folder():
        compare()  # Fills the caches.
        runs = {"ours": compare, "peer": lambda: reduce(Cost.then, map(sacrebleu, sets))}
        own, peer = alternate(runs, args.repeats).values()
        print_header("work", "s", "CPU s", "MB", "sacreBLEU: s", "CPU s", "MB", "speed-up", "by CPU")
        work = f"`compare`, {len(sets)} sets of {len(systems)} systems"
        print_row(work, *own.cells(), *peer.cells(), *peer.times(own))
    installs = filter(None, (ours, args.other))
    costs = alternate({one.name: partial(run_suite, one, args.data) for one in installs}, args.repeats)
    print_header("the whole suite, with its reports", "s", "CPU s", "MB", "times ours", "in CPU time")
    for name, cost in costs.items():
        print_row(name, *cost.cells(), *cost.times(costs[ours.name]))


def run_suite(install: Install, data: Path) -> Cost:
    with scratch_folder():
        install("init", ".")
        return install("run", cores=2, configfile="config/wmt24.yaml", config=f"data={{folder: '{data}'}}")


if __name__ == "__main__":
    main()
