"""Time and peak memory of every training stage as the corpus grows, and of decoding as its input does.

Larger corpora are copies of the benchmark corpus. Each copy renames the rarer words, so that the vocabulary
and the tables really grow.
"""

import argparse
from collections import Counter
from functools import reduce
from itertools import count, cycle, islice
from pathlib import Path

from measuring import TABLES, Cost, absolute, open_text, ours, print_header, print_row, scratch_folder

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


def train() -> dict[str, Cost]:
    costs = {
        "align": ours("align", source="ko", target="ja", output="links"),
        "phrases": ours("phrases", source="ko", target="ja", alignment="links", **TABLES),
        "binarize-phrases": ours("binarize-phrases", **TABLES, output="phrases.bin"),
        "lm": ours("lm", order=5, text="ja", arpa="lm.arpa.gz"),
        "binarize-lm": ours("binarize-lm", arpa="lm.arpa.gz", quantize=8, output="lm.bin"),
    }
    ours("ini", phrase_table="phrases.bin", lm="lm.bin", distortion_limit=0, output="moses.ini")
    return costs | {"all": reduce(Cost.then, costs.values())}


def decode(corpus: Path, lines: int) -> Cost:
    with open_text(corpus / "tokenized" / "test.ko.gz") as test, Path("test").open("w") as repeated:
        repeated.writelines(islice(cycle(test), lines))
    return ours("decode", ini="moses.ini", input="test")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the pydocs-ko-ja folder")
    parser.add_argument("--pairs", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--lines", type=int, nargs="+", default=[1, 2000, 20_000], help="to decode")
    args = parser.parse_args()
    with scratch_folder():
        print_header("pairs", "stage", "s", "CPU s", "MB")
        for pairs in args.pairs:
            for side in ("ko", "ja"):
                grow(args.corpus / "mgiza" / f"train.{side}.gz", pairs, Path(side))
            for stage, cost in train().items():
                print_row(f"{pairs:,}", stage, *cost.cells())
            megabytes = sum(Path(name).stat().st_size for name in ("phrases.bin", "lm.bin")) / 2**20
            print_row(f"{pairs:,}", "size of the binary model", "", "", f"{megabytes:.0f}")
        print_header("lines decoded with the last model", "s", "CPU s", "MB")
        for lines in args.lines:
            print_row(f"{lines:,}", *decode(args.corpus, lines).cells())


if __name__ == "__main__":
    main()
