"""Making segment n of every text the same segment, by their ids and, in doubt, by how the texts fit."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from mtdisparity.io import lining_up
from mtdisparity.io.segments import BATCH_ID, Segments
from mtdisparity.metrics.misalignment import fits_better_as
from mtdisparity.text.bilingual import Bilingual
from mtdisparity.text.bilingual.joining import join_bilingual

logger = logging.getLogger(__name__)


def line_up(
    files: Mapping[Path, Segments],
    test_set: Sequence[Path],
    outputs: Sequence[Segments],
    references: Sequence[Segments],
    source: Segments | None,
) -> None:
    """Change the texts in place. `files` holds those that came from files, and the `test_set`'s lead."""
    texts = list({id(text): text for text in (*outputs, *references, source) if text is not None}.values())
    # A plain text has a line for every unit, translated or not.
    are_bilingual = all(isinstance(text, Bilingual) for text in texts)
    join_bilingual(files, test_set, references if are_bilingual else ())
    if files:
        lining_up.pass_over_empty_rows(texts)
        lining_up.drop_stray_lines(texts)
    model = next(iter([*references, *(output for output in outputs if not output.ids)]), Segments())
    own = {path: segments for path, segments in files.items() if path not in test_set}
    for path, segments in own.items():
        lining_up.sort_batch(segments, len(model), path)
    lining_up.join_on_ids(files, test_set)
    leader = next((files[path] for path in test_set if files[path].ids), Segments())
    for path, segments in files.items():
        if segments is not leader:
            _order_by_other_ids(segments, leader, model, path, is_output=path in own)
    lining_up.join_verse_ranges(texts, references)


def _order_by_other_ids(
    segments: Segments, leader: Segments, model: Segments, path: Path, is_output: bool
) -> None:
    """By the leader's ids under another heading, or by an output's own numbers.

    Numbers leave a doubt, since a reference may have been shuffled along with the output. The texts must then
    fit `model`, a translation in the right order, better than before.
    """
    orders = list(lining_up.orders_by_other_headings(segments, leader))
    if is_output:
        is_joined = orders or segments.ids.get(BATCH_ID) == leader.ids.get(BATCH_ID)
        if not is_joined and lining_up.has_unknown_order(segments):
            fix = f"number the requests, or give the reference a column `{BATCH_ID}`"
            segments.warn(f"holds batch results whose ids don't tell their order; {fix}")
        orders += [(key, places, False) for key, places in lining_up.orders_by_number(segments)]
    for key, places, is_certain in orders:
        moves = places != sorted(places)
        if is_certain or (moves and len(model) == len(places) and fits_better_as(places, segments, model)):
            if moves:
                logger.info("%s: its records are put in order by `%s`", path, key)
                segments.keep(places)
            return
