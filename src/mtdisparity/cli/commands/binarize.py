"""Make a memory-mapped copy of a whole model, with its own moses.ini."""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_quantize, add_threads


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ini", type=Path, required=True, metavar="F")
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="gets moses.ini and two files"
    )
    add_quantize(parser)
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.smt.binarizing import binarize
    from mtdisparity.smt.formats.ini import read_ini
    from mtdisparity.study.folders import replacing
    from mtdisparity.study.layout import record_of

    ini = read_ini(args.ini)
    tables = [str(path) for path in (ini.phrase_table, ini.reordering_table, ini.lm) if path]
    with replacing(args.output, tables, record_of("binarize")) as scratch:
        binarize(ini, scratch, args.quantize, args.threads)
