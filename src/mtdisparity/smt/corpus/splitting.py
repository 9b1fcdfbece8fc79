"""Drawing held-out sets from a corpus by a hash of the source text.

A pair's rank depends on its own text and the seed alone, so reordering the corpus draws the same sets, and
adding to it changes few of their lines.
"""

import hashlib
import heapq
import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import iter_parallel
from mtdisparity.io.streams import write_parallel

logger = logging.getLogger(__name__)

# In the order of drawing: the size of a later set never changes an earlier one.
HELD_OUT = ("test", "dev", "devtest")


def split_corpus(
    source: Path,
    target: Path,
    folder: Path,
    sizes: Mapping[str, int],
    seed: int = 0,
    min_words: int = 1,
    max_words: int | None = None,
) -> None:
    """Write `<set>.source` and `<set>.target` for train and each held-out set. Train keeps its order."""
    if max_words is not None and max_words < min_words:
        raise InputError(f"`max_words` ({max_words}) is less than `min_words` ({min_words}); raise it")
    pairs = list(iter_parallel([source, target]))
    eligible: dict[str, str] = {}
    for text, translation in pairs:
        words = text.count(" ") + 1
        if text and translation and min_words <= words <= (max_words or words):
            eligible.setdefault(text, translation)
    wanted = sum(sizes[name] for name in HELD_OUT)
    if wanted > len(eligible):
        lengths = f"{min_words} to {max_words}" if max_words else f"at least {min_words}"
        raise InputError(
            f"cannot hold out {wanted} pairs: only {len(eligible)} have a distinct source of {lengths} "
            "words; lower `test`, `dev` or `devtest`, or widen `min_words` and `max_words`",
            source,
        )
    drawn = heapq.nsmallest(wanted, eligible, key=partial(_rank, seed))
    held_out = set(drawn)
    sets = {"train": [pair for pair in pairs if pair[0] not in held_out]}
    if not any(map(all, sets["train"])):
        message = f"holding out {wanted} pairs leaves none for training; lower `test`, `dev` or `devtest`"
        raise InputError(message, source)
    for name in HELD_OUT:
        sets[name] = [(text, eligible[text]) for text in drawn[: sizes[name]]]
        del drawn[: sizes[name]]
    for name, rows in sets.items():
        write_parallel([folder / f"{name}.source", folder / f"{name}.target"], rows)
    logger.info("pairs: %s", ", ".join(f"{len(rows)} {name}" for name, rows in sets.items()))
    if repeats := len(pairs) - sum(map(len, sets.values())):
        logger.info("pairs left out of training because their source is held out: %d", repeats)


def _rank(seed: int, text: str) -> bytes:
    return hashlib.sha256((f"{seed}\n{text}" if seed else text).encode()).digest()
