"""Time RIBES against NTT's script, each as a whole process, and check that both give the same score.

The references are the lines of a tokenized text, repeated as needed. Each hypothesis is its reference with
seeded errors: dropped words, wrong words and one moved phrase.
"""

import argparse
import json
import random
import sys
from itertools import cycle, islice
from pathlib import Path

from measuring import (
    absolute,
    find_peer,
    measure,
    median,
    open_text,
    ours,
    print_header,
    print_row,
    scratch_folder,
)

DROPPED, REPLACED = 0.05, 0.15


def garble(line: str, vocabulary: list[str], generator: random.Random) -> str:
    words = [
        generator.choice(vocabulary) if generator.random() < REPLACED else word
        for word in line.split()
        if generator.random() >= DROPPED
    ]
    start = generator.randint(0, len(words))
    middle, end = start + generator.randint(0, 4), start + generator.randint(4, 8)
    return " ".join(words[:start] + words[middle:end] + words[start:middle] + words[end:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=absolute, required=True, help="tokenized text, one segment a line")
    parser.add_argument("--ribes", type=absolute, help="the folder with NTT's RIBES.py")
    parser.add_argument("--segments", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3, help="the median is shown")
    args = parser.parse_args()
    script = find_peer(args.ribes, "--ribes", "RIBES.py")
    with open_text(args.text) as text:
        lines = list(filter(None, map(str.strip, text)))
    vocabulary, generator = " ".join(lines).split(), random.Random(0)
    print(f"{args.segments:,} segments of {len(vocabulary) / len(lines):.1f} tokens on average")
    with scratch_folder():
        with Path("reference").open("w") as references, Path("hypothesis").open("w") as hypotheses:
            for line in islice(cycle(lines), args.segments):
                print(line, file=references)
                print(garble(line, vocabulary, generator), file=hypotheses)
        options = {
            "reference": "reference",
            "hypothesis": "hypothesis",
            "segmenter": "none",
            "metrics": "ribes",
        }
        ours("score", **options)  # Compiles the kernel, if it is not cached.
        own = median([ours("score", "--json", stdout="ours", **options) for _ in range(args.repeats)])
        our_score = json.loads(Path("ours").read_text())["ribes"]
        print_header("program", "s", "CPU s", "MB", "RIBES", "times ours")
        print_row("mtdisparity", *own.cells(), f"{our_score:.4f}", "")
        if script:
            command = [sys.executable, script, "--case", "--ref", "reference", "hypothesis"]
            other = median([measure(*command, stdout="theirs") for _ in range(args.repeats)])
            their_score = 100 * float(Path("theirs").read_text().split()[0])
            print_row(
                "NTT's script", *other.cells(), f"{their_score:.4f}", f"{other.seconds / own.seconds:.1f}"
            )
            if abs(our_score - their_score) > 1e-4:
                sys.exit("the scores differ")


if __name__ == "__main__":
    main()
