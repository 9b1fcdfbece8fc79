"""Time RIBES against NTT's script, each as a whole process, and check that both give the same score.

The references are the lines of a tokenized text, repeated as needed. Each hypothesis is its reference with
seeded errors: dropped words, wrong words and one moved phrase.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from mtdisparity.files import write_lines
from mtdisparity.text.lines import read_lines

DROPPED, REPLACED = 0.05, 0.15
TARGET_RATIO = 10


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    output: str


def garble(line: str, vocabulary: list[str], generator: random.Random) -> str:
    words = [
        generator.choice(vocabulary) if generator.random() < REPLACED else word
        for word in line.split()
        if generator.random() >= DROPPED
    ]
    start = generator.randint(0, len(words))
    middle, end = start + generator.randint(0, 4), start + generator.randint(4, 8)
    return " ".join(words[:start] + words[middle:end] + words[start:middle] + words[end:])


def timed(command: list[str | Path]) -> Run:
    before, start = os.times(), time.perf_counter()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(seconds, cpu, output)


def report(name: str, runs: list[Run], score: float) -> tuple[float, float]:
    seconds = statistics.median(run.seconds for run in runs)
    cpu_seconds = statistics.median(run.cpu_seconds for run in runs)
    print(f"{name:12} RIBES {score:.4f}  {seconds:6.2f} s  {cpu_seconds:6.2f} CPU s")
    return seconds, cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, required=True, help="tokenized text, one segment a line")
    parser.add_argument("--ribes", type=Path, help="NTT's RIBES.py, or its folder")
    parser.add_argument("--segments", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3, help="the median is shown")
    args = parser.parse_args()
    script = args.ribes / "RIBES.py" if args.ribes and args.ribes.is_dir() else args.ribes
    has_peer = bool(script and script.is_file())

    lines = list(filter(None, read_lines(args.text)))
    references = list(islice(cycle(lines), args.segments))
    vocabulary, generator = " ".join(lines).split(), random.Random(0)
    print(f"{len(references):,} segments of {len(vocabulary) / len(lines):.1f} tokens on average")
    with tempfile.TemporaryDirectory() as folder:
        reference, hypothesis = Path(folder, "reference"), Path(folder, "hypothesis")
        write_lines(reference, references)
        write_lines(hypothesis, (garble(line, vocabulary, generator) for line in references))
        command: list[str | Path] = [sys.executable, "-m", "mtdisparity", "score", "--json"]
        command += ["--reference", reference, "--hypothesis", hypothesis]
        command += ["--segmenter", "none", "--metrics", "ribes"]
        timed(command)  # Compiles the kernel, if it is not cached.
        ours, theirs = [], []
        for _ in range(args.repeats):
            ours.append(timed(command))
            if has_peer:
                theirs.append(timed([sys.executable, script, "--case", "--ref", reference, hypothesis]))

    our_score = json.loads(ours[0].output)["ribes"]
    our_times = report("mtdisparity", ours, our_score)
    if not has_peer:
        print(f"skipped NTT's script: {f'{script} is not there' if script else 'give its path with --ribes'}")
        return
    their_score = 100 * float(theirs[0].output.split()[0])
    their_times = report("NTT's script", theirs, their_score)
    wall, cpu = (slow / fast for slow, fast in zip(their_times, our_times, strict=True))
    print(f"{wall:.1f}x faster, {cpu:.1f}x in CPU time; the target is {TARGET_RATIO}x")
    if abs(our_score - their_score) > 1e-4:
        sys.exit("the scores differ")


if __name__ == "__main__":
    main()
