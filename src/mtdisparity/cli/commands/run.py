"""Run the workflow in the current folder.

Every argument goes to Snakemake, such as -n, --cores 4, --configfile FILE or a target (tokenize, train,
tune, translate, score, report). By default it runs config/config.yaml on all cores, and prints a line a job;
--full-output shows all that Snakemake and the jobs say.
"""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # With no prefix for options, even a first argument such as -n is passed on.
    parser.prefix_chars = "\0"
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="SNAKEMAKE ARGS")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.snakemake.launching import run_workflow

    run_workflow(args.arguments)
