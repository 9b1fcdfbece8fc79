"""Record a run's config, input checksums, versions and seeds, and each step's time and memory.

The workflow describes the run as JSON.
"""

import argparse
import json
import sys
from pathlib import Path

from mtdisparity.cli.paths import output_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--run", dest="description", type=Path, metavar="FILE", help="default: standard input"
    )
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="provenance.json")
    parser.add_argument("--steps", type=output_path, required=True, metavar="FILE", help="steps.tsv")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.runtime.provenance import write_provenance

    description = args.description.read_bytes() if args.description else sys.stdin.buffer.read()
    write_provenance(json.loads(description), args.output, args.steps)
