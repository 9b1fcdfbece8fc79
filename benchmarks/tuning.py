"""Time a whole MERT run beside mert-moses.pl with Moses2, and compare the dev BLEU that each reaches."""

import argparse
import json
from pathlib import Path
from statistics import mean

import moses
from measuring import (
    THREADS,
    Cost,
    absolute,
    add_other,
    measure,
    ours,
    print_header,
    print_row,
    scratch_folder,
)

SEEDS = (1, 2, 3)


def bleu(ini: str, source: Path, reference: Path) -> float:
    """On the model's own tokens."""
    ours("decode", ini=ini, input=source, output="output")
    ours("score", "--json", stdout="scores", reference=reference, hypothesis="output", segmenter="none")
    return json.loads(Path("scores").read_text())["bleu"]


def tune_with_moses(install: Path | None, folder: Path) -> Cost | None:
    """Writes `tuned.ini`, our model with the weights that Moses found."""
    tune, decoder = moses.script(install, "mert-moses.pl"), moses.program(install, "moses2", "moses2decoder")
    optimizer = moses.program(install, "mert")
    files = (folder / name for name in ("phrase-table.gz", "reordering-table.gz", "lm.arpa.gz"))
    if not (tune and decoder and optimizer and moses.binarize_for_moses2(install, *files)):
        return None
    cost = measure(
        *(tune, folder / "dev.ko", folder / "dev.ja", decoder, moses.moses2_ini(folder / "untuned.ini")),
        *("--mertdir", optimizer.parent, "--working-dir", Path("mert").resolve(), "--no-filter-phrase-table"),
        *("--threads", THREADS, "--decoder-flags", f"-threads {THREADS}", "--predictable-seeds"),
        *("--return-best-dev", "--maximum-iterations", 25),
    )
    model = {"phrase_table": "binary/phrases.bin", "lm": "binary/lm.bin"}
    ours("ini", **model, weights="mert/moses.ini", distortion_limit=0, output="tuned.ini")
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the moses-reference folder")
    parser.add_argument("--moses", type=absolute, help="a Moses folder, with bin/ and scripts/")
    add_other(parser)
    args = parser.parse_args()
    dev, test = ([args.corpus / f"{split}.{side}" for side in ("ko", "ja")] for split in ("dev", "test"))

    def row(name: str, cost: Cost) -> tuple[float, float]:
        scores = bleu("tuned.ini", *dev), bleu("tuned.ini", *test)
        print_row(name, *cost.cells(), *(f"{score:.2f}" for score in scores))
        return cost.seconds, scores[0]

    with scratch_folder():
        ours("binarize", ini=args.corpus / "untuned.ini", output="binary")
        peer_cost = tune_with_moses(args.moses, args.corpus)
        print_header("run", "s", "CPU s", "MB", "dev BLEU", "test BLEU")
        peer = peer_cost and row("mert-moses.pl", peer_cost)
        options = {"ini": "binary/moses.ini", "source": dev[0], "reference": dev[1], "output": "tuned.ini"}
        if args.other:
            args.other("compile")
        runs = []
        for seed in SEEDS:
            runs.append(row(f"{ours.name}, seed {seed}", ours("tune", **options, seed=seed)))
            if args.other:
                row(f"{args.other.name}, seed {seed}", args.other("tune", **options, seed=seed))
    seconds, dev_bleu = map(mean, zip(*runs, strict=True))
    print(f"\nmean: {seconds:.1f} s, dev BLEU {dev_bleu:.2f}")
    if peer:
        print(f"{peer[0] / seconds:.1f}x faster, dev BLEU {dev_bleu - peer[1]:+.2f}")


if __name__ == "__main__":
    main()
