"""Compute HUMAN from a file of pairwise votes, with intervals and Fleiss' kappa."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import non_negative_int, positive_int
from mtdisparity.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--votes", type=Path, required=True, metavar="F", help="segment,system,baseline,judge,vote")
    add("--margin", type=positive_int, default=1, metavar="N", help="net votes that win a segment (1)")
    add(
        "--repeats",
        choices=["last", "first", "keep", "refuse"],
        default="last",
        help="which vote counts when a judge voted twice on one item (last)",
    )
    add("--draws", type=positive_int, default=1000, metavar="N", help="bootstrap draws (1000)")
    add("--sample-fraction", type=float, default=1.0, metavar="X", help="share of segments in a draw (1)")
    add("--confidence", type=float, default=0.95, metavar="X", help="level of the intervals (0.95)")
    add("--seed", type=non_negative_int, default=1, metavar="N", help="seed of the bootstrap (1)")
    add("--encoding", default="utf-8", help="of a CSV file with no byte order mark (utf-8)")
    rows = parser.add_mutually_exclusive_group()
    rows.add_argument("--segments", action="store_true", help="a row a segment, not a row a pair of systems")
    rows.add_argument(
        "--planned",
        type=positive_int,
        metavar="N",
        help="the segments planned for each pair: decide whether to stop, from rows in the order judged",
    )
    add(
        "--test-size",
        type=positive_int,
        metavar="N",
        help="for --planned: the segments of the whole test set",
    )
    units = parser.add_mutually_exclusive_group()
    units.add_argument("--documents", type=Path, metavar="F", help="for --planned: each segment's document")
    units.add_argument(
        "--independent", action="store_true", help="for --planned: the test set is no running text"
    )
    destination = parser.add_mutually_exclusive_group()
    destination.add_argument("--json", action="store_true", help="print JSON")
    destination.add_argument("--output", type=Path, metavar="F", help="write a TSV file")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.tidy import write_tsv
    from mtdisparity.judgments.aggregate import HumanSettings, score_votes
    from mtdisparity.judgments.display import as_json, as_text
    from mtdisparity.judgments.votes import read_votes

    if (args.test_size or args.documents or args.independent) and not args.planned:
        raise InputError("--test-size, --documents and --independent go with --planned")
    settings = HumanSettings(args.margin, args.draws, args.sample_fraction, args.confidence, args.seed)
    votes = read_votes(args.votes, args.encoding)
    if args.planned:
        from mtdisparity.judgments.planned import PlannedTest, score_planned

        documents = _read_documents(args) if args.documents else []
        test = PlannedTest(args.planned, args.test_size, documents, args.independent)
        scores = score_planned(votes, settings, args.repeats, test)
    else:
        scores = score_votes(votes, settings, args.repeats, args.segments)
    if args.output:
        write_tsv(scores, args.output)
    else:
        print(as_json(scores) if args.json else as_text(scores))


def _read_documents(args: argparse.Namespace) -> list[str]:
    from mtdisparity.io.documents import read_documents

    if not args.test_size:
        raise InputError("--documents needs --test-size, the number of segments that it must list")
    documents = read_documents(args.documents, args.test_size, encoding=args.encoding)
    return documents.names if documents and any(documents.names) else []
