"""The `mtdisparity` command: finds the subcommand, runs it, and turns bad input into one message."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import TextIO, cast

from mtdisparity.cli.overview import NAMES, ShowOverview, ShowVersion, command_module
from mtdisparity.cli.paths import named_files, output_names
from mtdisparity.errors import InputError
from mtdisparity.io.files import NamedStream
from mtdisparity.io.guard import guarding

STANDARD_OUTPUT = "standard output"


def build_parser(chosen: str | None = None) -> argparse.ArgumentParser:
    """The parser for every subcommand, or for `chosen` alone, which spares importing the others."""
    parser = argparse.ArgumentParser(prog="mtdisparity", usage="%(prog)s COMMAND ...", add_help=False)
    parser.add_argument("-h", "--help", action=ShowOverview, nargs=0, const=False)
    parser.add_argument("--help-all", action=ShowOverview, nargs=0, const=True)
    parser.add_argument("--version", action=ShowVersion, nargs=0)
    subparsers = parser.add_subparsers(prog=parser.prog, metavar="COMMAND", required=True)
    for name in [chosen] if chosen in NAMES else NAMES:
        module = command_module(name)
        subparser = subparsers.add_parser(name, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run, output_names=output_names(subparser))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mtdisparity").setLevel(logging.INFO)
    return run_command(sys.argv[1:] if argv is None else argv)


def run_command(arguments: Sequence[str]) -> int:
    args = build_parser(arguments[0] if arguments else None).parse_args(arguments)
    try:
        output = NamedStream(sys.stdout, STANDARD_OUTPUT)
        with guarding(*named_files(args)), redirect_stdout(cast(TextIO, output)):
            status = args.run(args) or 0
            output.flush()
        return status
    except InputError as error:
        print(f"mtdisparity: error: {error}", file=sys.stderr)
    except BrokenPipeError:
        _discard_output()  # The reader has gone, as with `| head`.
    except OSError as error:
        if error.filename == STANDARD_OUTPUT:
            _discard_output()
        place = f"{error.filename}: " if error.filename else ""
        print(f"mtdisparity: error: {place}{error.strerror or error}", file=sys.stderr)
    except MemoryError:
        print("mtdisparity: error: out of memory; use smaller limits or a larger machine", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _discard_output() -> None:
    """Python would otherwise try to write it again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
