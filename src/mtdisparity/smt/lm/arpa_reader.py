"""Reading an ARPA file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mtdisparity.errors import InputError
from mtdisparity.jit import bare_kernel
from mtdisparity.smt.formats.scanning import (
    MINUS,
    Block,
    BlockWords,
    hash_bytes,
    next_line,
    next_token,
    parse_number,
    read_blocks,
    word_id,
)
from mtdisparity.smt.parallel import ordered_map, progress
from mtdisparity.smt.sentences import Vocabulary

HEADING = re.compile(rb"\\(?:data\\|end\\|([0-9]+)-grams:)[ \t\r]*\n")
LOG_ZERO = -100.0
LOWER_I = ord("i")


class ArpaOrder(NamedTuple):
    """The n-grams of one order, a row each, with log10 scores."""

    words: np.ndarray
    probability: np.ndarray
    backoff: np.ndarray


def read_arpa(path: Path, threads: int = 1) -> tuple[list[str], list[ArpaOrder]]:
    """The vocabulary and the n-grams. A unigram's row is its word's id, and <unk> is always among them."""
    declared: list[int] = []
    vocabulary = Vocabulary()
    parts: dict[int, list[ArpaOrder]] = {}
    scanned = ordered_map(lambda job: _scan(*job, path), _ngram_blocks(path, declared), threads)
    for spellings, part in progress(scanned, f"reading {path.name}", "blocks"):
        part = part._replace(words=vocabulary.ids(spellings)[part.words])
        parts.setdefault(part.words.shape[1], []).append(part)
    orders = []
    for order, count in enumerate(declared, 1):
        found = sum(len(part.words) for part in parts.get(order, []))
        if found != count or order not in parts:
            raise InputError(
                f"the header promises {count} {order}-grams, but {found} follow; rebuild it", path
            )
        orders.append(ArpaOrder(*map(np.concatenate, zip(*parts.pop(order), strict=True))))
    return _checked_vocabulary(vocabulary, orders, path), orders


def _checked_vocabulary(vocabulary: Vocabulary, orders: list[ArpaOrder], path: Path) -> list[str]:
    words = list(vocabulary)
    times = np.bincount(orders[0].words[:, 0], minlength=len(words))
    if len(faulty := np.flatnonzero(times != 1)):
        raise InputError(f"{words[faulty[0]]} must be a 1-gram once, not {times[faulty[0]]} times", path)
    for marker in ("<s>", "</s>"):
        if marker not in vocabulary:
            raise InputError(f"the model has no {marker}; estimate it with sentence markers", path)
    if "<unk>" not in vocabulary:
        row = ArpaOrder(np.array([[len(words)]], np.int32), *np.array([[LOG_ZERO], [0]], np.float32))
        orders[0] = ArpaOrder(*(np.concatenate(parts) for parts in zip(orders[0], row, strict=True)))
        words.append("<unk>")
    return words


def _ngram_blocks(path: Path, declared: list[int]) -> Iterator[tuple[int, Block]]:
    """Each block of n-gram lines with its order. The header's counts are added to `declared`."""
    order = None
    for heading, block in _split_at_headings(path):
        if heading and heading[0].startswith(b"\\end") and order:
            return
        if heading and order is None and heading[0].startswith(b"\\data"):
            order = 0
        elif heading:
            if order is None or int(heading[1] or 0) != order + 1 or order >= len(declared):
                raise InputError("this heading is out of place for an ARPA file", path, block.first_line - 1)
            order += 1
        if order == 0:
            declared += map(int, re.findall(rb"ngram\s+[0-9]+\s*=\s*([0-9]+)", block.text))
        elif order:
            yield order, block
        elif block.text.startswith(b"mmap lm "):
            raise InputError("KenLM's binary format is not supported; give the ARPA file instead", path)
    if order is None:
        raise InputError("this is neither an ARPA file (it has no \\data\\ line) nor a binary model", path)
    raise InputError("the ARPA file is truncated (it has no \\end\\ line); copy or build it again", path)


def _split_at_headings(path: Path) -> Iterator[tuple[re.Match[bytes] | None, Block]]:
    for block in read_blocks(path):
        text, line = block.text, block.first_line
        headings = [match for match in HEADING.finditer(text) if text[match.start() - 1] == ord("\n")]
        starts = [0, *(match.end() for match in headings)]
        ends = [*(match.start() for match in headings), len(text)]
        for heading, start, end in zip([None, *headings], starts, ends, strict=True):
            lines = text.count(b"\n", start, end) if headings else block.lines
            yield heading, Block(text[start:end], line, lines)
            line += lines + 1


def _scan(order: int, block: Block, path: Path) -> tuple[list[str], ArpaOrder]:
    words = BlockWords.for_block(block)
    scores = np.zeros((2, block.lines), np.float32)
    part = ArpaOrder(np.empty((block.lines, order), np.int32), scores[0], scores[1])
    rows, good_lines = _scan_ngrams(block.data, words, part)
    if good_lines < block.lines:
        raise InputError(
            f"expected a log probability of at most 0, {order} word(s) and perhaps a back-off; "
            "the ARPA file is truncated or damaged",
            path,
            block.first_line + good_lines,
        )
    return words.spellings(block, path), ArpaOrder(*(column[:rows] for column in part))


@bare_kernel
def _scan_ngrams(data: np.ndarray, words: BlockWords, part: ArpaOrder) -> tuple[int, int]:
    """Fill `part`; return the number of n-grams, and of lines before the first bad one."""
    row = position = 0
    for line in range(len(part.words)):
        start, end = next_token(data, position)
        if start < end:
            minus_infinity = end - start == 4 and data[start] == MINUS and data[start + 1] == LOWER_I
            probability = LOG_ZERO if minus_infinity else parse_number(data, start, end)
            for column in range(part.words.shape[1]):
                start, end = next_token(data, end)
                if start == end:
                    return row, line
                part.words[row, column] = word_id(words, hash_bytes(data, start, end), start, end)
            start, end = next_token(data, end)
            backoff = parse_number(data, start, end) if start < end else 0.0
            start, end = next_token(data, end)
            if start < end or not (probability <= 0 and abs(backoff) < 1000):
                return row, line
            part.probability[row] = max(probability, LOG_ZERO)
            part.backoff[row] = backoff
            row += 1
        position = next_line(data, end)
    return row, len(part.words)
