"""Copy a system's output, from plain text or a field of JSON or of a table, to a segment a line."""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding, add_skip_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--input", type=Path, required=True, metavar="FILE")
    add("--output", type=Path, required=True, metavar="FILE")
    add("--source", type=Path, required=True, metavar="FILE", help="the copy must have as many lines")
    add("--field", metavar="NAME")
    add_encoding(parser)
    add_skip_lines(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.files import write_lines
    from mtdisparity.io.lines import count_lines, require_same_length
    from mtdisparity.io.segments import as_stored, read_segments

    segments = read_segments(args.input, args.field, args.encoding, args.skip_lines)
    require_same_length({args.input: len(segments), args.source: count_lines(args.source)})
    write_lines(args.output, as_stored(segments))
