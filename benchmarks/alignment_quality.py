"""Tuned test BLEU at distortion 0, from our word alignment and from MGIZA's of the same text."""

import argparse
from pathlib import Path
from statistics import mean

from measuring import absolute, ours, print_header, print_row, scratch_folder
from tuning import SEEDS, bleu


def find(corpus: Path, *names: str) -> Path:
    """The two benchmark corpora keep the same files in different places."""
    return next(path for name in names for path in (corpus / name, corpus / f"{name}.gz") if path.is_file())


def tuned_scores(corpus: Path, source: Path, target: Path, links: Path) -> list[float]:
    dev, test = (
        [find(corpus, f"tokenized/{split}.{side}", f"{split}.{side}") for side in ("ko", "ja")]
        for split in ("dev", "test")
    )
    ours("phrases", source=source, target=target, alignment=links, output="phrases.bin")
    ours("ini", phrase_table="phrases.bin", lm="lm.bin", distortion_limit=0, output="moses.ini")
    scores = []
    for seed in SEEDS:
        ours("tune", ini="moses.ini", source=dev[0], reference=dev[1], seed=seed, output="tuned.ini")
        scores.append(bleu("tuned.ini", *test))
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="moses-reference or pydocs-ko-ja")
    corpus = parser.parse_args().corpus
    source, target, mgiza = (
        find(corpus, f"mgiza/train.{end}", f"train.{end}") for end in ("ko", "ja", "align")
    )
    with scratch_folder():
        ours("lm", order=5, text=find(corpus, "lm-text.ja", "tokenized/train.ja"), output="lm.bin")
        ours("align", source=source, target=target, output="links")
        print_header("alignment", *(f"seed {seed}" for seed in SEEDS), "mean")
        for name, links in (("mtdisparity", Path("links")), ("MGIZA", mgiza)):
            scores = tuned_scores(corpus, source, target, links)
            print_row(name, *(f"{score:.2f}" for score in [*scores, mean(scores)]))


if __name__ == "__main__":
    main()
