"""Options that `score` and `compare` share."""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding
from mtdisparity.metrics import DEFAULT_METRICS, SMOOTHINGS
from mtdisparity.text.registry import SEGMENTERS


def add_scoring_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reference", type=Path, default=[], nargs="+", action="extend", metavar="FILE")
    parser.add_argument("--source", type=Path, metavar="FILE", help="for the metrics that read it")
    parser.add_argument("--language", metavar="CODE", help="of the translations; it chooses the segmenter")
    parser.add_argument(
        "--segmenter",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help=f"{', '.join(SEGMENTERS)}, or command:COMMAND; the first is the headline; "
        "default: the language's, or that of the text's script",
    )
    parser.add_argument(
        "--metrics",
        nargs="+",
        default=DEFAULT_METRICS,
        metavar="NAME",
        help="bleu, ribes, chrf, chrf++, ter, bertscore, embedding, comet, NAME=command:COMMAND, "
        f"or '{{name: ..., OPTION: ...}}'; default: {' '.join(DEFAULT_METRICS)}",
    )
    parser.add_argument("--lowercase", action="store_true", help="ignore case in BLEU, RIBES and chrF")
    parser.add_argument(
        "--smoothing", choices=SMOOTHINGS, default="none", help="of segment BLEU; default: none"
    )
    parser.add_argument(
        "--field", metavar="NAME", help="holds the text in JSON or a table; FILE:NAME names it for one file"
    )
    add_encoding(parser)
