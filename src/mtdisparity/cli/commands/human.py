"""Compute HUMAN from a file of pairwise votes, with intervals and Fleiss' kappa."""

import argparse
import logging
from dataclasses import fields
from pathlib import Path

from mtdisparity.cli.flags import add_flag
from mtdisparity.cli.options import positive_int
from mtdisparity.errors import InputError
from mtdisparity.judgments.settings import HumanSettings

SETTINGS = ("margin", "repeats", "draws", "sample_fraction", "confidence", "seed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--votes", type=Path, required=True, metavar="F", help="segment,system,baseline,judge,vote")
    for entry in (entry for entry in fields(HumanSettings) if entry.name in SETTINGS):
        add_flag(parser, entry.name, entry).default = entry.default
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
    from mtdisparity.io.tables import read_sheet
    from mtdisparity.io.tidy import write_tsv
    from mtdisparity.judgments.aggregate import score_votes
    from mtdisparity.judgments.display import as_json, as_text
    from mtdisparity.judgments.planned import PlannedTest, score_planned, score_recorded
    from mtdisparity.judgments.votes import REQUIRED_COLUMNS, parse_row
    from mtdisparity.validation import validate

    if (args.test_size or args.documents or args.independent) and not args.planned:
        raise InputError("--test-size, --documents and --independent go with --planned")
    settings = validate(HumanSettings, {name: getattr(args, name) for name in SETTINGS})
    sheet = read_sheet(args.votes, REQUIRED_COLUMNS, args.encoding)
    votes = [parse_row(row, args.votes) for row in sheet.rows]
    if not args.segments and (recorded := score_recorded(sheet, args.votes, settings)) is not None:
        if args.planned:
            logging.getLogger(__name__).info("The file records its own plan, which is used.")
        scores = recorded
    elif args.planned:
        documents = _read_documents(args) if args.documents else []
        test = PlannedTest(args.planned, args.test_size, documents, args.independent)
        scores = score_planned(votes, settings, test)
    else:
        scores = score_votes(votes, settings, args.segments)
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
