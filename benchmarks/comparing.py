"""`compare` and a whole study, beside sacreBLEU's paired bootstrap on the same outputs of WMT12."""

import argparse
import shutil
import sys
from pathlib import Path

from measuring import Cost, absolute, alternate, measure, print_header, print_row, scratch_folder

OURS = (sys.executable, "-m", "mtdisparity")
PEER = "sacreBLEU"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="a local copy of wmt12-en-de")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    texts = args.data / "metric_data/WMT12"
    reference = texts / "references/newstest2012-ref.de"
    outputs = sorted((texts / "system-outputs/newstest2012/en-de").iterdir())

    def compare(systems: int) -> Cost:
        return measure(*OURS, "compare", "--hypothesis", *outputs[:systems], "--reference", reference)

    def sacrebleu(systems: int) -> Cost:
        options = ("-m", "bleu", "chrf", "--paired-bs", "--format", "text")
        return measure(sys.executable, "-m", "sacrebleu", reference, "-i", *outputs[:systems], *options)

    def study() -> Cost:
        for folder in filter(Path.exists, map(Path, ("results", ".snakemake"))):
            shutil.rmtree(folder)
        config = ("--configfile", "config/wmt12-en-de.yaml", "--config", f"data={{folder: '{args.data}'}}")
        return measure(*OURS, "run", "--cores", 2, *config)

    with scratch_folder():
        measure(*OURS, "init", ".")
        compare(len(outputs))  # Compiles the kernels.
        print_header("work", "s", "CPU s", "MB", f"{PEER}: s", "CPU s", "MB", "speed-up", "by CPU")
        two = {"`compare`, 2 systems": lambda: compare(2), PEER: lambda: sacrebleu(2)}
        every = {
            f"`compare`, {len(outputs)} systems": lambda: compare(len(outputs)),
            "The whole study": study,
            PEER: lambda: sacrebleu(len(outputs)),
        }
        for runs in (two, every):
            costs = alternate(runs, args.repeats)
            peer = costs.pop(PEER)
            for work, cost in costs.items():
                print_row(work, *cost.cells(), *peer.cells(), *peer.times(cost))


if __name__ == "__main__":
    main()
