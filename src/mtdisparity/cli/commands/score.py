"""Score one output with BLEU, RIBES, chrF or other metrics.

Give detokenized text: the output and the references go through the same segmenter.
"""

import argparse
import logging
from dataclasses import replace
from pathlib import Path

from mtdisparity.cli.flags import SCORING, TEST_SET, add_scoring_flags
from mtdisparity.cli.paths import output_path
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.study.specification import Specification, TestFiles, default_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--hypothesis", type=Path, required=True, metavar="FILE")
    add_scoring_flags(parser, (*SCORING, *TEST_SET))
    parser.set_defaults(**{name: default_of(name) for name in SCORING})
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write that JSON to a file")
    parser.add_argument(
        "--segments", type=output_path, metavar="FILE", help="write each segment's scores and counts as TSV"
    )


def run(args: argparse.Namespace) -> None:
    from mtdisparity.io.versioned import format_record, write_record
    from mtdisparity.metrics.checks import score_warnings
    from mtdisparity.metrics.reading import read_texts
    from mtdisparity.metrics.registry import load_metrics
    from mtdisparity.metrics.scoring import score
    from mtdisparity.metrics.storage import describe, segment_table, summarize, write_segments
    from mtdisparity.study.sacrebleu_sets import with_test_set

    files = TestFiles(
        name=args.test_set, language_pair=args.language_pair, source=args.source, references=args.reference
    )
    given = with_test_set(Specification(test=files, target_language=args.language or ""))
    metrics = load_metrics(
        list(dict.fromkeys(args.metrics or DEFAULT_METRICS)),
        smoothing=args.smoothing,
        lowercase=args.lowercase,
    )
    system, (segmenter, *others) = str(args.hypothesis), args.segmenter or [None]
    texts = read_texts(
        {system: args.hypothesis},
        given.test.references,
        given.test.source,
        segmenter=segmenter,
        language=given.target_language or None,
        field=args.field,
        encoding=args.encoding,
    )
    scores = score(replace(texts, target_language=given.target_language), metrics, others)
    for warning in score_warnings(texts, scores, others):
        logging.getLogger(__name__).warning("warning: %s", warning)
    if args.segments:
        write_segments(args.segments, segment_table(scores, system))
    if args.output:
        write_record(args.output, summarize(scores, system))
    print(format_record(summarize(scores, system)) if args.json else "\n".join(describe(scores, system)))
