"""Time alignment, phrase training and LM estimation beside fast_align, Moses, KenLM and another install."""

import argparse
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import moses
from measuring import (
    THREADS,
    Cost,
    absolute,
    add_other,
    alternate,
    find_peer,
    measure,
    ours,
    print_header,
    print_row,
    scratch_folder,
    unpack,
)
from stages import Trainer, print_sameness

Stage = Callable[[], Cost]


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
    if not (train and moses.program(install, "consolidate") and kenlm(install)):
        return None

    def run() -> Cost:
        shutil.rmtree("model", ignore_errors=True)
        Path("model").mkdir()
        return measure(
            *(train, "--first-step", 4, "--root-dir", Path.cwd()),
            *("--corpus", "train", "--f", "ko", "--e", "ja"),
            *("--alignment-file", "train", "--alignment", "mgiza", "--reordering", "msd-bidirectional-fe"),
            *("--score-options", "--GoodTuring", "--lm", f"0:5:{Path('kenlm.arpa').resolve()}:8"),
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


def compare(stage: str, runs: dict[str, Stage | None], repeats: int) -> None:
    costs = alternate({name: run for name, run in runs.items() if run}, repeats)
    for name, cost in costs.items():
        print_row(stage, name, *cost.cells(), *cost.times(costs[ours.name]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the pydocs-ko-ja folder")
    parser.add_argument("--moses", type=absolute, help="a Moses folder, with bin/ and scripts/")
    parser.add_argument("--fast-align", type=absolute, help="the folder with fast_align and atools")
    add_other(parser)
    parser.add_argument("--repeats", type=int, default=3, help="of each run; the median is shown")
    args = parser.parse_args()
    with scratch_folder():
        trainers = [Trainer(install) for install in (ours, args.other) if install]
        for trainer in trainers:
            trainer.compile()
        for name, ending in (("ko", "ko"), ("ja", "ja"), ("mgiza", "align")):
            unpack(f"train.{name}", args.corpus / "mgiza" / f"train.{ending}.gz")
        unpack("lm-text", args.corpus / "tokenized" / "train.ja.gz")
        peer_tables: dict[str, Stage | None] = {"Moses' steps 4 to 9": moses_tables(args.moses)}
        stages: dict[str, tuple[Callable[[Trainer], Cost], dict[str, Stage | None]]] = {
            "alignment": (Trainer.align, {"fast_align, atools": fast_align(args.fast_align)}),
            "binary LM": (Trainer.binary_lm, {"lmplz, build_binary": kenlm(args.moses)}),
            "binary table": (partial(Trainer.binary_table, links="train.mgiza"), peer_tables),
            "text tables": (partial(Trainer.text_tables, links="train.mgiza"), peer_tables),
        }
        print_header("stage", "program", "s", "CPU s", "MB", "times ours", "in CPU time")
        for stage, (run, peers) in stages.items():
            compare(
                stage, {trainer.name: partial(run, trainer) for trainer in trainers} | peers, args.repeats
            )
        if args.other:
            print_sameness(*trainers)


if __name__ == "__main__":
    main()
