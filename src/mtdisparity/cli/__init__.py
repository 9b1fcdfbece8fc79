"""The `mtdisparity` command: finds the subcommand, runs it, and turns bad input into one message."""

import argparse
import importlib
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence

from mtdisparity.cli import commands
from mtdisparity.errors import InputError


def build_parser(chosen: str | None = None) -> argparse.ArgumentParser:
    """The parser for every subcommand, or for `chosen` alone, which spares importing the others."""
    parser = argparse.ArgumentParser(
        prog="mtdisparity", description="My BLEU went up, but is the translation better?"
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]
    for name in [chosen] if chosen in names else names:
        module = importlib.import_module(f"{commands.__name__}.{name.replace('-', '_')}")
        description = module.__doc__ or ""
        subparser = subparsers.add_parser(name, help=description.partition("\n")[0], description=description)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mtdisparity").setLevel(logging.INFO)
    args = build_parser(arguments[0] if arguments else None).parse_args(arguments)
    try:
        return args.run(args) or 0
    except InputError as error:
        print(f"mtdisparity: error: {error}", file=sys.stderr)
    except BrokenPipeError:
        # The reader has gone (`| head`); without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"mtdisparity: error: {place}{error.strerror or error}", file=sys.stderr)
    except MemoryError:
        print("mtdisparity: error: out of memory; use smaller limits or a larger machine", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
