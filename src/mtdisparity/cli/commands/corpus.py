"""Read a corpus, and write one clean file a language.

The outputs are the source text, then one or more targets.
"""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_skip_lines
from mtdisparity.errors import InputError
from mtdisparity.smt.corpus.sources import FORMATS, QUOTINGS, CorpusSource, extract_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", required=True, choices=FORMATS, help="lines: a file a language")
    parser.add_argument("--input", type=Path, required=True, nargs="+", metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, nargs="+", metavar="FILE")
    parser.add_argument(
        "--source-language", metavar="CODE", help="needed for tmx and gettext; ko finds ko_KR too"
    )
    parser.add_argument("--target-language", metavar="CODE")
    parser.add_argument("--unique", action="store_true", help="keep the first pair of each source string")
    parser.add_argument(
        "--encoding",
        nargs="+",
        default=["utf-8"],
        metavar="NAME",
        help="of input without a byte order mark; for lines, a second is the targets'; default: utf-8",
    )
    add_skip_lines(parser)
    parser.add_argument(
        "--field",
        nargs="+",
        default=(),
        metavar="NAME",
        help="for segments in JSON or tables; a second is the targets'",
    )
    delimited = parser.add_argument_group("delimited")
    delimited.add_argument(
        "--separator", help="default: tab or ' ||| ', or in a .csv file comma or semicolon"
    )
    delimited.add_argument(
        "--columns", nargs="+", metavar="COLUMN", help="numbers from 1, or names in the header"
    )
    delimited.add_argument("--quoting", choices=QUOTINGS, default="auto", help="are cells quoted as in CSV?")
    gettext = parser.add_argument_group("gettext")
    gettext.add_argument(
        "--msgid-language", default="en", metavar="CODE", help="of the message ids; default: en"
    )


def run(args: argparse.Namespace) -> None:
    if len(args.encoding) > 2:
        raise InputError("give one `encoding`, or two: the source's and the targets'")
    source = CorpusSource(
        args.format,
        args.input,
        encoding=args.encoding[0],
        target_encoding=args.encoding[1] if len(args.encoding) == 2 else None,
        skip_lines=args.skip_lines,
        separator=args.separator,
        columns=args.columns,
        quoting=args.quoting,
        source_language=args.source_language,
        target_language=args.target_language,
        msgid_language=args.msgid_language,
        fields=args.field,
    )
    extract_corpus(source, args.output, args.unique)
