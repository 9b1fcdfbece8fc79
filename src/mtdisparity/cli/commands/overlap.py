"""Count the test lines and n-grams that also occur in training, LM or devtest text.

All texts are untokenized. With --system, the table also has that system's scores without those lines.
"""

import argparse
from pathlib import Path

from mtdisparity.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", type=Path, required=True, metavar="FILE", help="of the test set")
    parser.add_argument("--reference", type=Path, required=True, nargs="+", action="extend", metavar="FILE")
    parser.add_argument("--segmenter", required=True, metavar="NAME", help="for n-grams; as in `score`")
    parser.add_argument("--train", type=Path, required=True, nargs=2, metavar=("SOURCE", "TARGET"))
    parser.add_argument("--devtest", type=Path, nargs=2, metavar=("SOURCE", "TARGET"))
    parser.add_argument(
        "--system",
        nargs="+",
        action="append",
        default=[],
        metavar=("NAME SEGMENTS", "LM_TEXT"),
        help="its name, its file from `score --segments`, and its LM's texts; once for each system",
    )
    parser.add_argument(
        "--lm",
        nargs="+",
        action="append",
        default=[],
        metavar=("NAME", "TEXT"),
        help="in place of --system, for one with no scores yet: its name and its LM's texts",
    )
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="the table, as TSV")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.analysis.overlap import AuditedSystem, audit_overlap

    if any(len(words) < 2 for words in args.system):
        raise InputError("--system takes a name, then the file from `score --segments`, then any LM texts")
    systems = [AuditedSystem(name, [*map(Path, texts)], Path(scores)) for name, scores, *texts in args.system]
    systems += [AuditedSystem(name, [*map(Path, texts)]) for name, *texts in args.lm]
    corpora = {"train": args.train} | ({"devtest": args.devtest} if args.devtest else {})
    audit_overlap(args.source, args.reference, args.segmenter, corpora, systems, args.output)
