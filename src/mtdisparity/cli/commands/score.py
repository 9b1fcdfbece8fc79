"""Score an output with BLEU, RIBES and chrF.

Give detokenized text: the output and the references go through the same segmenter. Scores run from 0 to 100.
"""

import argparse
import json
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding
from mtdisparity.io.files import write_lines
from mtdisparity.metrics import METRICS, SMOOTHINGS
from mtdisparity.text.registry import SEGMENTERS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reference", type=Path, required=True, nargs="+", action="extend", metavar="FILE")
    parser.add_argument("--hypothesis", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--segmenter",
        required=True,
        nargs="+",
        action="extend",
        metavar="NAME",
        help=f"{', '.join(SEGMENTERS)}, or command:COMMAND; the first is the headline",
    )
    parser.add_argument("--metrics", nargs="+", choices=METRICS, default=METRICS, help="default: all")
    parser.add_argument(
        "--smoothing", choices=SMOOTHINGS, default="none", help="of segment BLEU; default: none"
    )
    add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write that JSON to a file")
    parser.add_argument(
        "--segments", type=Path, metavar="FILE", help="write each segment's scores and counts as TSV"
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.metrics.output import describe, write_segments
    from mtdisparity.metrics.scoring import score_files

    scores = score_files(
        args.hypothesis, args.reference, args.segmenter, args.metrics, args.smoothing, args.encoding
    )
    as_json = json.dumps(scores.summary, indent=2, ensure_ascii=False)
    if args.segments:
        write_segments(args.segments, scores.segments)
    if args.output:
        write_lines(args.output, [as_json])
    print(as_json if args.json else "\n".join(describe(scores.summary)))
