"""`score`, `compare` and a whole study, beside sacreBLEU and bleuscore on the same outputs."""

import argparse
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Cost, absolute, alternate, find_peer, measure, print_header, print_row

OURS = (sys.executable, "-m", "mtdisparity")
SACREBLEU = (sys.executable, "-m", "sacrebleu")
BLEUSCORE = """
import sys
sys.path.insert(0, sys.argv[1])
import bleuscore
references, output = (open(path, encoding="utf-8").read().split("\\n")[:-1] for path in sys.argv[2:])
print(bleuscore.compute([[line] for line in references], output, ref_len_method="closest")["bleu"])
"""
"""It has no command of its own."""

Runs = Mapping[str, Callable[[], Cost]]


def compare(reference: Path, outputs: list[Path], *before: str) -> Cost:
    return measure(*before, *OURS, "compare", "--hypothesis", *outputs, "--reference", reference)


def bootstrap(reference: Path, outputs: list[Path]) -> Cost:
    options = ("-m", "bleu", "chrf", "--paired-bs", "--format", "text")
    return measure(*SACREBLEU, reference, "-i", *outputs, *options)


def print_beside(ours: Runs, peers: Runs, repeats: int) -> None:
    costs = alternate({**ours, **peers}, repeats)
    for work in ours:
        for peer in peers:
            print_row(work, *costs[work].cells(), peer, *costs[peer].cells(), *costs[peer].times(costs[work]))


def time_wmt24(data: Path, pair: str, bleuscore: Path | None, repeats: int) -> None:
    reference = data / f"txt/references/{pair}.refA.txt"
    outputs = [data / f"txt/system-outputs/{pair}/{system}.txt" for system in ("GPT-4", "Claude-3.5")]

    def score() -> Cost:
        return measure(
            *OURS, "score", "--metrics", "bleu", "--hypothesis", outputs[0], "--reference", reference
        )

    def first_call() -> Cost:
        """With nothing in our cache. An installer has compiled Python's own bytecode."""
        with TemporaryDirectory() as cache:
            return compare(reference, outputs, "env", f"MTDISPARITY_CACHE={cache}")

    peers = {"sacreBLEU": lambda: measure(*SACREBLEU, reference, "-i", outputs[0], "-m", "bleu")}
    if bleuscore:
        command = (sys.executable, "-c", BLEUSCORE, bleuscore.parents[1], reference, outputs[0])
        peers["bleuscore"] = lambda: measure(*command)
    compare(reference, outputs)  # Fills the caches.
    print_beside({"`score --metrics bleu`, one WMT24 output": score}, peers, repeats)
    two = {
        "`compare`, two WMT24 outputs": lambda: compare(reference, outputs),
        "The same, the first time after installing": first_call,
    }
    print_beside(two, {"sacreBLEU": lambda: bootstrap(reference, outputs)}, repeats)


def time_wmt12(data: Path, repeats: int) -> None:
    texts = data / "metric_data/WMT12"
    reference = texts / "references/newstest2012-ref.de"
    outputs = sorted((texts / "system-outputs/newstest2012/en-de").iterdir())

    def study() -> Cost:
        for folder in filter(Path.exists, map(Path, ("results", ".snakemake"))):
            shutil.rmtree(folder)
        config = ("--configfile", "config/wmt12-en-de.yaml", "--config", f"data={{folder: '{data}'}}")
        return measure(*OURS, "run", "--cores", 2, *config)

    measure(*OURS, "init", ".")
    every = {
        f"`compare`, WMT12's {len(outputs)} systems": lambda: compare(reference, outputs),
        "The whole WMT12 study, with votes and report": study,
    }
    print_beside(every, {"sacreBLEU": lambda: bootstrap(reference, outputs)}, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, help="a local copy of wmt12-en-de")
    parser.add_argument("--wmt24", type=absolute, help="a local copy of wmt24")
    parser.add_argument("--pair", default="en-cs", help="of WMT24, in a language that 13a suits")
    parser.add_argument("--bleuscore", type=absolute, help="the folder that holds the package bleuscore")
    parser.add_argument("--repeats", type=int, default=3, help="of the runs on WMT12")
    parser.add_argument("--short-repeats", type=int, default=5, help="of those on WMT24")
    args = parser.parse_args()
    if not (args.data or args.wmt24):
        parser.error("give --data, --wmt24 or both")
    bleuscore = find_peer(args.bleuscore, "--bleuscore", "bleuscore", "bleuscore/__init__.py")
    with TemporaryDirectory() as folder, chdir(folder):
        print_header("work", "s", "CPU s", "MB", "peer", "s", "CPU s", "MB", "speed-up", "by CPU")
        if args.wmt24:
            time_wmt24(args.wmt24, args.pair, bleuscore, args.short_repeats)
        if args.data:
            time_wmt12(args.data, args.repeats)


if __name__ == "__main__":
    main()
