"""How the cost of `compare` grows with segments and with systems. The texts are WMT24's, mixed at random."""

import argparse
import random
from pathlib import Path

from measuring import absolute, add_other, ours, print_header, print_row, scratch_folder

SYSTEMS, RATED_SEGMENTS, JUDGES = 100, 300, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="a local copy of wmt24")
    parser.add_argument("--segments", type=int, nargs="*", default=[30_000, 300_000])
    add_other(parser)
    args = parser.parse_args()
    reference = read(args.data / "txt/references/en-es.refA.txt")
    outputs = list(map(read, sorted((args.data / "txt/system-outputs/en-es").iterdir())))
    short = [row for row, line in enumerate(reference) if 5 <= len(line.split()) <= 40]
    pick = random.Random(1)

    def write_texts(rows: list[int], systems: int) -> list[str]:
        """Each line ends in its number, so that none is scored from memory."""
        names = [f"s{number}.txt" for number in range(systems)]
        for name in ("ref.txt", *names):
            lines = (reference[row] if name == "ref.txt" else pick.choice(outputs)[row] for row in rows)
            Path(name).write_text("".join(f"{line} {n}\n" for n, line in enumerate(lines)), encoding="utf-8")
        return ["--reference", "ref.txt", "--hypothesis", *names]

    with scratch_folder():
        print_header("work", "install", "s", "CPU s", "MB")
        installs = list(filter(None, [ours, args.other]))
        for install in installs:
            install("compare", *write_texts(short, 2))  # Compiles the kernels.
        for segments in args.segments:
            texts = write_texts(pick.choices(short, k=segments), 2)
            for install in installs:
                print_row(
                    f"2 systems, {segments:,} segments", install.name, *install("compare", *texts).cells()
                )
        texts = write_texts(short[:RATED_SEGMENTS], SYSTEMS)
        ratings = (
            f"{segment + 1},s{system},judge{pick.randrange(JUDGES)},{pick.randint(40, 100)}\n"
            for system in range(SYSTEMS)
            for segment in range(RATED_SEGMENTS)
        )
        Path("ratings.csv").write_text("segment,system,judge,score\n" + "".join(ratings))
        for number, install in enumerate(installs):
            cost = install("compare", *texts, judgments="ratings.csv", output=f"results{number}")
            print_row(f"{SYSTEMS} systems with ratings and `--output`", install.name, *cost.cells())


def read(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[1:-1]  # The first line is a canary.


if __name__ == "__main__":
    main()
