"""Time and peak memory of every training stage as the corpus grows, and of decoding as its input does.

Larger corpora are copies of the benchmark corpus. Each copy renames the rarer words, so that the vocabulary
and the tables really grow.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import count, cycle, islice
from pathlib import Path

from measuring import Cost, absolute, add_other, open_text, ours, print_header, print_row, scratch_folder
from stages import Trainer, print_sameness

# Words outside these commonest ones are renamed: about one token in ten.
SHARED_WORDS = 1000


def grow(text: Path, lines: int, output: Path) -> None:
    with open_text(text) as stream:
        counts = Counter(word for line in stream for word in line.split())
    shared = {word for word, _ in counts.most_common(SHARED_WORDS)}

    def copy(number: int) -> list[str]:
        ending = f"_{number}" if number else ""
        with open_text(text) as stream:
            return [
                " ".join(word if word in shared else word + ending for word in line.split()) + "\n"
                for line in stream
            ]

    with output.open("w", encoding="utf-8") as grown:
        grown.writelines(islice((line for number in count() for line in copy(number)), lines))


def train(trainers: list[Trainer], pairs: int) -> None:
    stages: dict[str, Callable[[Trainer], Cost]] = {
        "alignment": Trainer.align,
        "binary table": lambda trainer: trainer.binary_table(trainer.folder / "links"),
        "binary LM, 8 bits": partial(Trainer.binary_lm, quantize=8),
    }

    def show(stage: str, costs: Sequence[Cost]) -> None:
        for trainer, cost in zip(trainers, costs, strict=True):
            print_row(f"{pairs:,}", stage, trainer.name, *cost.cells(), *cost.times(costs[0]))

    rows = []
    for stage, run in stages.items():
        rows.append([run(trainer) for trainer in trainers])
        show(stage, rows[-1])
    show("all", [reduce(Cost.then, column) for column in zip(*rows, strict=True)])
    megabytes = sum(path.stat().st_size for path in trainers[0].folder.glob("*.bin")) / 2**20
    print_row(f"{pairs:,}", "size of the binary model", "", "", "", f"{megabytes:.0f}", "", "")


def decode(corpus: Path, lines: int) -> Cost:
    with open_text(corpus / "tokenized" / "test.ko.gz") as test, Path("test").open("w") as repeated:
        repeated.writelines(islice(cycle(test), lines))
    return ours("decode", ini="moses.ini", input="test")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the pydocs-ko-ja folder")
    parser.add_argument("--pairs", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--lines", type=int, nargs="*", default=[1, 2000, 20_000], help="to decode")
    parser.add_argument("--memory", type=int, metavar="MB", help="training's budget; default: its own")
    add_other(parser)
    args = parser.parse_args()
    with scratch_folder():
        trainers = [Trainer(install, args.memory) for install in (ours, args.other) if install]
        for trainer in trainers:
            trainer.compile()
        Path("lm-text").unlink()
        Path("lm-text").symlink_to("train.ja")
        print_header("pairs", "stage", "program", "s", "CPU s", "MB", "times ours", "in CPU time")
        for pairs in args.pairs:
            for name in ("train.ko", "train.ja"):
                grow(args.corpus / "mgiza" / f"{name}.gz", pairs, Path(name))
            train(trainers, pairs)
            if args.other:
                print_sameness(*trainers)
        model = {"phrase_table": trainers[0].folder / "phrases.bin", "lm": trainers[0].folder / "lm.bin"}
        ours("ini", **model, distortion_limit=0, output="moses.ini")
        print_header("lines decoded with the last model", "s", "CPU s", "MB")
        for lines in args.lines:
            print_row(f"{lines:,}", *decode(args.corpus, lines).cells())


if __name__ == "__main__":
    main()
