"""Save the answers on filled-in blind sheets as votes, or take an import back."""

import argparse
from dataclasses import fields
from pathlib import Path

from mtdisparity.cli.judging_options import add_kind, add_sample, naming_options, plans_in_use
from mtdisparity.cli.options import positive_int
from mtdisparity.cli.paths import output_path
from mtdisparity.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sheets", nargs="*", type=Path, metavar="SHEET", help="CSV, TSV or xlsx")
    add_sample(parser)
    add_kind(parser, None)
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--judge", metavar="NAME", help="default: the judge that the sheet was made for")
    who.add_argument("--judge-column", metavar="NAME", help="names each row's judge (judge, if there is one)")
    add("--item-column", default="item", metavar="NAME", help="(item)")
    add("--answer-column", default="better", metavar="NAME", help="(better)")
    add("--encoding", default="utf-8", help="of a CSV file with no byte order mark (utf-8)")
    add("--replace", action="store_true", help="let these answers replace a judge's earlier ones")
    add("--another-person", action="store_true", help="accept answers much like those under another name")
    add("--undo", type=positive_int, metavar="N", help="take back import N, in place of reading sheets")
    add(
        "--votes",
        type=output_path,
        metavar="F",
        help="then write the votes as CSV; with --results, a number is the plan's",
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.judging.database import Database
    from mtdisparity.judging.imports import undo_import
    from mtdisparity.judging.results import export_results
    from mtdisparity.judging.sheet_import import import_sheets, take_stock
    from mtdisparity.judging.sheet_reading import ImportSettings
    from mtdisparity.study.storage import read_study

    if bool(args.sheets) == bool(args.undo):
        raise InputError("name the sheets to import, or else give --undo and an import's number")
    budget = int(args.votes.name) if args.results and str(args.votes).isdecimal() else None
    try:
        plans = plans_in_use(args, budget)
    except (InputError, OSError):
        # The database holds the key, so sheets can come home while there are no results.
        if args.votes or args.results or not args.database:
            raise
        plans = {}
    sample = plans.get("human")
    database = Database(sample.database if sample else args.database, write=True)
    if args.undo:
        undo_import(database, args.undo)
        if sample:
            take_stock(sample, database)
    else:
        settings = {field.name: getattr(args, field.name) for field in fields(ImportSettings)}
        import_sheets(database, args.sheets, ImportSettings(**settings), plans, naming_options(args))
    if sample and args.votes and budget is None:
        export_results(sample, read_study(sample.study), plans, args.votes)
