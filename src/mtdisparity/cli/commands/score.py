"""Score an output with BLEU, RIBES and chrF.

Give detokenized text: the output and the references go through the same segmenter. Scores run from 0 to 100.
"""

import argparse
from pathlib import Path

from mtdisparity.cli.text_options import add_encoding
from mtdisparity.metrics import DEFAULT_METRICS, SMOOTHINGS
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
    parser.add_argument(
        "--metrics", nargs="+", default=DEFAULT_METRICS, metavar="NAME", help="default: bleu ribes chrf"
    )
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
    from mtdisparity.io.versioned import format_record, write_record
    from mtdisparity.metrics.registry import load_metrics
    from mtdisparity.metrics.scoring import score_files
    from mtdisparity.metrics.storage import describe, segment_table, summarize, write_segments

    metrics, system = (
        load_metrics(dict.fromkeys(args.metrics), smoothing=args.smoothing),
        str(args.hypothesis),
    )
    scores = score_files(args.hypothesis, args.reference, args.segmenter, metrics, args.encoding)
    if args.segments:
        write_segments(args.segments, segment_table(scores, system))
    if args.output:
        write_record(args.output, summarize(scores, system))
    print(format_record(summarize(scores, system)) if args.json else "\n".join(describe(scores, system)))
