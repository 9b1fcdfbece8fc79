"""Time alignment, phrase training and LM estimation beside fast_align, Moses and KenLM."""

import argparse
from collections.abc import Callable
from pathlib import Path

import moses
from measuring import (
    TABLES,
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


def our_text_tables() -> Cost:
    """What Moses' steps 4 to 9 write: two gzipped tables and an ini file."""
    cost = ours("phrases", source="train.ko", target="train.ja", alignment="train.mgiza", **TABLES)
    return cost.then(ours("ini", **TABLES, lm="lm.arpa", output="moses.ini"))


def our_binary_tables() -> Cost:
    return our_text_tables().then(ours("binarize-phrases", **TABLES, output="phrases.bin"))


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
        Path("model").mkdir()
        return measure(
            *(train, "--first-step", 4, "--root-dir", Path.cwd()),
            *("--corpus", "train", "--f", "ko", "--e", "ja"),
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


def compare(stages: dict[str, Stage], peer: str, run_peer: Stage | None, repeats: int) -> None:
    costs = {name: median([run() for _ in range(repeats)]) for name, run in stages.items()}
    for name, cost in costs.items():
        print_row(name, "mtdisparity", *cost.cells(), "")
    if run_peer:
        other = run_peer()
        ratios = ", ".join(f"{other.seconds / cost.seconds:.1f}" for cost in costs.values())
        print_row("", peer, *other.cells(), ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the pydocs-ko-ja folder")
    parser.add_argument("--moses", type=absolute, help="a Moses folder, with bin/ and scripts/")
    parser.add_argument("--fast-align", type=absolute, help="the folder with fast_align and atools")
    parser.add_argument("--repeats", type=int, default=3, help="of our short runs; the median is shown")
    args = parser.parse_args()
    with scratch_folder():
        for name, ending in (("ko", "ko"), ("ja", "ja"), ("mgiza", "align")):
            unpack(f"train.{name}", args.corpus / "mgiza" / f"train.{ending}.gz")
        unpack("lm-text", args.corpus / "tokenized" / "train.ja.gz")
        estimate, align, extract = kenlm(args.moses), fast_align(args.fast_align), moses_tables(args.moses)
        print_header("stage", "program", "s", "CPU s", "MB", "times ours")
        compare({"language model": our_lm}, "lmplz, build_binary", estimate, args.repeats)
        compare({"alignment": our_alignment}, "fast_align, atools", align, args.repeats)
        tables = {"phrase tables": our_text_tables, "the same, then binarized": our_binary_tables}
        compare(tables, "Moses' steps 4 to 9", extract, args.repeats)


if __name__ == "__main__":
    main()
