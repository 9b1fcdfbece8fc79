"""Translate raw text with a trained system, a sentence a line.

It uses the system's own tokenizers, truecaser and weights. Run it in the experiment's folder, or name a
folder that `export` wrote.
"""

import argparse
from pathlib import Path

from mtdisparity.cli.options import add_threads
from mtdisparity.cli.search_options import add_trace
from mtdisparity.cli.text_options import add_encoding, add_filter_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--system", required=True, metavar="NAME", help="a system of the config, or FOLDER/")
    parser.add_argument(
        "--configfile", type=Path, metavar="F", help="default: the one here that has the system"
    )
    add_filter_files(parser)
    add_trace(parser)
    add_encoding(parser)
    parser.add_argument(
        "--allow-command", action="store_true", help="let an exported folder run its command: tokenizer"
    )
    add_threads(parser)


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.trained import find_system
    from mtdisparity.smt.system import translate_file

    system = find_system(args.system, args.configfile, args.allow_command)
    translate_file(system, args.input, args.output, args.trace, args.encoding, args.threads)
