"""Time alignment, phrase training and LM estimation beside fast_align, Moses and KenLM."""

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

import moses
from measuring import (
    THREADS,
    Cost,
    absolute,
    find_peer,
    measure,
    median,
    ours,
    print_header,
    print_row,
    scratch_folder,
    unpack,
)

Stage = Callable[[], Cost]


def our_alignment() -> Cost:
    return ours("align", source="train.ko", target="train.ja", output="links")


def our_tables() -> Cost:
    tables = {"phrase_table": "phrases.gz", "reordering_table": "reordering.gz"}
    cost = ours("phrases", source="train.ko", target="train.ja", alignment="train.mgiza", **tables)
    cost = cost.then(ours("binarize-phrases", **tables, output="phrases.bin"))
    return cost.then(ours("ini", phrase_table="phrases.bin", lm="lm.bin", output="moses.ini"))


def our_lm() -> Cost:
    cost = ours("lm", order=5, text="lm-text", arpa="lm.arpa")
    return cost.then(ours("binarize-lm", arpa="lm.arpa", output="lm.bin"))


def fast_align(install: Path | None) -> Stage | None:
    aligner, tools = (find_peer(install, "--fast-align", name) for name in ("fast_align", "atools"))
    if not (aligner and tools):
        return None
    with (
        Path("train.ko").open() as sources,
        Path("train.ja").open() as targets,
        Path("pairs").open("w") as pairs,
    ):
        pairs.writelines(f"{one.strip()} ||| {other}" for one, other in zip(sources, targets, strict=True))

    def run() -> Cost:
        command = ["env", f"OMP_NUM_THREADS={THREADS}", aligner, "-i", "pairs", "-d", "-o", "-v"]
        cost = measure(*command, stdout="forward").then(measure(*command, "-r", stdout="reverse"))
        return cost.then(measure(tools, "-i", "forward", "-j", "reverse", "-c", "grow-diag-final-and"))

    return run


def moses_tables(install: Path | None) -> Stage | None:
    train = moses.script(install, "train-model.perl")
    if not (train and moses.program(install, "consolidate")):
        return None

    def run() -> Cost:
        shutil.rmtree("model", ignore_errors=True)
        Path("model").mkdir()
        return measure(
            *(
                train,
                "--first-step",
                4,
                "--root-dir",
                Path.cwd(),
                "--corpus",
                "train",
                "--f",
                "ko",
                "--e",
                "ja",
            ),
            *("--alignment-file", "train", "--alignment", "mgiza", "--reordering", "msd-bidirectional-fe"),
            *("--score-options", "--GoodTuring", "--lm", f"0:5:{Path('lm.arpa').resolve()}:8"),
            *("--cores", THREADS, "--parallel"),
        )

    return run


def kenlm(install: Path | None) -> Stage | None:
    estimate, build = moses.program(install, "lmplz"), moses.program(install, "build_binary")
    if not (estimate and build):
        return None

    def run() -> Cost:
        cost = measure(estimate, "-o", 5, "-S", "500M", "-T", ".", stdin="lm-text", stdout="kenlm.arpa")
        return cost.then(measure(build, "kenlm.arpa", "kenlm.bin"))

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the pydocs-ko-ja folder")
    parser.add_argument("--moses", type=absolute, help="a Moses folder, with bin/ and scripts/")
    parser.add_argument("--fast-align", type=absolute, help="the folder with fast_align and atools")
    parser.add_argument("--repeats", type=int, default=3, help="the median is shown")
    args = parser.parse_args()
    with scratch_folder():
        for name, ending in (("ko", "ko"), ("ja", "ja"), ("mgiza", "align")):
            unpack(f"train.{name}", args.corpus / "mgiza" / f"train.{ending}.gz")
        unpack("lm-text", args.corpus / "tokenized" / "train.ja.gz")
        stages = [
            ("language model", our_lm, "lmplz, build_binary", kenlm(args.moses)),
            ("alignment", our_alignment, "fast_align, atools", fast_align(args.fast_align)),
            ("phrase tables", our_tables, "Moses' steps 4 to 9", moses_tables(args.moses)),
        ]
        print_header("stage", "program", "s", "CPU s", "MB", "times ours")
        for stage, run_ours, peer, run_peer in stages:
            runs = [(run_ours(), run_peer and run_peer()) for _ in range(args.repeats)]
            own = median([cost for cost, _ in runs])
            print_row(stage, "mtdisparity", *own.cells(), "")
            if run_peer:
                other = median([cost for _, cost in runs if cost])
                print_row("", peer, *other.cells(), f"{other.seconds / own.seconds:.1f}")


if __name__ == "__main__":
    main()
