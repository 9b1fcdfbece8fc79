"""Compile the engine now, not on first use.

The result is kept in $MTDISPARITY_CACHE, or else in ~/.cache/mtdisparity.
"""

import argparse
import logging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    from mtdisparity.cli import main
    from mtdisparity.experiment.compiling import compile_engine

    logging.disable(logging.WARNING)  # about the toy corpus
    return compile_engine(main)
