"""WMT24's nine language pairs: `compare --sets` beside a loop of sacreBLEU, and the whole suite."""

import argparse
import sys
from functools import reduce

from measuring import Cost, absolute, alternate, measure, print_header, print_row, scratch_folder

OURS = (sys.executable, "-m", "mtdisparity")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="a local copy of wmt24")
    parser.add_argument("--repeats", type=int, default=3)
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
        ours, peer = alternate(runs, args.repeats).values()
        print_header("work", "s", "CPU s", "MB", "sacreBLEU: s", "CPU s", "MB", "speed-up", "by CPU")
        work = f"`compare`, {len(sets)} sets of {len(systems)} systems"
        print_row(work, *ours.cells(), *peer.cells(), *peer.times(ours))
        measure(*OURS, "init", ".")
        config = ("--configfile", "config/wmt24.yaml", "--config", f"data={{folder: '{args.data}'}}")
        print_row("The whole suite, with its reports", *measure(*OURS, "run", "--cores", 2, *config).cells())


if __name__ == "__main__":
    main()
