"""Download a file or a wheel, and check its checksum.

A file that is already in place with the right checksum is kept.
"""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    origin = parser.add_mutually_exclusive_group(required=True)
    origin.add_argument("--url")
    origin.add_argument(
        "--wheel", metavar="NAME==VERSION", help="fetched by pip, with your own index settings"
    )
    parser.add_argument("--sha256", required=True, metavar="HEX")
    # Not a Path, which the guard on inputs would watch: the file is read, to see whether it is right already.
    parser.add_argument("--output", required=True, metavar="FILE")


def run(args: argparse.Namespace) -> None:
    from mtdisparity.experiment.download import download_url, download_wheel

    if args.wheel is None:
        download_url(args.url, args.sha256, Path(args.output))
    else:
        download_wheel(args.wheel, args.sha256, Path(args.output))
