"""Run the workflow in the current folder."""

import argparse

HELP = f"""usage: mtdisparity run [TARGET ...] [OPTION ...]

{__doc__} By default it runs config/config.yaml on
all cores, and prints a line a job. What is up to date is not run again.

targets, to stop early: tokenize, train, tune, translate, score, report

options:
  --configfile FILE   Run another config.
  --config KEY=VALUE  Change a key of the config.
  --cores N           Use at most N cores.
  -n                  List the jobs, and run none.
  --profile FOLDER    Use a Snakemake profile, such as one for a cluster.
  --full-output       Show all that Snakemake and the jobs say.
  --help-all          List Snakemake's own options, which all work here."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # With no prefix for options, even a first argument such as -n is passed on.
    parser.prefix_chars = "\0"
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="SNAKEMAKE ARGS")


def run(args: argparse.Namespace) -> None:
    if {"-h", "--help"} & set(args.arguments):
        print(HELP)
        return

    from mtdisparity.experiment.snakemake.launching import run_workflow

    run_workflow(["--help"] if "--help-all" in args.arguments else args.arguments)
